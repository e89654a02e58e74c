package undo_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"binlens/core/decode"
	"binlens/core/filter/term"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/pool"
	"binlens/core/show"
	"binlens/core/source"
	"binlens/core/undo"
	"binlens/internal/dbtest"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

const everyRow = "op:insert,update,delete"

// rowsEvents returns the first event and the offset of each transaction's rows.
func rowsEvents(t *testing.T, log *index.Log) (txns, offsets []int64) {
	fixture.Must(t, log.Walk(t.Context(), 0, log.Events, func(e *decode.Event) error {
		if e.RowCount > 0 {
			txns, offsets = append(txns, e.Txn.Seq), append(offsets, e.Offset)
		}
		return nil
	}))
	return txns, offsets
}

func wantRefusal(t *testing.T, plan *undo.Plan, obstacle string) {
	t.Helper()
	wantText(t, "obstacles", findings(plan.Obstacles), obstacle)
	var script bytes.Buffer
	if err := plan.Write(t.Context(), &script); err == nil || script.Len() > 0 || plan.Complete() {
		t.Errorf("there is a script: %v\n%s", err, &script)
	}
}

func TestWhatTheLogsLackRulesOutAScript(t *testing.T) {
	rotation := fixture.Get(t, "mysql-8.4/rotation").Logs
	for name, c := range map[string]struct {
		paths            []string
		filter, obstacle string
	}{
		"names":       {fixture.Get(t, "mysql-8.4/no-ddl").Logs, everyRow, "its column names are unknown"},
		"old values":  {fixture.Get(t, "mysql-8.4/image-minimal").Logs, everyRow, "binlog_row_image=FULL"},
		"rows":        {fixture.Get(t, "mysql-8.4/statement").Logs, everyRow, "is logged as a statement"},
		"a verdict":   {fixture.Get(t, "mysql-8.4/no-ddl").Logs, "id = 1", "does not tell whether some changes match"},
		"a file":      {slices.Delete(slices.Clone(rotation), 1, 2), everyRow, "is missing between"},
		"one history": {slices.Concat(fixture.Get(t, "mysql-8.4/gtid").Logs, fixture.Get(t, "mariadb-11.8/gtid").Logs), everyRow, "the logs of several servers"},
	} {
		t.Run(name, func(t *testing.T) {
			wantRefusal(t, planOf(t, opened.Paths(t, c.paths...), c.filter, model.UndoOptions{}), c.obstacle)
		})
	}
}

func TestAnEmptySelectionHasNoScript(t *testing.T) {
	plan := planOf(t, opened.Paths(t, fixture.Get(t, "mysql-8.4/gtid").Logs...), "table:no.such", model.UndoOptions{Partial: true})
	if wantText(t, "refusal", plan.Refusal, "no committed row changes"); plan.Complete() {
		t.Error("the plan is complete")
	}
}

func TestDamageMattersFromTheSelectionOn(t *testing.T) {
	s := tell(t, dbtest.Start(t, dbtest.MariaDB(t)), accounts("UPDATE t SET bal = 1", "UPDATE t SET note = 'x'", "UPDATE t SET bal = 2")...)
	txns, offsets := rowsEvents(t, s.log)
	data := fixture.Read(t, s.FlushLogs()[0])
	data[offsets[2]+30] ^= 1
	log, _ := opened.Bytes(t, map[string][]byte{"log": data})

	wantRefusal(t, planOf(t, log, term.Txn(txns[1]), model.UndoOptions{}), "Damage may hide")
	wantRefusal(t, planOf(t, log, "changed:bal after.bal = 2", model.UndoOptions{}), "Damage may hide")
	after := planOf(t, log, term.Txn(txns[3]), model.UndoOptions{})
	wantText(t, "obstacles", findings(after.Obstacles))
	wantText(t, "warnings", findings(after.Warnings), "outside the selection")
}

