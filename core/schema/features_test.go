package schema_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"binlens/core/rows"
	"binlens/core/schema"
	"binlens/internal/dbtest"
	"binlens/internal/fixture"
)

// feature is SQL that ends by writing one row to t, and what summarize should then say.
type feature struct {
	sql, want string
	since     int // the first version that has it
}

func commonFeatures() []feature {
	return []feature{
		{sql: "CREATE TABLE t (a INT, v INT AS (a*2), i INT INVISIBLE)", want: "a v:generated i:invisible key[]", since: 80023},
		{sql: "CREATE TABLE t (a INT, b INT NOT NULL, UNIQUE (a), UNIQUE (b)); CREATE INDEX i ON t (a); DROP INDEX a ON t", want: "a b key[1]"},
		{sql: "CREATE TABLE t (e ENUM('x','y')); ALTER TABLE t CONVERT TO CHARSET gbk, ADD f SET('語')", want: "e:x|y f:語 key[]"},
		{sql: "CREATE TABLE t (e SET(x'e9', 'b  ') CHARSET latin1)", want: "e:é|b key[]"},
		{sql: "SET sql_mode = 'ANSI,NO_BACKSLASH_ESCAPES'; CREATE TABLE \"t\" (\"a b\" REAL, e ENUM('\\'))", want: `a b e:\ key[]`},
		{sql: "CREATE TABLE t (a INT /*!50000 , b INT */ /*!99999 , c INT */)", want: "a b key[]"},
		{sql: "CREATE TABLE t (c VARCHAR(10), x INT, UNIQUE (c), UNIQUE (c, x)); ALTER TABLE t DROP c, ADD c TEXT; ALTER TABLE t ADD y INT", want: "x c y key[]"},
		{sql: "CREATE TABLE t (c INT UNIQUE, x INT); ALTER TABLE t DROP c, ADD c TEXT", want: "x c key[]"},
		{sql: "CREATE TABLE t (c INT PRIMARY KEY); ALTER TABLE t CHANGE c old INT, ADD c INT FIRST", want: "c old key[0]"},
		{sql: "CREATE TABLE t (c INT PRIMARY KEY); ALTER TABLE t CHANGE c old INT, ADD c INT", want: "old c key[0]"},
		{sql: "SET sql_mode = ''; CREATE TABLE t (a VARCHAR(70000))", want: "a key[]"},
		{sql: "CREATE DATABASE IF NOT EXISTS d CHARSET gbk; CREATE TABLE IF NOT EXISTS t (a CHAR(3)); CREATE TABLE IF NOT EXISTS t (b CHAR(3))", want: "a key[]"},
		{sql: "CREATE TABLE t (a INT) PARTITION BY RANGE (a) (PARTITION p VALUES LESS THAN (1), PARTITION q VALUES LESS THAN (2));" +
			"ALTER TABLE t ADD PARTITION (PARTITION r VALUES LESS THAN (3)); ALTER TABLE t DROP PARTITION p, q;" +
			"ALTER TABLE t ADD b INT FIRST PARTITION BY HASH (a); ALTER TABLE t ADD c INT REMOVE PARTITIONING", want: "b a c key[]"},
		{sql: "SET binlog_format = STATEMENT; CREATE TABLE u (a INT PRIMARY KEY, b TEXT); CREATE TABLE t (z INT, b CHAR(2)) SELECT *, 1 AS n FROM u;" +
			"CREATE TEMPORARY TABLE t (x INT); ALTER TABLE t ADD y INT; DROP TABLE t; SET binlog_format = ROW", want: "z a b n key[]"},
	}
}

