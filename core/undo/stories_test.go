package undo_test

import (
	"cmp"
	"slices"
	"testing"

	"binlens/core/model"
	"binlens/internal/dbtest"
)

// tale is a history with what undoing its mistakes must leave in table t.
type tale struct {
	name string
	sql  []string
	only func(dbtest.Install) bool

	query string // SELECT * FROM t, if empty
	// want is the result with conflicts undecided; keep and restore, with all of them decided so.
	want, keep, restore            string
	conflicts, obstacles, warnings []string
}

func accounts(more ...string) []string {
	return append([]string{"CREATE TABLE t (id INT PRIMARY KEY, bal INT, note VARCHAR(9))", "INSERT INTO t VALUES (1,10,'a'),(2,20,'b')"}, more...)
}

func stamped(more ...string) []string {
	return slices.Concat([]string{
		"CREATE TABLE t (id INT PRIMARY KEY, bal INT, note INT, upd TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP)",
		"SET timestamp = 1000; INSERT INTO t (id, bal, note) VALUES (1,10,0),(2,20,0)",
	}, more, []string{"SET timestamp = DEFAULT"})
}

func families(more ...string) []string {
	return append([]string{
		"CREATE TABLE p (id INT PRIMARY KEY)", "INSERT INTO p VALUES (1),(2)",
		"CREATE TABLE t (id INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES p (id) ON DELETE CASCADE ON UPDATE CASCADE)",
		"INSERT INTO t VALUES (7,1),(8,2)",
	}, more...)
}

func named(attributes string, more ...string) []string {
	return append([]string{"CREATE TABLE t (s VARCHAR(9) " + attributes + ", n INT)", "INSERT INTO t VALUES ('ann',1),('bob',2)"}, more...)
}

func with(setting, sql string) string {
	return "SET @old = @@" + setting + "; " + sql + "; SET " + setting + " = @old"
}

func minimal(sql string) string {
	return with("binlog_row_image", "SET binlog_row_image = MINIMAL; "+sql)
}

func asStatement(sql string) string {
	return with("binlog_format", "SET binlog_format = STATEMENT; "+sql)
}

func isMariaDB(in dbtest.Install) bool { return in.MariaDB }

func logsCascades(in dbtest.Install) bool { return !in.MariaDB && in.Version >= 90600 }

const stampQuery = "SELECT id, bal, note, UNIX_TIMESTAMP(upd) FROM t"

func laterWrites() []tale {
	return []tale{
		{name: "other column", sql: accounts("!UPDATE t SET bal = 0", "UPDATE t SET note = 'x' WHERE id = 1"), want: "1,10,x 2,20,b"},
		{name: "key moves", sql: accounts("!UPDATE t SET bal = 0", "UPDATE t SET id = 33 WHERE id = 1", "UPDATE t SET id = 1 WHERE id = 2"), want: "1,20,b 33,10,a"},
		{name: "between mistakes", sql: accounts("!UPDATE t SET bal = 0, id = id + 10", "UPDATE t SET note = 'x'", "!DELETE FROM t WHERE id = 11"), want: "1,10,x 2,20,x"},
		{name: "minimal images", sql: accounts("!UPDATE t SET bal = 0", minimal("UPDATE t SET id = 5 WHERE id = 1; UPDATE t SET note = 'x' WHERE id = 5")), want: "2,20,b 5,10,x"},
		{name: "no key", sql: []string{"CREATE TABLE t (a INT, b INT)", "INSERT INTO t VALUES (1,1),(1,1),(2,1)", "!UPDATE t SET a = 0", "UPDATE t SET b = 2"}, want: "1,2 1,2 2,2"},
		{name: "insert already deleted", sql: accounts("!INSERT INTO t VALUES (3,0,'c')", "DELETE FROM t WHERE id = 3"), want: "1,10,a 2,20,b"},
		{name: "key used in passing", sql: accounts("!DELETE FROM t WHERE id = 1", "INSERT INTO t VALUES (1,0,'n')", "UPDATE t SET id = 9 WHERE id = 1"), want: "1,10,a 2,20,b 9,0,n"},
		{name: "made and deleted", sql: accounts("!INSERT INTO t VALUES (3,0,'c')", "!DELETE FROM t WHERE id = 3", "INSERT INTO t VALUES (3,30,'n')"), want: "1,10,a 2,20,b 3,30,n"},
		{name: "repaired already", sql: accounts("!UPDATE t SET bal = 0", "UPDATE t SET bal = 10 WHERE id = 1"), want: "1,10,a 2,20,b", warnings: []string{"already put the earlier values back in 1 row"}},
		{name: "put back already", sql: accounts("!DELETE FROM t", "INSERT INTO t VALUES (1,10,'a')"), want: "1,10,a 2,20,b"},
		{name: "rolled back later", sql: accounts("!UPDATE t SET bal = 0", "XA START 'x'; UPDATE t SET bal = 5; XA END 'x'; XA PREPARE 'x'; XA ROLLBACK 'x'"), want: "1,10,a 2,20,b"},
		{name: "automatic timestamp", query: stampQuery, want: "1,10,5,3000 2,20,0,1000",
			sql: stamped("!SET timestamp = 2000; UPDATE t SET bal = 0", "SET timestamp = 3000; UPDATE t SET note = 5 WHERE id = 1")},
		{name: "stamp in the same second", query: stampQuery, want: "1,10,5,2000 2,20,0,1000",
			sql: stamped("!SET timestamp = 2000; UPDATE t SET bal = 0", "UPDATE t SET note = 5 WHERE id = 1")},
		{name: "stamp held", query: stampQuery, want: "1,10,0,1000 2,20,0,1000", sql: stamped("!SET timestamp = 2000; UPDATE t SET bal = 0, upd = upd")},
	}
}

