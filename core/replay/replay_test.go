package replay_test

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"

	"binlens/core/decode"
	"binlens/core/export"
	"binlens/core/filter"
	"binlens/core/filter/term"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/replay"
	"binlens/internal/dbtest"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

func wantObstacle(t *testing.T, log *index.Log, text string) (partial string) {
	t.Helper()
	var out bytes.Buffer
	if err := survey(t, log, replay.Options{}).Write(t.Context(), &out); !errors.Is(err, replay.ErrObstacles) || out.Len() > 0 {
		t.Errorf("got %v and %d bytes, want a refusal", err, out.Len())
	}
	partial = written(t, log, replay.Options{Partial: true})
	if header, _, _ := strings.Cut(partial, "SET NAMES"); !strings.HasPrefix(header, "-- PARTIAL") || !strings.Contains(header, text) {
		t.Errorf("the script does not start by saying %q:\n%s", text, header)
	}
	return partial
}

func TestUnknownColumnsRuleOutAScript(t *testing.T) {
	s := fixture.Get(t, "mysql-8.4/no-ddl")
	if partial := wantObstacle(t, opened.Paths(t, s.Logs...), "Add a schema dump"); strings.Contains(partial, "INSERT") || !strings.Contains(partial, "-- LEFT OUT") {
		t.Errorf("the partial script is\n%s", partial)
	}
	if sql := script(t, opened.Paths(t, s.Files()...), ""); !strings.Contains(sql, "INSERT INTO") || !strings.HasSuffix(sql, "-- End of the replay.\n") {
		t.Errorf("with the dump, the script is\n%s", sql)
	}
}

func TestGapRulesOutAScript(t *testing.T) {
	logs := fixture.Get(t, "mysql-8.4/rotation").Logs
	wantObstacle(t, opened.Paths(t, logs[0], logs[2]), "missing")
}

// secondRows returns the first rows event that follows another in its transaction.
func secondRows(t *testing.T, log *index.Log) (found decode.Event, txn int64) {
	err := log.Walk(t.Context(), 0, log.Events, func(e *decode.Event) error {
		if e.RowCount == 0 || e.Txn.Rows() == int64(e.RowCount) {
			return nil
		}
		found, txn = *e, e.Txn.Seq
		return index.ErrStop
	})
	if err != nil || found.Seq == 0 {
		t.Fatalf("no such event: %v", err)
	}
	return found, txn
}

func TestDamagedTransactionIsLeftOutWhole(t *testing.T) {
	path := fixture.Get(t, "mysql-8.4/transactions").Logs[0]
	sound, data := opened.Paths(t, path), fixture.Read(t, path)
	e, txn := secondRows(t, sound)
	data[e.Offset+e.Length-5] ^= 1
	damaged, _ := opened.Bytes(t, map[string][]byte{"binlog.000001": data})
	wantObstacle(t, damaged, "damaged")
	if got, want := survey(t, damaged, replay.Options{}).Rows, survey(t, sound, replay.Options{Filter: filter.Spec{Text: term.Not(term.Txn(txn))}}).Rows; got != want {
		t.Errorf("%d rows are replayed, want %d", got, want)
	}
}

func TestUnfinishedChangesAreNeverReplayed(t *testing.T) {
	path := fixture.Get(t, "mysql-8.4/transactions").Logs[0]
	e, txn := secondRows(t, opened.Paths(t, path))
	cut, _ := opened.Bytes(t, map[string][]byte{"binlog.000001": fixture.Read(t, path)[:e.Offset+e.Length]})
	for _, binlog := range []bool{false, true} {
		plan := survey(t, cut, replay.Options{Filter: filter.Spec{Text: term.Txn(txn)}, Binlog: binlog})
		if plan.Rows != 0 || len(plan.Warnings) != 1 || !strings.Contains(plan.Warnings[0].Text, "unfinished") {
			t.Errorf("the plan is %+v", plan.ReplayPlan)
		}
	}
}

func TestGTIDsAreLeftOutUnlessAskedFor(t *testing.T) {
	for name, setting := range map[string]string{"mysql-8.4/gtid": "SET gtid_next", "mariadb-11.8/gtid": "SET gtid_domain_id"} {
		log := opened.Paths(t, fixture.Get(t, name).Files()...)
		if strings.Contains(script(t, log, ""), setting) || !strings.Contains(written(t, log, replay.Options{GTIDs: true}), setting) {
			t.Errorf("%s: %q is there by default, or absent on request", name, setting)
		}
	}
}