func mariaDBFeatures() []feature {
	return []feature{
		{sql: "CREATE TABLE t (a INT NOT NULL, b INT); ALTER TABLE t ADD KEY (a, b), ADD UNIQUE IF NOT EXISTS (a)", want: "a b key[0]"},
		{sql: "CREATE TABLE t (a INT NOT NULL, b INT); ALTER TABLE t ADD UNIQUE (a, b), ADD UNIQUE IF NOT EXISTS (a)", want: "a b key[]"},
		{sql: "CREATE TABLE t (id INT PRIMARY KEY, t TEXT, UNIQUE(t))", want: "id t DB_ROW_HASH_1:hidden key[0]"},
		{sql: "CREATE TABLE t (c TEXT UNIQUE, x INT); ALTER TABLE t DROP c, ADD c TEXT", want: "x c DB_ROW_HASH_1:hidden key[]"},
		{sql: "CREATE TABLE t (c VARCHAR(10), UNIQUE (c(5))); ALTER TABLE t MODIFY c INT; ALTER TABLE t MODIFY c TEXT", want: "c DB_ROW_HASH_1:hidden key[]"},
		{sql: "CREATE TABLE t (c VARCHAR(10), UNIQUE (c(10))); ALTER TABLE t MODIFY c TEXT", want: "c DB_ROW_HASH_1:hidden key[]"},
		{sql: "CREATE TABLE t (id INT PRIMARY KEY, t TEXT UNIQUE) WITH SYSTEM VERSIONING; SET system_versioning_alter_history = KEEP; ALTER TABLE t ADD b INT",
			want: "id t b row_start:start row_end:end DB_ROW_HASH_1:hidden key[0 4]"},
		{sql: "CREATE TABLE t (s TIMESTAMP(6) AS ROW START, e TIMESTAMP(6) AS ROW END, id INT KEY, PERIOD FOR SYSTEM_TIME (s, e)) WITH SYSTEM VERSIONING",
			want: "s:start e:end id key[2 1]"},
		{sql: "CREATE TABLE t (id INT NOT NULL, s DATE DEFAULT '2020-01-01', e DATE DEFAULT '2021-01-01', PERIOD FOR p (s, e), UNIQUE (id, p WITHOUT OVERLAPS), PRIMARY KEY (s))",
			want: "id s e key[1]"},
		{sql: "CREATE SEQUENCE t; DO NEXTVAL(t); --",
			want: "next_not_cached_value minimum_value maximum_value start_value increment cache_size cycle_option cycle_count key[]"},
		{sql: "SET sql_mode = ORACLE; CREATE TABLE t (a NUMBER, b NUMBER(5,2), c VARCHAR2(9), d DATE, e BLOB, f RAW(3), g CLOB, h mariadb_schema.date)", want: "a b c d e f g h key[]"},
		{sql: "SET binlog_alter_two_phase = ON; CREATE TABLE t (a INT, b INT); SET STATEMENT lock_wait_timeout = 9 FOR ALTER ONLINE TABLE t NOWAIT CHANGE a b INT, CHANGE b a INT", want: "b a key[]"},
	}
}

func mySQLFeatures() []feature {
	return []feature{
		{sql: "SET sql_generate_invisible_primary_key = ON; CREATE TABLE t (a INT)", want: "my_row_id:invisible a key[0]", since: 80030},
		{sql: "SET sql_generate_invisible_primary_key = ON; CREATE TABLE u (a INT); CREATE TABLE t LIKE u", want: "my_row_id:invisible a key[0]", since: 80030},
		{sql: "CREATE TABLE t (a INT, j JSON, KEY ((a + 1)), KEY ((CAST(j AS UNSIGNED ARRAY)))); ALTER TABLE t ADD b INT", want: "a j b key[]", since: 80018},
	}
}

func summarize(t *rows.Table) string {
	var out []string
	for _, c := range t.Columns {
		text := c.Name
		if i := slices.Index([]bool{c.Hidden, c.RowStart, c.RowEnd, c.Generated, c.Invisible, c.Labels != nil}, true); i >= 0 {
			text += ":" + []string{"hidden", "start", "end", "generated", "invisible", strings.Join(c.Labels, "|")}[i]
		}
		out = append(out, text)
	}
	return strings.Join(out, " ") + fmt.Sprint(" key", t.Key)
}