func clashes() []tale {
	return []tale{
		{name: "same column", sql: accounts("!UPDATE t SET bal = 0, note = 'm'", "UPDATE t SET bal = bal + 50 WHERE id = 1"),
			conflicts: []string{"d.t id=1: the same column was written again", "bal: before 10, after 0, now 50"},
			want:      "1,50,m 2,20,b", keep: "1,50,a 2,20,b", restore: "1,10,a 2,20,b"},
		{name: "written and written back", sql: accounts("!UPDATE t SET bal = 0", "UPDATE t SET bal = 5 WHERE id = 1", "UPDATE t SET bal = 0"),
			conflicts: []string{"bal: before 10, after 0, now 0"}, want: "1,0,a 2,20,b", restore: "1,10,a 2,20,b"},
		{name: "whole row left alone", sql: accounts("!UPDATE t SET bal = 0", "UPDATE t SET bal = 5 WHERE id = 1", "!UPDATE t SET note = 'm'"),
			conflicts: []string{"bal: before 10, after 0, now 5"}, want: "1,5,m 2,20,b", keep: "1,5,a 2,20,b", restore: "1,10,a 2,20,b"},
		{name: "row deleted", sql: accounts("!UPDATE t SET bal = 0", "UPDATE t SET note = 'x'", "DELETE FROM t WHERE id = 1"),
			conflicts: []string{"deleted later", "now (no row)"}, want: "2,20,x", restore: "1,10,x 2,20,x"},
		{name: "key reused", sql: accounts("!DELETE FROM t", "INSERT INTO t VALUES (1,99,'n')"),
			conflicts: []string{"its key was used again", "bal: before 10, after (no row), now 99"}, want: "1,99,n 2,20,b", restore: "1,10,a 2,20,b"},
		{name: "unique value reused", sql: accounts("ALTER TABLE t ADD UNIQUE (note)", "!UPDATE t SET note = NULL", "INSERT INTO t VALUES (3,30,'a')"),
			conflicts: []string{"id=1: another row has its unique value"}, want: "1,10,NULL 2,20,b 3,30,a"},
		{name: "key reused in another case", sql: named("PRIMARY KEY", "!DELETE FROM t", "INSERT INTO t VALUES ('ANN', 9)"),
			conflicts: []string{"s='ann': its key was used again"}, want: "ANN,9 bob,2", restore: "ann,1 bob,2"},
		{name: "value reused with an accent", sql: named("UNIQUE", "ALTER TABLE t ADD PRIMARY KEY (n)", "!UPDATE t SET s = NULL", "INSERT INTO t VALUES ('Änn', 9)"),
			conflicts: []string{"n=1: another row has its unique value"}, want: "NULL,1 bob,2 Änn,9"},
		{name: "key reused with a trailing space", sql: named("COLLATE utf8mb4_bin PRIMARY KEY", "!DELETE FROM t", "INSERT INTO t VALUES ('ann ', 8), ('BOB', 9)"),
			conflicts: []string{"s='ann': its key"}, want: "BOB,9 ann ,8 bob,2", restore: "BOB,9 ann,1 bob,2"},
		{name: "prefix reused", sql: named("NOT NULL", "ALTER TABLE t ADD PRIMARY KEY (s(2))", "!DELETE FROM t", "INSERT INTO t VALUES ('Andy', 9)"),
			conflicts: []string{"s='ann': its key"}, want: "Andy,9 bob,2", restore: "ann,1 bob,2"},
		{name: "BINARY tells case apart", sql: named("BINARY PRIMARY KEY", "!DELETE FROM t", "INSERT INTO t VALUES ('ANN', 9)"), want: "ANN,9 ann,1 bob,2"},
		{name: "the database tells case apart", want: "ANN,9 ann,1 bob,2",
			sql: append([]string{"ALTER DATABASE d COLLATE utf8mb4_bin"}, named("PRIMARY KEY", "!DELETE FROM t", "INSERT INTO t VALUES ('ANN', 9)")...)},
		{name: "a conversion tells case apart", want: "ANN,9 ann,1 bob,2",
			sql: named("PRIMARY KEY", "ALTER TABLE t CONVERT TO CHARACTER SET latin1 COLLATE latin1_general_cs", "!DELETE FROM t", "INSERT INTO t VALUES ('ANN', 9)")},
		{name: "only the case changed", sql: named("PRIMARY KEY", "!UPDATE t SET s = UPPER(s)", "UPDATE t SET n = n + 1"), want: "ann,2 bob,3"},
		{name: "insert changed", sql: accounts("!INSERT INTO t VALUES (3,0,'c'),(4,0,'d')", "UPDATE t SET bal = 7 WHERE id = 3"),
			conflicts: []string{"the inserted row was changed later", "bal: before (no row), after 0, now 7"}, want: "1,10,a 2,20,b 3,7,c", restore: "1,10,a 2,20,b"},
		{name: "knock-on", sql: accounts("!UPDATE t SET id = id + 1, bal = 0 ORDER BY id DESC", "UPDATE t SET bal = 5 WHERE id = 2"),
			conflicts: []string{"id=2: the same column", "id=3: its key was used again"}, want: "2,5,a 3,0,b", keep: "1,5,a 2,20,b", restore: "1,10,a 2,20,b"},
	}
}

