package summary_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"binlens/core/analysis/overview"
	"binlens/core/analysis/summary"
	"binlens/core/analysis/transactions"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/show"
	"binlens/internal/dbtest"
	"binlens/internal/opened"
)

func summarise(t *testing.T, log *index.Log, text string) *summary.Summary {
	t.Helper()
	s, err := summary.Of(t.Context(), log, summary.Options{Filter: filter.Spec{Text: text}, Top: 10})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// The large statements span blocks and parts of the history.
func TestABadDay(t *testing.T) {
	db := dbtest.Start(t, dbtest.MariaDB(t), "--binlog-format=ROW")
	db.Exec("CREATE DATABASE d", "USE d",
		"CREATE TABLE keyless (a INT, b INT)", "CREATE TABLE big (id INT PRIMARY KEY, pad CHAR(40), n INT)", "CREATE TABLE spare (a INT)",
		"INSERT INTO keyless SELECT seq, 0 FROM seq_1_to_10000",
		"INSERT INTO big SELECT seq, MD5(seq), 0 FROM seq_1_to_300000",
		"UPDATE keyless SET b = 1",
		"UPDATE big SET n = n + 1 WHERE id <= 100000",
		"UPDATE big SET n = n + 1 WHERE id = 7", "UPDATE big SET n = n + 1 WHERE id = 7",
		"ALTER TABLE spare ADD b INT, MODIFY a BIGINT", "TRUNCATE spare", "DROP TABLE spare")
	log := opened.Paths(t, db.FlushLogs()...)
	s := summarise(t, log, "")

	t.Run("a keyless update outranks a far larger insert", func(t *testing.T) {
		first, second := s.Lag.Suspects[0], s.Lag.Suspects[1]
		if first.Cause != model.LagNoKey || first.Updates != 10000 || !strings.Contains(first.Reason, "10,000 rows of d.keyless") {
			t.Errorf("first: %+v", first)
		}
		if k := s.Lag.Keyless; len(k) != 1 || k[0].Table != "keyless" || k[0].Rows() != 10000 {
			t.Errorf("keyless tables: %+v", k)
		}
		if second.Inserts != 300000 || second.Reason != "Inserts 300,000 rows into d.big." || second.Tables[0].Inserts != 300000 {
			t.Errorf("second: %+v", second)
		}
	})
	t.Run("callouts", func(t *testing.T) {
		var got []string
		for _, c := range s.Callouts {
			got = append(got, fmt.Sprint(c.Kind, " ", c.Table, " ", c.Rows))
			if rows := summarise(t, log, c.Filter).Rows(); rows != c.Rows {
				t.Errorf("%s selects %d rows, want %d", c.Filter, rows, c.Rows)
			}
		}
		if want := []string{"update big 100000", "update keyless 10000", "drop spare 0", "truncate spare 0"}; !slices.Equal(got, want) {
			t.Errorf("%q, want %q", got, want)
		}
		if one := summarise(t, log, "table:big id = 99999").Callouts; !reflect.DeepEqual(one, s.Callouts[:1]) {
			t.Errorf("for one of its rows: %+v", one)
		}
	})
	t.Run("hotspots", func(t *testing.T) {
		h := s.Hotspots
		if run := h.Statements[0]; run.Runs != 2 || run.Shape != "UPDATE big SET n = n + ? WHERE id = ?" || h.Statements[1].Runs != 1 {
			t.Errorf("statements: %+v", h.Statements)
		}
		if row := h.Rows[0]; row.Key != "id=7" || row.Changes > 3 || row.Changes+h.RowsMargin < 3 || h.Unkeyed != 10000 {
			t.Errorf("rows: %+v, margin %d, %d without a key", h.Rows, h.RowsMargin, h.Unkeyed)
		}
	})
	t.Run("a pass agrees with the index", func(t *testing.T) {
		if passed := summarise(t, log, "event:>=0"); !reflect.DeepEqual(passed, s) {
			t.Errorf("the index gives\n%+v\nand a pass\n%+v", s, passed)
		}
	})
	t.Run("the middle of a long transaction", func(t *testing.T) {
		page, err := transactions.Steps(t.Context(), log, s.Rankings[model.ByRows][0].Seq, 200000, 1, show.Options{})
		if err != nil || page.Total != 1+300000+1 || !strings.HasPrefix(page.Rows[0].Text, "id=200000, ") {
			t.Errorf("%+v, %v", page, err)
		}
	})
	t.Run("definitions", func(t *testing.T) {
		all, err := overview.Definitions(log, "d", "spare", show.Options{})
		if err != nil || len(all) != 3 || !all[2].Dropped || all[1].Columns[0].Change != "changed" || all[1].Columns[1].Change != "added" {
			t.Errorf("%+v, %v", all, err)
		}
	})
	t.Run("unknown keys are said to be unknown", func(t *testing.T) {
		db.For(t).Exec("UPDATE keyless SET b = 2")
		logs := db.For(t).FlushLogs()
		if first := summarise(t, opened.Paths(t, logs[len(logs)-1]), "").Lag.Suspects[0]; first.Cause != model.LagUnknownKey {
			t.Errorf("%+v", first)
		}
	})
}

func TestAnEarlyStatementWithoutWhereIsCalledOut(t *testing.T) {
	db := dbtest.Start(t, dbtest.MariaDB(t), "--binlog-format=STATEMENT")
	db.Exec("CREATE DATABASE d", "USE d", "CREATE TABLE t (id INT PRIMARY KEY, a LONGTEXT)", "INSERT INTO t VALUES (1, '')", "UPDATE t SET a = 'all'")
	for range 20 { // a block each
		db.Exec("UPDATE t SET a = '" + strings.Repeat("x", 400<<10) + "' WHERE id = 1")
	}
	db.Exec("SET sql_mode = NO_BACKSLASH_ESCAPES", `UPDATE t SET a = 'C:\' WHERE id = 1`, "DELETE FROM t")
	s := summarise(t, opened.Paths(t, db.FlushLogs()...), "")
	if c := s.Callouts; len(c) != 2 || c[0].SQL != "DELETE FROM t" || c[1].SQL != "UPDATE t SET a = 'all'" || s.MoreCallouts {
		t.Errorf("%+v, more: %v", c, s.MoreCallouts)
	}
}

func TestATriggerHidesNoMassChange(t *testing.T) {
	db := dbtest.Start(t, dbtest.MariaDB(t), "--binlog-format=ROW")
	db.Exec("CREATE DATABASE d", "USE d", "CREATE TABLE t (id INT PRIMARY KEY)", "CREATE TABLE counter (n INT)",
		"INSERT INTO t SELECT seq FROM seq_1_to_200", "INSERT INTO counter VALUES (200)",
		"CREATE TRIGGER counts BEFORE DELETE ON t FOR EACH ROW UPDATE counter SET n = n - 1", "DELETE FROM t WHERE id <= 150")
	log := opened.Paths(t, db.FlushLogs()...)
	for _, text := range []string{"", "db:d"} {
		var got []string
		for _, c := range summarise(t, log, text).Callouts {
			got = append(got, fmt.Sprint(c.Kind, " ", c.Table, " ", c.Rows))
		}
		if want := []string{"update counter 150", "delete t 150"}; !slices.Equal(got, want) {
			t.Errorf("filter %q: %q, want %q", text, got, want)
		}
	}
}

func TestGroupCommits(t *testing.T) {
	const clients = 4
	db := dbtest.Start(t, dbtest.MariaDB(t))
	db.Exec("CREATE DATABASE d", "CREATE TABLE d.t (id INT PRIMARY KEY)",
		fmt.Sprintf("SET GLOBAL binlog_commit_wait_count = %d, binlog_commit_wait_usec = 60000000", clients))
	var group sync.WaitGroup
	for i := range clients {
		group.Go(func() {
			if out, err := db.Script(strings.NewReader(fmt.Sprintf("INSERT INTO d.t VALUES (%d);", i))); err != nil {
				t.Error(out, err)
			}
		})
	}
	group.Wait()
	p := summarise(t, opened.Paths(t, db.FlushLogs()...), "op:insert").Lag.Parallelism
	if p.Basis != model.GroupCommit || p.Rounds != 1 || p.Widest != clients {
		t.Errorf("%+v, want one round of %d", p, clients)
	}
}

func TestADelayedReplica(t *testing.T) {
	source := dbtest.Start(t, dbtest.MySQL(t), dbtest.Listen, "--binlog-format=ROW")
	if strings.HasPrefix(source.Value("SELECT VERSION()"), "5.") {
		t.Skip("SKIPPED: MySQL 5 logs no commit timestamps")
	}
	replica := source.Replica()
	replica.Exec("STOP REPLICA SQL_THREAD")
	source.Exec("CREATE DATABASE d", "CREATE TABLE d.t (a DOUBLE)", "INSERT INTO d.t SELECT SLEEP(2)")
	replica.Exec("START REPLICA SQL_THREAD")
	if err := replica.CatchUp(source.Server); err != nil {
		t.Fatal(err)
	}
	s := summarise(t, opened.Paths(t, replica.FlushLogs()...), "db:d")
	if d := s.Lag.Delay; d.Replicated != 3 || d.Early != 0 || d.Worst.Delay < 2e6 || d.Mean >= d.Worst.Delay || !slices.Contains(d.Points, d.Worst) {
		t.Errorf("on the replica: %+v", d)
	}
	s = summarise(t, opened.Paths(t, source.FlushLogs()...), "db:d")
	if d := s.Lag.Delay; d.Stamped != 3 || d.Replicated != 0 || s.Lag.Parallelism.Basis != model.LogicalClock {
		t.Errorf("on the source: %+v", s.Lag)
	}
	if longest := s.Rankings[model.ByDuration]; len(longest) == 0 || longest[0].Inserts != 1 || longest[0].Seconds < 2 {
		t.Errorf("the longest transactions: %+v", longest)
	}
}
