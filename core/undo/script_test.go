package undo_test

import (
	"regexp"
	"strings"
	"testing"

	"binlens/core/model"
	"binlens/core/show"
	"binlens/internal/dbtest"
	"binlens/internal/opened"
)

func TestScript(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		t.Parallel()
		db := dbtest.Start(t, in)
		for name, test := range map[string]func(*testing.T, *dbtest.DB){
			"unexpected row": testUnexpectedRow, "cut short": testCutShort, "batches": testBatches, "privileges": testPrivileges,
			"no rollback": testNoRollback, "engine changed": testEngineChanged, "after the logs": testWriteAfterTheLogs,
			"one by one": testOneByOne, "hostile text": testHostileText, "names only": testNamesOnly,
		} {
			t.Run(name, func(t *testing.T) { test(t, db) })
		}
	})
}

func threeMistakes(engine string) []string {
	return accounts("ALTER TABLE t ENGINE = "+engine, "!DELETE FROM t WHERE id = 1", "!UPDATE t SET bal = 0", "!INSERT INTO t VALUES (3,0,'c')")
}

// surprises each spoil one statement of threeMistakes, by the row that must be named.
func surprises() map[string]string {
	return map[string]string{"id=1": "INSERT INTO t VALUES (1,5,'n')", "id=2": "UPDATE t SET bal = 5 WHERE id = 2", "id=3": "UPDATE t SET note = 'C' WHERE id = 3"}
}

func wantNothingChanged(t *testing.T, db *dbtest.DB, statements []string) {
	for row, surprise := range surprises() {
		s := tell(t, db, statements...)
		s.Exec(surprise)
		script, before := s.script(model.UndoOptions{}), s.Checksums("d")
		wantText(t, "output", s.force(script), "Undo FAILED at d.t "+row+". Nothing was changed.")
		if out, err := s.Script(strings.NewReader(script)); err == nil {
			t.Errorf("the client succeeded: %s", out)
		}
		s.wantChecksums("d", before)
	}
}

func testUnexpectedRow(t *testing.T, db *dbtest.DB) {
	wantNothingChanged(t, db, threeMistakes("InnoDB"))
	s := tell(t, db, threeMistakes("InnoDB")...)
	script := s.script(model.UndoOptions{})
	wantText(t, "output", s.Apply(script), "Undo complete: 3 row changes.")
	wantText(t, "second output", s.force(script), "Undo FAILED at d.t id=3")
	s.want("SELECT * FROM t", "1,10,a 2,20,b")
}

func testCutShort(t *testing.T, db *dbtest.DB) {
	s := tell(t, db, threeMistakes("InnoDB")...)
	script := s.script(model.UndoOptions{})
	cuts := regexp.MustCompile(` WHERE @ok| AND .bal|ROW_COUNT|-- Commit|, 'OFF'|autocommit = IF\(@ok, 'ON', 'OFF`)
	for _, cut := range cuts.FindAllStringIndex(script, -1) {
		s.force(script[:cut[0]])
	}
	// Without its start, as after a reconnection, no statement does anything.
	s.force(script[strings.Index(script, "DELETE FROM"):])
	s.want("SELECT * FROM t", "2,0,b 3,0,c")
}

func testBatches(t *testing.T, db *dbtest.DB) {
	s := tell(t, db, threeMistakes("InnoDB")...)
	s.Apply(s.script(model.UndoOptions{Batch: 1}))
	s.want("SELECT * FROM t", "1,10,a 2,20,b")

	s = tell(t, db, threeMistakes("InnoDB")...)
	s.Exec(surprises()["id=2"])
	wantText(t, "output", s.force(s.script(model.UndoOptions{Batch: 1})), "FAILED at d.t id=2. Statements committed before it: 1.")
	s.want("SELECT * FROM t", "2,5,b")
}

func testPrivileges(t *testing.T, db *dbtest.DB) {
	s := tell(t, db, threeMistakes("InnoDB")...)
	s.Exec("CREATE USER clerk@localhost", "GRANT SELECT, INSERT, UPDATE, DELETE ON d.t TO clerk@localhost")
	s.Apply(s.script(model.UndoOptions{}), "--user=clerk")
	s.want("SELECT * FROM t", "1,10,a 2,20,b")
}