func exactness() []tale {
	return []tale{
		{name: "centuries", only: isMariaDB, query: "SELECT YEAR(y) FROM t", want: "1900 1970 2000", sql: []string{
			"CREATE TABLE t (y YEAR(2))", "INSERT INTO t VALUES (1970), ('0000'), (2000)", "!DELETE FROM t WHERE YEAR(y) = 1900", "!INSERT INTO t VALUES (2070), ('0000')"}},
		{name: "year zero", query: "SELECT y + 0 FROM t", want: "0 2000", sql: []string{
			"CREATE TABLE t (y YEAR)", "INSERT INTO t VALUES (0), (2000)", "!DELETE FROM t WHERE y = 0", "!INSERT INTO t VALUES (0)"}},
		{name: "order within an event", sql: accounts("!UPDATE t SET id = id + 1 ORDER BY id DESC"), want: "1,10,a 2,20,b"},
		{name: "bytes without a key", want: "NULL,1 a,1", sql: []string{"CREATE TABLE t (s VARCHAR(3), n INT)",
			"INSERT INTO t VALUES ('a',1),(NULL,1)", "!INSERT INTO t VALUES ('A',1),('a ',1),(NULL,1)"}},
		{name: "float without a key", want: "1", sql: []string{"CREATE TABLE t (f FLOAT)", "INSERT INTO t VALUES (1)", "!UPDATE t SET f = 1.2345678"}},
		{name: "values that servers alter", query: "SELECT id, d, e + 0, n + 0, HEX(s), g FROM t", want: "0,0000-00-00,0,1,615C62,3", sql: []string{
			"CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, d DATE, e ENUM('x'), n ENUM('2','1'), s TEXT, g INT AS (LENGTH(s)) STORED)",
			with("sql_mode", `SET sql_mode = NO_AUTO_VALUE_ON_ZERO; INSERT INTO t (id, d, e, n, s) VALUES (0, '0000-00-00', 'bad', '2', 'a\\b')`), "!DELETE FROM t"}},
		{name: "rolled back", want: "1,10,a 2,20,b", warnings: []string{"rolled back"},
			sql: accounts("!XA START 'x'; DELETE FROM t; XA END 'x'; XA PREPARE 'x'; XA ROLLBACK 'x'", "!UPDATE t SET bal = 0")},
		{name: "rolled back to a savepoint", only: isMariaDB, query: "SELECT * FROM t UNION SELECT n, n, n FROM m", want: "1,10,a 2,20,b", warnings: []string{"rolled back", "cannot roll back"},
			sql: accounts("CREATE TABLE m (n INT) ENGINE = MyISAM", "!BEGIN; UPDATE t SET bal = 0; SAVEPOINT s; DELETE FROM t; INSERT INTO m VALUES (1); ROLLBACK TO s; COMMIT")},
		{name: "system versioning", only: isMariaDB, want: "1,10,x 2,20,b", sql: []string{
			"CREATE TABLE t (id INT PRIMARY KEY, bal INT, note TEXT) WITH SYSTEM VERSIONING", "INSERT INTO t VALUES (1,10,'a'),(2,20,'b')",
			"!UPDATE t SET bal = 0; DELETE FROM t WHERE id = 2; INSERT INTO t VALUES (3,0,'c')", "UPDATE t SET note = 'x' WHERE id = 1"}},
		{name: "blob left out of the image", want: "1,10,text", sql: []string{"CREATE TABLE t (id INT PRIMARY KEY, bal INT, b TEXT)", "INSERT INTO t VALUES (1,10,'text')",
			mistake + with("binlog_row_image", "SET binlog_row_image = NOBLOB; UPDATE t SET bal = 0")}},
	}
}

