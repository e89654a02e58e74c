package history_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"binlens/core/analysis/history"
	"binlens/core/filter"
	"binlens/core/model"
	"binlens/core/show"
	"binlens/internal/dbtest"
	"binlens/internal/opened"
)

// story is SQL on a table t(id PRIMARY KEY, a, b), and what the history of a row must then say.
type story struct {
	name, sql, table, where string
	view                    history.View
	steps, state            string
	holders                 int    // if not 1
	mariaDB                 bool   // MySQL does not log what the story needs
	unnamed                 bool   // the logs lack the CREATE TABLE
	says                    string // in a note or doubt; if empty, the state has no doubt
}

const (
	minimal = "SET binlog_row_image = MINIMAL;"
	moves   = "INSERT t VALUES (1,1,'x'); UPDATE t SET id=2; FLUSH LOGS; INSERT t VALUES (1,9,'other'); UPDATE t SET id=3, a=2 WHERE id=2; UPDATE t SET a=3 WHERE id=3"
	reuse   = "INSERT t VALUES (1,1,'x'); DELETE FROM t; INSERT t VALUES (1,2,'y')"
	clocked = "SET timestamp=1000000000; INSERT t VALUES (1,1,'x'); SET timestamp=1000000060; UPDATE t SET a=2; SET timestamp=1000000120; DELETE FROM t"
	unseen  = "SET sql_log_bin=0; INSERT t VALUES (1,1,'x'); SET sql_log_bin=1;"
)