func testNoRollback(t *testing.T, db *dbtest.DB) {
	both := append(threeMistakes("MyISAM"), "CREATE TABLE u (n INT)", "!INSERT INTO u VALUES (1)")
	wantNothingChanged(t, db, both)
	s := tell(t, db, both...)
	script := s.script(model.UndoOptions{})
	s.force(script[:strings.Index(script, "DELETE FROM `d`.`t`")+len("DELETE FROM `d`.`t`")])
	s.want("SELECT * FROM t", "2,0,b 3,0,c")

	s = tell(t, db, both...)
	s.Apply(s.script(model.UndoOptions{}))
	s.want("SELECT * FROM t UNION SELECT n, n, n FROM u", "1,10,a 2,20,b")
}

func testEngineChanged(t *testing.T, db *dbtest.DB) {
	s := tell(t, db, threeMistakes("InnoDB")...)
	s.Exec("ALTER TABLE t ENGINE = MyISAM")
	wantText(t, "output", s.force(s.script(model.UndoOptions{})), "cannot roll back. Nothing was changed.")
	s.want("SELECT * FROM t", "2,0,b 3,0,c")
}

func testWriteAfterTheLogs(t *testing.T, db *dbtest.DB) {
	s := tell(t, db, stamped("!SET timestamp = 2000; UPDATE t SET bal = 0")...)
	s.Exec("SET timestamp = 3000; UPDATE t SET note = 5 WHERE id = 1; SET timestamp = DEFAULT")
	s.Apply(s.script(model.UndoOptions{}))
	s.want(stampQuery, "1,10,5,3000 2,20,0,1000")
}

func testOneByOne(t *testing.T, db *dbtest.DB) {
	s := tell(t, db, accounts("!UPDATE t SET bal = 0", "UPDATE t SET bal = 5")...)
	options := model.UndoOptions{Choices: map[string]model.UndoChoice{}}
	for c := range s.plan(options).ConflictsFrom(1, show.Options{}) {
		options.Choices[c.ID] = model.UndoRestore
	}
	if plan := s.plan(options); plan.Conflicts != 2 || plan.Undecided != 1 || plan.LeftAlone != 1 || plan.Complete() {
		t.Errorf("the plan is %+v", plan.UndoPlan)
	}
	s.Apply(s.script(options))
	s.want("SELECT * FROM t", "1,5,a 2,20,b")
}

func testHostileText(t *testing.T, db *dbtest.DB) {
	const hostile = "x'\"`*/;\n\\q\nDROP TABLE canary;-- %s\\"
	table, key, column := dbtest.Quote("t"+hostile), dbtest.Quote("k"+hostile), dbtest.Quote("c"+hostile)
	text := "CONCAT('" + strings.NewReplacer("'", "''", `\`, `\\`).Replace(hostile) + "', CHAR(0, 13, 10, 26), "
	for _, engine := range []string{"InnoDB", "MyISAM"} {
		setup := []string{"CREATE TABLE canary (n INT)", "CREATE TABLE " + table + " (" + key + " VARCHAR(99) PRIMARY KEY, " + column + " TEXT) ENGINE = " + engine,
			"INSERT INTO " + table + " VALUES (" + text + "1), " + text + "1)), (" + text + "2), " + text + "2))"}
		want := tell(t, db, setup...).Checksums("d")
		s := tell(t, db, append(setup, "!UPDATE "+table+" SET "+column+" = "+text+"3)", "DELETE FROM "+table+" LIMIT 1")...)
		s.Apply(s.script(model.UndoOptions{All: model.UndoRestore}), "--comments")
		s.wantChecksums("d", want)
	}
}

// testNamesOnly has no definition, so nothing says that upd is automatic.
func testNamesOnly(t *testing.T, db *dbtest.DB) {
	if !db.MariaDB && db.Version < 80000 {
		t.Skip("this server logs no column names")
	}
	s := tell(t, db, stamped()...)
	s.Exec("SET GLOBAL binlog_row_metadata = FULL")
	defer s.Exec("SET GLOBAL binlog_row_metadata = DEFAULT")
	s.ResetLogs()
	s.Exec("SET timestamp = 2000", "UPDATE t SET bal = 0", "SET timestamp = 3000", "UPDATE t SET note = 5 WHERE id = 1", "SET timestamp = DEFAULT")
	plan := planOf(t, opened.Paths(t, s.FlushLogs()...), "changed:bal", model.UndoOptions{})
	wantText(t, "warnings", findings(plan.Warnings), "Only the column names of d.t are known")
	s.Apply(scriptOf(t, plan))
	s.want(stampQuery, "1,10,5,3000 2,20,0,1000")
}