func TestATimeWindowTakesWholeTransactions(t *testing.T) {
	s := tell(t, dbtest.Start(t, dbtest.MariaDB(t)), accounts("SET timestamp = 1000000000", "BEGIN", "UPDATE t SET bal = 0", "SET timestamp = 1000000100", "DELETE FROM t", "COMMIT")...)
	part := planOf(t, s.log, "op:delete", model.UndoOptions{})
	wantText(t, "warnings", findings(part.Warnings), "only part of a transaction")
	s.Apply(scriptOf(t, planOf(t, s.log, `time:"2001-09-09 01:48"`, model.UndoOptions{})))
	s.want("SELECT * FROM t", "1,10,a 2,20,b")
}

func TestHostileScenario(t *testing.T) {
	workload := string(fixture.Read(t, fixture.Get(t, "mysql-8.4/hostile-text").Path("workload.sql")))
	workload = strings.Replace(workload, "SET binlog_rows_query_log_events=ON;", "", 1)
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		s := tell(t, dbtest.Start(t, in), workload)
		database := s.Value("SELECT DATABASE()")
		want := s.Checksums(database)
		file, _, err := s.Position()
		fixture.Must(t, err)
		for table := range want {
			s.Exec("DELETE FROM " + dbtest.Quote(table))
		}
		log := opened.Paths(t, s.FlushLogs()...)
		s.Apply(scriptOf(t, planOf(t, log, term.File(file), model.UndoOptions{})), "--comments")
		s.wantChecksums(database, want)

		s.Apply(scriptOf(t, planOf(t, s.log, "", model.UndoOptions{Partial: true})), "--comments")
		for table := range want {
			s.want("SELECT COUNT(*) FROM "+dbtest.Quote(table), "0")
		}
	})
}

// TestManyBlocks has conflicts and batches across blocks, and engines that share no memory.
func TestManyBlocks(t *testing.T) {
	s := tell(t, dbtest.Start(t, dbtest.MariaDB(t)), "CREATE TABLE t (id INT PRIMARY KEY, bal INT, note INT, pad VARCHAR(500))",
		"INSERT INTO t SELECT seq, seq, 0, REPEAT('x', 500) FROM seq_1_to_3000",
		"!UPDATE t SET bal = 0", "UPDATE t SET note = 1 WHERE id % 3 = 0", "!UPDATE t SET id = id + 1 ORDER BY id DESC", "UPDATE t SET bal = -1 WHERE id % 100 = 0")
	options := model.UndoOptions{All: model.UndoKeep, Batch: 1000}
	plan := s.plan(options)
	if len(s.log.Blocks) < 10 || plan.Conflicts != 30 || plan.Changes != 6000 {
		t.Fatalf("%d blocks, and the plan is %+v", len(s.log.Blocks), plan.UndoPlan)
	}
	review, err := plan.Review(t.Context(), 25, show.Options{Masked: true})
	if err != nil || len(review.Listed) != 5 || !strings.Contains(review.Preview, "`id` = ?") || strings.Contains(review.Preview, "300") {
		t.Errorf("%v: %+v", err, review)
	}
	script := scriptOf(t, plan)
	if script != scriptOf(t, planOf(t, withRemotes(t, s.FlushLogs()[0]), s.filter, options)) {
		t.Error("other engines write another script")
	}
	s.Apply(script)
	s.want("SELECT COUNT(*), SUM(bal = IF(id % 100 = 99, -1, id)), SUM(note = (id % 3 = 0)) FROM t", "3000,3000,3000")
}

func withRemotes(t *testing.T, path string) *index.Log {
	const name = "binlog.000001"
	host := opened.Host(map[string][]byte{name: fixture.Read(t, path)})
	file, err := host.Open(name)
	fixture.Must(t, err)
	set, err := source.Open([]source.File{file}, source.Options{})
	fixture.Must(t, err)
	options := index.Options{Threads: 1}
	for range 2 {
		workshop := &decode.Workshop{Open: host.Open}
		options.Remotes = append(options.Remotes, pool.NewServer(workshop.Attach, append(undo.Jobs(), index.ScanTask())...))
	}
	log, _, err := index.Build(t.Context(), []index.Input{{Log: set.Logs[0], Handle: name}}, options)
	fixture.Must(t, err)
	return log
}