func audited(when string, more ...string) []string {
	return accounts(append([]string{"CREATE TABLE audit (id INT)", "CREATE TRIGGER audited AFTER " + when + " ON t FOR EACH ROW INSERT INTO audit VALUES (1)"}, more...)...)
}

func orphans(more ...string) []string {
	return append([]string{
		"CREATE TABLE p (id INT PRIMARY KEY, n INT)", "INSERT INTO p VALUES (1,0),(2,0)",
		"CREATE TABLE t (id INT PRIMARY KEY, p INT, CONSTRAINT f FOREIGN KEY (p) REFERENCES p (id) ON UPDATE SET NULL)", "INSERT INTO t VALUES (7,1),(8,2)",
	}, more...)
}

// linked has triggers and cascades, which are obstacles only where they make the result wrong.
func linked() []tale {
	const audits = "SELECT COUNT(*) FROM audit"
	unlogged := func(in dbtest.Install) bool { return !logsCascades(in) }
	fires, lost := []string{"Triggers on d.t fire", "audited"}, []string{"cascaded to d.t"}
	return []tale{
		{name: "trigger fires", query: audits, want: "2", obstacles: fires, sql: audited("INSERT", "!DELETE FROM t")},
		{name: "trigger fires again", query: audits, want: "2", obstacles: fires, sql: audited("UPDATE", "!UPDATE t SET bal = 0")},
		{name: "trigger made later", query: audits, want: "1", obstacles: fires, sql: accounts("!INSERT INTO t VALUES (3,0,'c')", "CREATE TABLE audit (id INT)",
			"CREATE TRIGGER audited AFTER DELETE ON t FOR EACH ROW INSERT INTO audit VALUES (1)")},
		{name: "trigger of another operation", query: audits, want: "0", sql: audited("DELETE", "!DELETE FROM t")},
		{name: "cascade not logged", only: unlogged, sql: families("!DELETE FROM p WHERE id = 1"), want: "8,2", obstacles: lost},
		{name: "cascade logged", only: logsCascades, sql: families("!DELETE FROM p WHERE id = 1"), want: "7,1 8,2"},
		{name: "cascade made later", want: "7,1", sql: []string{"CREATE TABLE p (id INT PRIMARY KEY)", "INSERT INTO p VALUES (1),(2)", "!DELETE FROM p WHERE id = 2",
			"CREATE TABLE t (id INT, p INT, FOREIGN KEY (p) REFERENCES p (id) ON DELETE CASCADE)", "INSERT INTO t VALUES (7,1)"}},
		{name: "cascaded key", sql: families("!UPDATE p SET id = 5 WHERE id = 1", "INSERT INTO t VALUES (9,5)"), want: "7,1 8,2 9,1"},
		{name: "cascaded key, child renamed", only: unlogged, sql: families("!UPDATE p SET id = 5 WHERE id = 1", "RENAME TABLE t TO u"), query: "SELECT * FROM u", want: "7,1 8,2"},
		{name: "cascaded key, foreign key dropped", only: unlogged, want: "7,5 8,2", obstacles: lost,
			sql: families("!UPDATE p SET id = 5 WHERE id = 1", "ALTER TABLE t DROP FOREIGN KEY t_ibfk_1")},
		{name: "key cleared", only: unlogged, sql: orphans("!UPDATE p SET id = 5 WHERE id = 1"), want: "7,NULL 8,2", obstacles: lost},
		{name: "key cleared and logged", only: logsCascades, sql: orphans("!UPDATE p SET id = 5 WHERE id = 1"), want: "7,1 8,2"},
		{name: "other column of a parent", sql: orphans("!UPDATE p SET n = 5"), want: "7,1 8,2"},
		{name: "foreign keys were off", want: "7,1 8,2",
			sql: families(mistake + with("foreign_key_checks", "SET foreign_key_checks = 0; DELETE FROM p; DELETE FROM t"))},
	}
}