// Each feature is resolved from the DDL, and then from SHOW CREATE TABLE alone.
func checkFeatures(t *testing.T, db *dbtest.DB) {
	features := append(commonFeatures(), mySQLFeatures()...)
	if db.MariaDB {
		features = append(commonFeatures(), mariaDBFeatures()...)
	}
	for _, f := range features {
		if db.Version < f.since {
			continue
		}
		db.Apply("SET NAMES utf8mb4; DROP DATABASE IF EXISTS d; CREATE DATABASE d; USE d;" + f.sql + "; INSERT IGNORE t VALUES ();")
		paths, err := db.Logs()
		fixture.Must(t, err)
		log := readLogs(t, paths...)
		dump := readDump(t, "dump", []byte(db.Rows("SHOW CREATE TABLE d.t")[0][1]))
		last := log.changes[len(log.changes)-1]
		for _, history := range []*schema.History{schema.Build(log.statements, nil), schema.Build(nil, []*schema.Dump{dump})} {
			if table, _, _ := history.Resolve(last.table, last.seq); summarize(table) != f.want || table.Columns[0].Declared == "" {
				t.Errorf("%s\n got %s\nwant %s\n%s", f.sql, summarize(table), f.want, table.Note)
			}
		}
	}
}

// checkClientOutput reads what the vendor's tools print for an awkward table.
func checkClientOutput(t *testing.T, db *dbtest.DB) {
	db.Exec("DROP DATABASE IF EXISTS d", "CREATE DATABASE d", "USE d",
		"CREATE TABLE `it's | t` (`a\tb` ENUM('x\\\\n', 'y\n;') COMMENT 'CREATE TABLE z (', c BLOB) PARTITION BY KEY (`a\tb`) PARTITIONS 2",
		"INSERT `it's | t` VALUES (1, ';\nCREATE TABLE z (a INT);\n\\\\')",
		"CREATE TRIGGER g BEFORE INSERT ON `it's | t` FOR EACH ROW BEGIN SET @a = ';'; SET @b = 2; END")
	const want = "it's | t: a\tbx\\n|y\n; c"
	const show = "SHOW CREATE TABLE d.`it's | t`;"
	for _, flags := range [][]string{{"--table"}, {"--vertical"}, {"--batch"}, {"--batch", "--raw"}, {"--batch", "--skip-column-names"}} {
		if got := outline(t, db.Apply(show+show, flags...)); got != want {
			t.Errorf("client %v: got %q, want %q", flags, got, want)
		}
	}
	for _, args := range [][]string{{"d"}, {"--compact", "--databases", "d"}, {"--compatible=ansi", "--skip-extended-insert", "d"}} {
		text, err := db.Dump(args...)
		fixture.Must(t, err)
		table, _, _ := schema.Build(nil, []*schema.Dump{readDump(t, "dump", text)}).Resolve(ints("it's | t", 1), 0)
		if got := outline(t, string(text)); got != "d."+want || fmt.Sprint(table.Triggers) != "[g (BEFORE INSERT)]" {
			t.Errorf("dump %v: got %q with triggers %v", args, got, table.Triggers)
		}
	}
}

func TestFeaturesAgainstServers(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		db := dbtest.Start(t, in)
		checkClientOutput(t, db)
		checkCreateIfNotExists(t, db)
		checkFeatures(t, db)
		if in.Version >= 80001 {
			db.Exec("SET GLOBAL binlog_row_metadata = FULL")
			checkFeatures(t, db)
		}
	})
}

// checkCreateIfNotExists starts the log with two CREATEs that look alike, of which one did nothing.
func checkCreateIfNotExists(t *testing.T, db *dbtest.DB) {
	db.Exec("CREATE TABLE d.old (x INT)")
	db.ResetLogs()
	db.Exec("CREATE TABLE IF NOT EXISTS d.old (a INT)", "CREATE TABLE IF NOT EXISTS d.new (a INT)")
	history := schema.Build(readLogs(t, db.FlushLogs()...).statements, nil)
	old, _, _ := history.Resolve(ints("old", 1), 99)
	made, _, _ := history.Resolve(ints("new", 1), 99)
	if names(old) != "?" || names(made) != "a" && db.Version >= 80000 {
		t.Errorf("got %s for the table that existed, and %s for the new one", names(old), names(made))
	}
}
