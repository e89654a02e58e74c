package replay_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"binlens/core/filter"
	"binlens/core/replay"
	"binlens/internal/dbtest"
	"binlens/internal/fixture"
	"binlens/internal/opened"
	"binlens/internal/workload"
)

// roundTrip checks that the script rebuilds what the server has logged, and that
// the binlog does the same as the logs. The vendors' tools get some statements wrong.
func roundTrip(t *testing.T, db *dbtest.DB, in dbtest.Install) (sql string) {
	t.Helper()
	paths := db.FlushLogs()
	log := opened.Paths(t, paths...)
	sql, binlog := script(t, log, ""), extract(t, log, "")
	want := takeAll(db)
	db.Apply(sql)
	sameTables(t, "the script", takeAll(db), want)
	applyLogs(t, db, in, binlog)
	if got := takeAll(db); !maps.Equal(got, want) {
		applyLogs(t, db, in, paths...)
		sameTables(t, "the binlog", got, takeAll(db))
	}
	return sql
}

func applyLogs(t *testing.T, db *dbtest.DB, in dbtest.Install, paths ...string) {
	t.Helper()
	db.Apply(vendorScript(t, in, paths...), "--binary-mode", "--local-infile", "--skip-comments")
}

func TestOnServers(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		options := []string{"--local-infile=1", "--secure-file-priv=", "--log-bin-trust-function-creators=1"}
		if !in.MariaDB {
			options = append(options, "--gtid-mode=OFF", "--enforce-gtid-consistency=OFF")
		}
		server := dbtest.Start(t, in, options...)
		run := func(name string, test func(t *testing.T, db *dbtest.DB, in dbtest.Install)) {
			t.Run(name, func(t *testing.T) {
				db := server.For(t)
				takeAll(db)
				db.ResetLogs()
				test(t, db, in)
			})
		}
		for seed, image := range []string{"FULL", "MINIMAL", "NOBLOB"} {
			run("random "+image, func(t *testing.T, db *dbtest.DB, in dbtest.Install) { randomWorkload(t, db, in, seed+1, image) })
		}
		run("statements", statements)
		run("long statement transaction", longStatementTransaction)
		run("load data", loadData)
		run("transactions", transactions)
		run("triggers", triggers)
		run("original GTIDs", originalGTIDs)
		run("versioning", versioning)
		run("foreign modes", foreignModes)
		run("logged scenarios", loggedScenarios)
	})
}

func randomWorkload(t *testing.T, db *dbtest.DB, in dbtest.Install, seed int, image string) {
	db.Exec("SET binlog_row_image = " + image)
	defer db.Exec("SET binlog_row_image = DEFAULT")
	if !in.MariaDB && in.Version >= 80000 && image == "MINIMAL" {
		db.Exec("SET binlog_row_value_options = PARTIAL_JSON, binlog_transaction_compression = ON")
		defer db.Exec("SET binlog_row_value_options = '', binlog_transaction_compression = OFF")
	}
	g := workload.New(in, uint64(seed))
	db.Exec(slices.Concat(g.Create(5), g.Fill())...)
	for i := range 30 {
		if db.Exec(g.Transaction(workload.Scope{})...); i%10 == 5 {
			db.Exec(g.Alter())
		}
	}
	roundTrip(t, db, in)
}