// laterDDL has changes of definition that need not stand in the way.
func laterDDL() []tale {
	return []tale{
		{name: "later index and options", want: "1,10,x 2,20,b", sql: accounts("!UPDATE t SET bal = 0", "CREATE INDEX i ON t (bal)", "CREATE TABLE IF NOT EXISTS t (x INT)",
			"ALTER TABLE t COMMENT 'c', ENGINE = InnoDB", "ALTER TABLE t PARTITION BY HASH (id) PARTITIONS 2", "UPDATE t SET note = 'x' WHERE id = 1")},
		{name: "later column", want: "0,2,5,b 7,1,10,a", restore: "0,2,20,b 7,1,10,a", conflicts: []string{"bal: before 20, after 0, now 5"},
			sql: accounts("!UPDATE t SET bal = 0", "ALTER TABLE t ADD n INT NOT NULL DEFAULT 0 FIRST", "UPDATE t SET n = 7 WHERE id = 1", "UPDATE t SET bal = 5 WHERE id = 2")},
		{name: "later column of a deleted row", want: "1,10,a,4 2,20,b,4", warnings: []string{"defaults of the columns that were added later"},
			sql: accounts("!DELETE FROM t WHERE id = 1", "ALTER TABLE t ADD n INT DEFAULT 4")},
		{name: "later column of an inserted row", query: "SELECT id, n FROM t", want: "1,4 2,4 3,9", restore: "1,4 2,4", conflicts: []string{"id=3: the inserted row was changed later"},
			sql: accounts("!INSERT INTO t VALUES (3,0,'c'),(4,0,'d')", "ALTER TABLE t ADD n INT DEFAULT 4", "UPDATE t SET n = 9 WHERE id = 3")},
		{name: "sequence", only: isMariaDB, want: "1,10,a 2,20,b", warnings: []string{"The sequence d.s stays"},
			sql: accounts("CREATE SEQUENCE s START WITH 3", "!INSERT INTO t VALUES (NEXTVAL(s),0,'c')")},
	}
}