func TestWindowsTakeWholeTransactions(t *testing.T) {
	db := dbtest.Start(t, dbtest.MariaDB(t))
	db.Exec("SET timestamp = 1700000000", "CREATE DATABASE d", "CREATE TABLE d.t (n INT)", "CREATE TABLE d.u (n INT)",
		"BEGIN", "SET timestamp = 1700000010", "INSERT INTO d.t VALUES (1)", "SET timestamp = 1700000020", "INSERT INTO d.t VALUES (2)",
		"INSERT INTO d.u VALUES (3)", "COMMIT", "SET timestamp = 1700000030", "INSERT INTO d.t VALUES (4)")
	log := opened.Paths(t, db.FlushLogs()...)
	e, _ := secondRows(t, log)
	for want, opts := range map[int64][]replay.Options{
		0: {{Filter: filter.Spec{Bounded: true, Within: filter.Range{To: e.Seq}}}},
		1: {{Filter: filter.Spec{Text: "n = 2"}}},
		2: {{Filter: filter.Spec{Text: "time:2023-11-14T22:13:30Z table:d.t"}}},
		3: {{Filter: filter.Spec{Text: "time:2023-11-14T22:13:30Z"}}, {Filter: filter.Spec{Text: "n = 2"}, Whole: true}},
		4: {{Filter: filter.Spec{Bounded: true, Within: filter.Range{From: e.Seq, To: log.Events}}}},
	} {
		for _, o := range opts {
			if got := strings.Count(written(t, log, o), "INSERT INTO"); int64(got) != want {
				t.Errorf("%+v gives %d rows, want %d", o, got, want)
			}
		}
	}
}

// cancelling ends a context at its first write.
type cancelling struct {
	bytes.Buffer
	cancel func()
}

func (c *cancelling) Write(p []byte) (int, error) {
	c.cancel()
	return c.Buffer.Write(p)
}

func TestCancelledScriptSaysSo(t *testing.T) {
	log := opened.Paths(t, fixture.Get(t, "mysql-8.4/types-full").Files()...)
	ctx, cancel := context.WithCancel(t.Context())
	out := &cancelling{cancel: cancel}
	err := survey(t, log, replay.Options{}).Write(ctx, out)
	if !errors.Is(err, context.Canceled) || !strings.Contains(out.String(), "ROLLBACK;\n-- INCOMPLETE") {
		t.Errorf("got %v after %d bytes", err, out.Len())
	}
}

func changes(t *testing.T, log *index.Log) []fixture.Change {
	t.Helper()
	var rows bytes.Buffer
	if err := export.Rows(t.Context(), &rows, log, export.Options{}); err != nil {
		t.Fatal(err)
	}
	return fixture.ParseChanges(t, rows.Bytes())
}

// An extract holds the rows that the server reported, whatever kind of file they came from.
func TestExtractKeepsEveryRow(t *testing.T) {
	var tools []dbtest.Install
	for _, mariaDB := range []bool{false, true} {
		if in, ok := dbtest.Newest(mariaDB); ok {
			tools = append(tools, in)
		}
	}
	for _, s := range fixture.Find(t, "*/encrypted*", "*/compressed", "*/relay", "*/rotation", "*/no-checksum", "*/gtid", "*/frag-crc32", "*/frag-compress", "*/ibb-basic", "*/ibb-fragments") {
		t.Run(s.Server+"/"+s.Name, func(t *testing.T) {
			source := opened.Paths(t, s.Files()...)
			path := extract(t, source, "")
			log := opened.Paths(t, append(s.Schemas, path)...)
			for _, p := range log.Problems {
				if p.Severity == model.Damage {
					t.Errorf("%+v", p)
				}
			}
			want := changes(t, source)
			if s.Has("changes.jsonl") {
				want = s.Changes(t)
			}
			fixture.CheckChanges(t, changes(t, log), want)
			for _, in := range tools {
				if in.MariaDB != s.MariaDB() {
					continue
				}
				text := vendorScript(t, in, "-v", path)
				if got := strings.Count(text, "\n### INSERT INTO") + strings.Count(text, "\n### UPDATE") + strings.Count(text, "\n### DELETE FROM"); got != len(want) {
					t.Errorf("%s reads %d rows, want %d", in.BinlogTool(), got, len(want))
				}
			}
		})
	}
}