// runSession runs statements on a connection of their own.
func runSession(t *testing.T, db *dbtest.DB, statements ...string) *dbtest.Session {
	t.Helper()
	s, err := db.Connect()
	if err == nil {
		t.Cleanup(s.Disconnect)
		err = s.Exec(statements...)
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

const asStatements = "SET binlog_format = STATEMENT"

func statements(t *testing.T, db *dbtest.DB, in dbtest.Install) {
	const odd = "`it's; a ``*/ name`"
	other := runSession(t, db, asStatements, "CREATE DATABASE d CHARACTER SET utf8mb4", "USE d",
		"CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, s TEXT, b BLOB, r DOUBLE)", "CREATE TABLE tmp (n INT)",
		"CREATE TEMPORARY TABLE tmp (n INT)", "INSERT INTO tmp VALUES (1)")
	runSession(t, db, asStatements, "USE d", "INSERT INTO tmp VALUES (2)", "CREATE TEMPORARY TABLE tmp (n INT)", "INSERT INTO tmp VALUES (3)",
		"INSERT INTO t (r) SELECT n FROM tmp", "DROP TEMPORARY TABLE tmp",
		"SET @s = _latin1 X'E9', @b = X'00FF', @e = '', @r = 0.1e0, @d = 1.50, @whole = CAST(7 AS DECIMAL), @u = CAST(5 AS UNSIGNED), @`a;'b` = -1",
		"INSERT INTO t (s, b, r) VALUES (@s, @b, @r * 3), (@e, @d, @whole / 3), (@u, @nothing, @`a;'b`)",
		"INSERT INTO t (s, r) VALUES (LAST_INSERT_ID(), RAND()), (CONNECTION_ID(), RAND())",
		"SET time_zone = '+05:30', lc_time_names = 'de_DE', auto_increment_increment = 5, auto_increment_offset = 2",
		"INSERT INTO t (s) VALUES (DATE_FORMAT(NOW(6), '%W %M %T %f')), ('b')",
		"INSERT INTO t (s, b) VALUES ('cr\r\nlf \\\\ \\' ; -- \\! x', 'nul \x00 \x1a') -- it's the end",
		"INSERT /* don't; */ INTO t (s) VALUES (NULL) # \\q",
		"SET sql_mode = 'NO_BACKSLASH_ESCAPES,ANSI_QUOTES,PIPES_AS_CONCAT'", `INSERT INTO "t" (s) VALUES ('a\' || '\\b')`, "SET sql_mode = DEFAULT",
		"SET NAMES latin1", "INSERT INTO t (s, b) VALUES ('caf\xe9 \x80', '\xe9\xff'), (RAND(), NOW(6))",
		"CREATE FUNCTION f(n INT) RETURNS TEXT CHARSET utf8mb4 DETERMINISTIC BEGIN\r\n-- it's\r\nDECLARE s TEXT DEFAULT '\xe9;';\r\nRETURN CONCAT(s, n);\r\nEND",
		"SET NAMES gbk", "INSERT INTO t (s) VALUES ('\x81\x5c'), (f(1))", "SET NAMES utf8mb4",
		"CREATE TABLE child (id INT, FOREIGN KEY (id) REFERENCES t (id))", "SET foreign_key_checks = 0", "INSERT INTO child VALUES (999)",
		"SET binlog_format = ROW", "INSERT INTO child VALUES (998)", "INSERT INTO t (s) VALUES ('é😀')", "CREATE TABLE copy AS SELECT * FROM t",
		asStatements, "CREATE DATABASE "+odd, "USE "+odd, "CREATE TABLE t (s TEXT)", "INSERT INTO t VALUES (DATABASE())")
	if err := other.Exec("INSERT INTO t (r) SELECT n FROM tmp", "DROP TEMPORARY TABLE tmp"); err != nil {
		t.Fatal(err)
	}
	roundTrip(t, db, in)
}

// The events that set up a statement may be in an earlier part than the statement.
func longStatementTransaction(t *testing.T, db *dbtest.DB, in dbtest.Install) {
	all := []string{asStatements, "CREATE DATABASE d", "USE d", "CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, s TEXT, r DOUBLE)", "CREATE TABLE u LIKE t", "BEGIN"}
	for i := range 60 {
		all = append(all, fmt.Sprintf("SET @a = REPEAT('%d', 30000), @b = REPEAT('b', 30000)", i),
			fmt.Sprintf("INSERT INTO %c (s, r) VALUES (SHA2(CONCAT(@a, @b), 256), RAND())", "tu"[i%2]))
	}
	runSession(t, db, append(all, "COMMIT")...)
	log := opened.Paths(t, db.FlushLogs()...)
	want := db.Checksums("d")
	db.Exec("SET sql_log_bin = 0", "TRUNCATE d.u", "SET sql_log_bin = 1")
	some := script(t, log, "table:d.u op:insert")
	db.Apply("SET sql_log_bin = 0;\n" + some)
	sameTables(t, "one table's statements", db.Checksums("d"), want)
	if strings.Count(some, "START TRANSACTION;") != 1 || strings.Count(some, "COMMIT;") != 1 {
		t.Error("the statements are not in one transaction")
	}
	roundTrip(t, db, in)
}

func loadData(t *testing.T, db *dbtest.DB, in dbtest.Install) {
	all := []string{asStatements, "CREATE DATABASE d CHARACTER SET utf8mb4", "USE d", "CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, a TEXT, b TEXT)"}
	for i, c := range []struct{ file, clauses string }{
		{"é\t\\N\na\\tb\\\\\t\\\nNULL\nNULL\t\\Nx\n\t'", "INTO TABLE t (a, b)"},
		{"h1,h2\r\n\"a,\"\"b\r\n\",NULL\r\n\"NULL\",\"x\"y\"\r\na\"b,\"\"\r\n", `INTO TABLE t FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '"' LINES TERMINATED BY '\r\n' IGNORE 1 LINES (a, b)`},
		{"skip\nxx>\xe9||2\n>b||\\N\n", `INTO TABLE t CHARACTER SET latin1 FIELDS TERMINATED BY '||' LINES STARTING BY '>' (a, @n) SET b = CONCAT(a, @n + 1, ',')`},
		{"1\tnew\tc:\\n\n", `REPLACE INTO TABLE t FIELDS ESCAPED BY ''`},
		{"2\tlost\tx\n900\tkept\ty\n", "IGNORE INTO TABLE t"},
		{"\"a\"\"b\",c\"\"d\n", `INTO TABLE t FIELDS TERMINATED BY ',' ENCLOSED BY '"' ESCAPED BY '"' (a, b)`},
		{strings.Repeat(strings.Repeat("long ", 2000)+"\tb\n", 200), "INTO TABLE t (a, b)"},
	} {
		path := filepath.Join(db.DataDir(), fmt.Sprint("load", i))
		if err := os.WriteFile(path, []byte(c.file), 0o644); err != nil {
			t.Fatal(err)
		}
		all = append(all, "LOAD DATA INFILE '"+path+"' "+c.clauses)
	}
	runSession(t, db, all...)
	roundTrip(t, db, in)
}

func transactions(t *testing.T, db *dbtest.DB, in dbtest.Install) {
	xa := func(name, value string) []string {
		return []string{"XA START '" + name + "'", "INSERT INTO d.t VALUES (" + value + ")", "XA END '" + name + "'", "XA PREPARE '" + name + "'"}
	}
	runSession(t, db, slices.Concat([]string{"CREATE DATABASE d", "CREATE TABLE d.t (id INT PRIMARY KEY)", "CREATE TABLE d.m (id INT) ENGINE MyISAM",
		"CREATE TABLE d.child (id INT, FOREIGN KEY (id) REFERENCES d.t (id) ON DELETE CASCADE ON UPDATE CASCADE)",
		"BEGIN", "INSERT INTO d.t VALUES (1), (2)", "SAVEPOINT s", "INSERT INTO d.t VALUES (666)", "INSERT INTO d.m VALUES (1)", "ROLLBACK TO s", "COMMIT",
		"INSERT INTO d.child VALUES (1), (2), (2)", "UPDATE d.t SET id = id + 1 ORDER BY id DESC", "DELETE FROM d.t WHERE id = 2"},
		xa("a", "10"), []string{"XA COMMIT 'a'"}, xa("a", "667"), []string{"XA ROLLBACK 'a'"})...)
	if sql := roundTrip(t, db, in); strings.Contains(sql, "(666)") || strings.Contains(sql, "(667)") || strings.Contains(sql, "XA ") {
		t.Errorf("the script has what was rolled back:\n%s", sql)
	}
}

func versioning(t *testing.T, db *dbtest.DB, in dbtest.Install) {
	if !in.MariaDB {
		return
	}
	runSession(t, db, "CREATE DATABASE d", "CREATE TABLE d.t (id INT PRIMARY KEY, n INT) WITH SYSTEM VERSIONING",
		"INSERT INTO d.t VALUES (1, 1), (2, 2)", "UPDATE d.t SET n = n + 1", "DELETE FROM d.t WHERE id = 1", "INSERT INTO d.t VALUES (1, 5)",
		"SET system_versioning_alter_history = KEEP", "ALTER TABLE d.t MODIFY n BIGINT")
	const history = "SELECT id, n, row_start, row_end FROM d.t FOR SYSTEM_TIME ALL ORDER BY id, row_start"
	want, sql := fmt.Sprint(db.Rows(history)), script(t, opened.Paths(t, db.FlushLogs()...), "")
	takeAll(db)
	if db.Apply(sql); fmt.Sprint(db.Rows(history)) != want {
		t.Errorf("the history is\n%v, want\n%v", db.Rows(history), want)
	}
}

// Logs of this server's release series give the same tables as through the vendor's tool.
func loggedScenarios(t *testing.T, db *dbtest.DB, in dbtest.Install) {
	for _, name := range []string{"statement", "mixed", "hostile-text", "charsets-default", "partial-json", "ddl-drift"} {
		for _, s := range fixture.Find(t, in.Name+"/"+name) {
			t.Run(name, func(t *testing.T) {
				db := db.For(t)
				if name == "hostile-text" { // which breaks out of the tool's comments
					db.Apply(string(fixture.Read(t, s.Path("workload.sql"))), "--binary-mode")
				} else {
					applyLogs(t, db, in, s.Logs...)
				}
				forgetAccidents(db, name)
				want := takeAll(db)
				db.Apply(script(t, opened.Paths(t, s.Files()...), ""))
				forgetAccidents(db, name)
				sameTables(t, "the script", takeAll(db), want)
			})
		}
	}
}

// forgetAccidents clears what a logged UUID() gives, which differs every time,
// and the ids, since mysqlbinlog loses the INSERT_ID of a LOAD DATA.
func forgetAccidents(db *dbtest.DB, scenario string) {
	if scenario != "statement" {
		return
	}
	for _, c := range db.Rows("SELECT table_schema, table_name, column_name, data_type FROM information_schema.columns " +
		"JOIN information_schema.tables USING (table_schema, table_name) WHERE RIGHT(table_schema, 3) = '_db' AND table_type = 'BASE TABLE'") {
		switch c[3] {
		case "varchar":
			db.Exec(fmt.Sprintf("UPDATE `%s`.`%s` SET `%[3]s` = '' WHERE `%[3]s` LIKE '________-____-____-____-____________'", c[0], c[1], c[2]))
		case "int":
			db.Exec(fmt.Sprintf("ALTER TABLE `%s`.`%s` DROP `%s`", c[0], c[1], c[2]))
		}
	}
}

func triggers(t *testing.T, db *dbtest.DB, in dbtest.Install) {
	runSession(t, db, "CREATE DATABASE d", "USE d", "CREATE TABLE t (id INT PRIMARY KEY, s TEXT)", "CREATE TABLE audit (id INT, s TEXT)",
		"CREATE TRIGGER a AFTER INSERT ON t FOR EACH ROW INSERT INTO audit VALUES (NEW.id, 'é')",
		"CREATE TRIGGER b BEFORE UPDATE ON t FOR EACH ROW SET NEW.s = CONCAT(NEW.s, '!')",
		"BEGIN", "INSERT INTO t VALUES (1, 'x'), (2, 'y')", "UPDATE t SET s = 'z'", "INSERT INTO audit VALUES (0, 'é')", "COMMIT", "CREATE TABLE later (n INT)")
	warnings := survey(t, opened.Paths(t, db.FlushLogs()...), replay.Options{Filter: filter.Spec{Text: "op:insert"}}).Warnings
	if len(warnings) != 1 || !strings.Contains(warnings[0].Text, "triggers of d.t fire again") {
		t.Errorf("the warnings are %+v", warnings)
	}
	roundTrip(t, db, in)
}

func originalGTIDs(t *testing.T, db *dbtest.DB, in dbtest.Install) {
	if !in.MariaDB { // whose server here runs without GTIDs
		return
	}
	runSession(t, db, "SET gtid_domain_id = 3, gtid_seq_no = 70", "CREATE DATABASE d", "CREATE TABLE d.t (n INT)", "INSERT INTO d.t VALUES (1)")
	sql := written(t, opened.Paths(t, db.FlushLogs()...), replay.Options{GTIDs: true})
	want := db.Value("SELECT @@gtid_binlog_pos")
	takeAll(db)
	db.ResetLogs()
	if db.Apply(sql); db.Value("SELECT @@gtid_binlog_pos") != want {
		t.Errorf("the server is at %s, want %s", db.Value("SELECT @@gtid_binlog_pos"), want)
	}
}

// MariaDB has modes that change how the script's own statements are read.
func foreignModes(t *testing.T, db *dbtest.DB, in dbtest.Install) {
	if !in.MariaDB {
		return
	}
	runSession(t, db, "CREATE DATABASE d", "USE d", "SET sql_mode = ORACLE", "CREATE TABLE t (s VARCHAR2(9))", "INSERT INTO t VALUES ('row')",
		"CREATE TABLE copy AS SELECT * FROM t", "CREATE FUNCTION f RETURN INT DETERMINISTIC AS BEGIN RETURN 1; END",
		asStatements, "SET @s = 'a'", "INSERT INTO t VALUES (@s || f()), (RAND() > 2)",
		"SET @e = '', sql_mode = EMPTY_STRING_IS_NULL", "INSERT INTO t VALUES ('')", "INSERT INTO t VALUES (@e)",
		"SET sql_mode = 0", "INSERT INTO t VALUES ('')")
	roundTrip(t, db, in)
}