func stories() []story {
	return []story{
		{name: "key changes both ways", sql: moves, where: "2", steps: "insert update update update", state: "exists id=3 a=3 b='x'"},
		{name: "a key taken later", sql: moves, where: "1", steps: "insert", state: "exists id=1 a=9 b='other'", holders: 2},
		{name: "its first holder", sql: moves, where: "1", view: history.View{Holder: 1}, steps: "insert update update update", state: "exists id=3 a=3 b='x'", holders: 2},
		{name: "by another column", sql: moves, where: "a = 2", steps: "insert update update update", state: "exists id=3 a=3 b='x'"},
		{name: "a key in another case", sql: "ALTER TABLE t ADD UNIQUE (b); INSERT t VALUES (1,1,'Zoë')", where: "b = zoe", steps: "insert", state: "exists id=1 a=1 b='Zoë'"},
		{
			name: "a key reused in another case", where: "ann", steps: "insert", state: "exists id=2 a=2 b='ANN'", holders: 2,
			sql: "ALTER TABLE t DROP PRIMARY KEY, ADD PRIMARY KEY (b); INSERT t VALUES (1,1,'ann'); DELETE FROM t; INSERT t VALUES (2,2,'ANN')",
		},
		{name: "a key that tells case apart", sql: "ALTER TABLE t MODIFY b VARCHAR(9) BINARY UNIQUE; INSERT t VALUES (1,1,'Ann')", where: "b = ann", holders: -1},
		{name: "no such row", sql: moves, where: "7", holders: -1},
		{name: "deleted and reused", sql: reuse, where: "1", view: history.View{Holder: 1}, steps: "insert delete", state: "deleted id=1 a=1 b='x'", holders: 2},
		{
			name: "a long chain of keys", sql: "INSERT t VALUES (100,1,'x'),(101,2,'y');" + strings.Repeat("UPDATE t SET id=id+1 ORDER BY id DESC;", 30), where: "131",
			steps: "insert" + strings.Repeat(" update", 30), state: "exists id=131 a=2 b='y'",
		},
		{name: "before the insert", sql: clocked, where: "1", view: history.View{Moment: "2001-09-09 01:46:39"}, steps: "insert update delete", state: "not inserted"},
		{name: "at a moment", sql: clocked, where: "1", view: history.View{Moment: "2001-09-09 01:47:40"}, steps: "insert update delete", state: "exists id=1 a=2 b='x'"},
		{name: "after a step", sql: clocked, where: "1", view: history.View{Step: 1}, steps: "insert update delete", state: "exists id=1 a=1 b='x'"},
		{name: "before the first step", sql: unseen + "UPDATE t SET a=2", where: "1", view: history.View{Moment: "2000-01-01"}, steps: "update", state: "exists id=1 a=1 b='x'", says: "since when"},
		{name: "partial images", sql: unseen + minimal + "UPDATE t SET a=2; UPDATE t SET id=5; UPDATE t SET a=3", where: "1", steps: "update update update", state: "exists id=5 a=3 b=unknown"},
		{name: "partial after whole", sql: minimal + "INSERT t VALUES (1,1,'x'); UPDATE t SET b='y'; UPDATE t SET a=3; DELETE FROM t", where: "1", steps: "insert update update delete", state: "deleted id=1 a=3 b='y'"},
		{
			name: "rolled back", where: "1", steps: "insert ~update ~delete update", state: "exists id=1 a=5 b='x'",
			sql: "INSERT t VALUES (1,1,'x'); XA START 'a'; UPDATE t SET id=2, b='no'; DELETE FROM t; XA END 'a'; XA PREPARE 'a'; XA ROLLBACK 'a'; UPDATE t SET a=5",
		},
		{
			name: "only rolled back", sql: unseen + "XA START 'a'; DELETE FROM t; XA END 'a'; XA PREPARE 'a'; XA ROLLBACK 'a'", where: "1",
			steps: "~delete", state: "exists id=1 a=1 b='x'",
		},
		{
			name: "renamed and altered", table: "d.u", where: "1", steps: "insert rename alter update alter", state: "exists z=unknown k=1 a=2 c=unknown",
			sql: "INSERT t VALUES (1,1,'x'); RENAME TABLE t TO u; ALTER TABLE u ADD z INT FIRST, CHANGE id k INT NOT NULL;" + minimal + "UPDATE u SET a=2; ALTER TABLE u DROP b, ADD c INT DEFAULT 7",
		},
		{name: "a key of another type", sql: "INSERT t VALUES (1,1,'x'); ALTER TABLE t MODIFY id VARCHAR(9) NOT NULL; UPDATE t SET a=2", where: "1", steps: "insert alter update", state: "exists id='1' a=2 b='x'"},
		{name: "a converted column", sql: "INSERT t VALUES (1,1,'x'); ALTER TABLE t MODIFY a DECIMAL(4,2), CHANGE b c VARCHAR(9)", where: "1", steps: "insert alter", state: "exists id=1 a=unknown c='x'"},
		{
			name: "swapped tables", where: "1", view: history.View{Holder: 1}, holders: 2, steps: "insert rename update", state: "exists id=1 a=2 b='x'",
			sql: "INSERT t VALUES (1,1,'x'); CREATE TABLE u LIKE t; INSERT u VALUES (1,8,'u'); RENAME TABLE t TO s, u TO t, s TO u; UPDATE u SET a=2; UPDATE t SET a=9",
		},
		{name: "truncated", sql: "INSERT t VALUES (1,1,'x'); TRUNCATE t; INSERT t VALUES (1,2,'y')", where: "1", view: history.View{Holder: 1}, holders: 2, steps: "insert truncate", state: "removed with all rows id=1 a=1 b='x'"},
		{name: "dropped", sql: "INSERT t VALUES (1,1,'x'); DROP DATABASE d", where: "1", steps: "insert drop", state: "removed with all rows id=1 a=1 b='x'"},
		{name: "a statement", sql: "INSERT t VALUES (1,1,'x'); SET binlog_format=STATEMENT; UPDATE t SET a=2", where: "1", steps: "insert", state: "exists id=1 a=1 b='x'", says: "as a statement may have changed"},
		{name: "an unlogged write", sql: "INSERT t VALUES (1,1,'x'); SET sql_log_bin=0; UPDATE t SET a=2; SET sql_log_bin=1; UPDATE t SET b='y'", where: "1", steps: "insert !update", state: "exists id=1 a=2 b='y'", says: "Something changed it"},
		{
			name: "an unlogged delete", sql: "INSERT t VALUES (1,1,'x'); SET sql_log_bin=0; DELETE FROM t; SET sql_log_bin=1; INSERT t VALUES (1,2,'y')", where: "1",
			view: history.View{Holder: 1}, holders: 2, steps: "insert", state: "removed unseen id=1 a=1 b='x'",
		},
		{
			name: "two savepoints", mariaDB: true, where: "1", steps: "insert ~delete ~update", state: "exists id=1 a=1 b='x'",
			sql: "CREATE TABLE m (i INT) ENGINE=MyISAM; INSERT t VALUES (1,1,'x'); BEGIN; INSERT t VALUES (2,2,'y'); SAVEPOINT s; DELETE FROM t; INSERT m VALUES (1);" +
				"ROLLBACK TO s; UPDATE t SET a=5; INSERT m VALUES (2); ROLLBACK TO s; COMMIT",
		},
		{name: "no names", unnamed: true, sql: moves, where: "@1 = 2", steps: "insert update update update", state: "exists @1=3 @2=3 @3='x'", says: "not known to be unique"},
		{
			name: "no names, and columns move", unnamed: true, sql: "INSERT t VALUES (1,2,'x'); ALTER TABLE t ADD z INT DEFAULT 1 FIRST; INSERT t VALUES (1,7,7,'y')", where: "@1 = 1",
			steps: "insert", state: "exists @1=1 @2=7 @3=7 @4='y'", says: "lack the columns",
		},
		{name: "a composite key", sql: "ALTER TABLE t DROP PRIMARY KEY, ADD PRIMARY KEY (id, b); INSERT t VALUES (1,1,'x'),(1,2,'y'); UPDATE t SET a=a+5", where: "1 y", steps: "insert update", state: "exists id=1 a=7 b='y'"},
		{name: "no key", sql: "ALTER TABLE t DROP PRIMARY KEY; INSERT t VALUES (1,1,'x'),(1,2,'y'); UPDATE t SET a=7 WHERE b='x'", where: "id = 1", view: history.View{Holder: 1}, holders: 2, steps: "insert update", state: "exists id=1 a=7 b='x'", says: "not known to be unique"},
	}
}