// obstacles want what the partial script leaves.
func obstacles() []tale {
	return []tale{
		{name: "statement", sql: accounts(mistake+asStatement("UPDATE t SET note = 'm'"), "!UPDATE t SET bal = 0"), want: "1,10,m 2,20,m",
			obstacles: []string{"UPDATE on d.t is logged as a statement"}},
		{name: "truncate", sql: accounts("!UPDATE t SET bal = 0", "!TRUNCATE t", "INSERT INTO t VALUES (1,5,'n')", "!UPDATE t SET bal = 0"), want: "1,5,n",
			obstacles: []string{"TRUNCATE on d.t", "A later TRUNCATE removed all rows of d.t"}},
		{name: "partition dropped", want: "2,20,b", obstacles: []string{"ALTER on d.t"}, sql: accounts(
			"ALTER TABLE t PARTITION BY RANGE (id) (PARTITION a VALUES LESS THAN (2), PARTITION b VALUES LESS THAN MAXVALUE)", "!ALTER TABLE t DROP PARTITION a", "!DELETE FROM t")},
		{name: "old values not logged", sql: accounts("!UPDATE t SET note = 'm'", mistake+minimal("UPDATE t SET bal = 0")), want: "1,0,a 2,0,b",
			obstacles: []string{"column bal: the value is not in the log", "binlog_row_image=FULL"}},
		{name: "later statement", sql: accounts("!UPDATE t SET bal = 0", asStatement("UPDATE t SET note = 'x'")), want: "1,10,x 2,20,x",
			obstacles: []string{"Conflicts in d.t cannot be ruled out"}, warnings: []string{"logged as statements"}},
		{name: "later DDL", want: "1,10,x 2,5,b", restore: "1,10,x 2,20,b", obstacles: []string{"A later ALTER"}, conflicts: []string{"bal: before 20, after 0, now 5"},
			sql: accounts("!UPDATE t SET bal = 0", "ALTER TABLE t MODIFY note TEXT", "UPDATE t SET note = 'x' WHERE id = 1", "UPDATE t SET bal = 5 WHERE id = 2")},
		{name: "later key", want: "1,10,a 2,20,b", obstacles: []string{"A later ALTER"},
			sql: accounts("!UPDATE t SET bal = 0", "ALTER TABLE t DROP PRIMARY KEY, ADD PRIMARY KEY (note)", "INSERT INTO t VALUES (1,0,'c')", "DELETE FROM t WHERE note = 'c'")},
		{name: "later column without a default", want: "1,10,a,0 2,20,b,0", obstacles: []string{"A later ALTER"},
			sql: accounts("!DELETE FROM t WHERE id = 1", "ALTER TABLE t ADD n INT NOT NULL", "ALTER TABLE t ALTER n SET DEFAULT 0")},
		{name: "later partition emptied", want: "2,20,b", obstacles: []string{"A later ALTER"}, sql: accounts(
			"ALTER TABLE t PARTITION BY RANGE (id) (PARTITION a VALUES LESS THAN (2), PARTITION b VALUES LESS THAN MAXVALUE)",
			"!UPDATE t SET bal = 0 WHERE id = 2", "ALTER TABLE t TRUNCATE PARTITION a")},
		{name: "later children", sql: families("!INSERT INTO p VALUES (3)", "INSERT INTO t VALUES (9,2)"), want: "7,1 8,2 9,2",
			obstacles: []string{"cascades to d.t, which was written later"}},
	}
}

func TestStories(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		t.Parallel()
		db := dbtest.Start(t, in)
		for _, tale := range slices.Concat(laterWrites(), clashes(), exactness(), linked(), laterDDL(), obstacles()) {
			if tale.only == nil || tale.only(in) {
				t.Run(tale.name, func(t *testing.T) { tale.check(t, db) })
			}
		}
	})
}

func (tale tale) check(t *testing.T, db *dbtest.DB) {
	s := tell(t, db, tale.sql...)
	plan := s.plan(model.UndoOptions{})
	wantText(t, "conflicts", conflicts(plan), tale.conflicts...)
	wantText(t, "obstacles", findings(plan.Obstacles), tale.obstacles...)
	wantText(t, "warnings", findings(plan.Warnings), tale.warnings...)
	blocked := len(tale.obstacles) > 0
	if complete := !blocked && len(tale.conflicts) == 0; plan.Complete() != complete || (plan.Refusal != "") != blocked {
		t.Fatalf("complete: %v, refusal: %q", plan.Complete(), plan.Refusal)
	}
	results := map[model.UndoChoice]string{"": tale.want}
	if len(tale.conflicts) > 0 {
		results[model.UndoKeep], results[model.UndoRestore] = cmp.Or(tale.keep, tale.want), cmp.Or(tale.restore, tale.want)
	}
	for choice, want := range results {
		if len(results) > 1 {
			s = tell(t, db, tale.sql...)
		}
		script := s.script(model.UndoOptions{Partial: blocked, All: choice})
		if blocked {
			wantText(t, "first line", script[:20], "-- PARTIAL UNDO")
		}
		// The session starts as unlike what the script needs as it can.
		s.Apply("SET NAMES latin1, time_zone = '+05:00', sql_mode = 'NO_BACKSLASH_ESCAPES,TRADITIONAL,ANSI', sql_safe_updates = 1;\n" + script)
		if s.want(cmp.Or(tale.query, "SELECT * FROM t"), want); t.Failed() {
			t.Fatalf("with the choice %q:\n%s", choice, script)
		}
	}
}