func TestStoriesOnRealServers(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		server := dbtest.Start(t, in)
		for _, s := range stories() {
			if in.MariaDB || !s.mariaDB {
				t.Run(s.name, func(t *testing.T) { s.check(t, server.For(t)) })
			}
		}
	})
}

func (s story) check(t *testing.T, db *dbtest.DB) {
	db.Exec("SET binlog_format=ROW, binlog_row_image=FULL, timestamp=DEFAULT", "DROP DATABASE IF EXISTS d")
	db.ResetLogs()
	db.Exec("CREATE DATABASE d", "USE d", "CREATE TABLE t (id INT PRIMARY KEY, a INT, b VARCHAR(9))")
	if s.unnamed {
		db.ResetLogs()
	}
	db.Exec(strings.Split(strings.TrimSuffix(s.sql, ";"), ";")...)
	q := model.HistoryQuery{Table: "d.t", Where: s.where}
	if s.table != "" {
		q.Table = s.table
	}
	h := report(t, opened.Paths(t, db.FlushLogs()...), q, s.view)
	if holders := max(s.holders, 1); steps(h) != s.steps || state(h) != s.state || s.holders >= 0 && len(h.Holders) != holders {
		t.Fatalf("%d rows: %s: %s\nwant %d: %s: %s", len(h.Holders), steps(h), state(h), holders, s.steps, s.state)
	}
	if h.State == nil {
		return
	}
	if said := fmt.Sprint(h.Notes, h.State.Doubts); !strings.Contains(said, s.says) || s.says == "" && len(h.State.Doubts) > 0 {
		t.Errorf("it says %s, want %q", said, s.says)
	}
}

// Rows are moved, deleted and inserted at random over a few keys. Each has a
// tag that never changes, and the server counts its updates.
func TestRandomKeyChangesAgreeWithTheServer(t *testing.T) {
	db := dbtest.Start(t, dbtest.MariaDB(t))
	for seed, image := range []string{"FULL", "MINIMAL"} {
		db.Exec("SET binlog_row_image="+image, "DROP DATABASE IF EXISTS d")
		db.ResetLogs()
		db.Exec("CREATE DATABASE d", "USE d", "CREATE TABLE t (id INT PRIMARY KEY, tag INT, updates INT)")
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		for tag := range 400 {
			a, b := random.IntN(20), random.IntN(20)
			db.Exec([]string{
				fmt.Sprintf("INSERT IGNORE t VALUES (%d, %d, 0)", a, tag), fmt.Sprintf("INSERT IGNORE t VALUES (%d, %d, 0)", b, tag),
				fmt.Sprintf("UPDATE IGNORE t SET id=%d, updates=updates+1 WHERE id=%d", a, b),
				fmt.Sprintf("UPDATE IGNORE t SET id=(id+%d)%%20, updates=updates+1", a), fmt.Sprintf("DELETE FROM t WHERE id=%d", a),
			}[random.IntN(5)])
		}
		log := opened.Paths(t, db.FlushLogs()...)
		for id := range 20 {
			want := db.Value(fmt.Sprintf("SELECT IFNULL(MAX(CONCAT('exists id=', id, ' tag=', tag, ' updates=', updates)), '') FROM t WHERE id=%d", id))
			h := report(t, log, model.HistoryQuery{Table: "t", Where: fmt.Sprint(id)}, history.View{})
			if want != "" && (state(h) != want || !strings.HasSuffix(want, fmt.Sprint("=", h.Total-1)) || len(h.Notes) > 0) {
				t.Errorf("%s: %s after %d steps, %v; want %s", image, state(h), h.Total, h.Notes, want)
			}
		}
	}
}

func TestRowsWithoutAKeyOrWithVersions(t *testing.T) {
	db := dbtest.Start(t, dbtest.MariaDB(t))
	for _, options := range []string{"(id INT, a INT)", "(id INT PRIMARY KEY, a INT) WITH SYSTEM VERSIONING"} {
		db.Exec("DROP DATABASE IF EXISTS d")
		db.ResetLogs()
		db.Exec("CREATE DATABASE d", "USE d", "CREATE TABLE t "+options, "INSERT t VALUES (1,0),(2,0)")
		db.Exec(slices.Repeat([]string{"UPDATE t SET a=a+1"}, 30)...)
		db.Exec("DELETE FROM t WHERE id=1")
		log := opened.Paths(t, db.FlushLogs()...)
		latest, err := history.Latest(t.Context(), log, filter.Spec{}, "t", show.Options{})
		if err != nil {
			t.Fatal(err)
		}
		h := report(t, log, model.HistoryQuery{Row: fmt.Sprint(latest[0].Seq, ".", latest[0].Row)}, history.View{})
		if !strings.HasPrefix(state(h), "deleted id=1 a=30") || steps(h) != "insert"+strings.Repeat(" update", 30)+" delete" {
			t.Errorf("%q: %s: %s", options, steps(h), state(h))
		}
	}
}
