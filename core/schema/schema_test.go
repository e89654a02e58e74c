package schema_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"binlens/core/gtid"
	"binlens/core/rows"
	"binlens/core/schema"
	"binlens/core/value"
	"binlens/internal/fixture"
)

// start is 2026-01-10 00:00:00 UTC.
const start = 1768003200

// script makes statement i the event with Seq 10*(i+1), one second after the one before. "gap" is a gap.
func script(sql ...string) []schema.Statement {
	out := make([]schema.Statement, len(sql))
	for i, text := range sql {
		out[i] = schema.Statement{Seq: int64(10 * (i + 1)), Time: uint32(start + i), DB: "d", SQL: text, Version: 80402, Gap: text == "gap"}
	}
	return out
}

// ints is the table map of a table of n nullable INT columns, with no optional metadata.
func ints(name string, n int) *rows.Table {
	t := &rows.Table{DB: "d", Name: name}
	return t.WithColumns(slices.Repeat([]value.Column{{Type: value.TypeLong, Nullable: true}}, n))
}

// names gives a table's columns as "a,b", with + after an unsigned one and ~ after one of unknown sign.
func names(t *rows.Table) string {
	if t.NamesFrom == rows.NoNames {
		return "?"
	}
	var out []string
	for _, c := range t.Columns {
		out = append(out, c.Name+map[value.Sign]string{value.Unsigned: "+", value.SignUnknown: "~"}[c.Sign])
	}
	return strings.Join(out, ",")
}

const (
	swap     = "ALTER TABLE t CHANGE a b INT, CHANGE b a INT"
	dumpAB   = "CREATE TABLE t (a INT, b INT);"
	createAB = "CREATE TABLE t (a INT, b INT)"
)

func TestDefinitionInForce(t *testing.T) {
	for _, c := range []struct {
		name, dump string
		sql        []string
		want       string // before each statement and after the last; a digit is an unknown table of that many columns
		note       string // in that of the last unknown
	}{
		{name: "defaults log no names", want: "2", note: "Add a schema dump"},
		{name: "schema has a date", sql: []string{"CREATE TABLE t (id INT, a INT)", "ALTER TABLE t DROP a, ADD b INT"}, want: "2 id,a id,b"},
		{name: "AFTER takes new names", sql: []string{"CREATE TABLE t (a INT, c INT)", "ALTER TABLE t ADD x INT AFTER b, CHANGE a b INT"}, want: "2 a,c b,x,c"},
		{name: "swap of tables", sql: []string{createAB, "CREATE TABLE new (b INT, a INT UNSIGNED)", "RENAME TABLES t TO old, new TO t"}, want: "2 a,b a,b b,a+"},
		{name: "copy", sql: []string{"CREATE TABLE u (a INT)", "CREATE TABLE t (LIKE u)", "ALTER TABLE u ADD b INT"}, want: "1 1 a a"},
		{name: "select", sql: []string{"CREATE TABLE u (a INT UNSIGNED, b INT)", "CREATE TABLE t (z INT) AS SELECT *, b + 1 AS c FROM u"}, want: "4 4 z,a+,b,c~"},
		{name: "select of unnamed columns", sql: []string{"CREATE TABLE t SELECT a + 1 FROM u"}, want: "1 1", note: "come from a query"},
		{name: "replace", sql: []string{createAB, "CREATE OR REPLACE TABLE t (b INT, a INT)"}, want: "2 a,b b,a"},
		{name: "create that may do nothing", sql: []string{"CREATE TABLE IF NOT EXISTS t (a INT)"}, want: "1 1", note: "IF NOT EXISTS"},
		{name: "create that does nothing", sql: []string{createAB, "CREATE TABLE IF NOT EXISTS t (x INT, y INT)"}, want: "2 a,b a,b"},
		{name: "create in a new database", sql: []string{"CREATE DATABASE d", "CREATE TABLE IF NOT EXISTS t (a INT)"}, want: "1 1 a"},
		{name: "dropped database", sql: []string{createAB, "DROP DATABASE d"}, want: "2 a,b 2", note: "no such table"},
		{name: "temporary table", sql: []string{createAB, "CREATE TEMPORARY TABLE t (a INT, b INT)", swap, "DROP TEMPORARY TABLE t", swap}, want: "2 a,b a,b a,b a,b b,a"},
		{name: "partition made a table", sql: []string{"CREATE TABLE u (a INT)", "ALTER TABLE u CONVERT PARTITION p TO TABLE t", "ALTER TABLE u CONVERT TABLE t TO PARTITION p VALUES LESS THAN (9)"}, want: "1 1 a 1"},
		{name: "case ignored", sql: []string{"CREATE TABLE T (a INT, b INT)", swap}, want: "2 a,b b,a"},
		{name: "case heeded", sql: []string{createAB, "CREATE TABLE T (x INT, y INT)", "DROP TABLE T"}, want: "2 a,b a,b a,b"},
		{name: "case heeded in a restore", sql: []string{createAB, "DROP TABLE IF EXISTS T", "CREATE TABLE T (x INT, y INT)"}, want: "2 a,b a,b a,b"},
		{name: "unreadable DDL", sql: []string{createAB, "ALTER TABLE t SHUFFLE", "ALTER TABLE t FORCE"}, want: "2 a,b 2 2", note: `cannot be read: expected an ALTER TABLE clause at byte 14, found "SHUFFLE"`},
		{name: "unreadable DDL of another table", sql: []string{createAB, "ALTER TABLE u SHUFFLE"}, want: "2 a,b a,b"},
		{name: "DDL that does not fit", sql: []string{createAB, "ALTER TABLE t DROP z"}, want: "2 a,b 2", note: "there is no column z"},
		{name: "change that was not logged", sql: []string{createAB}, want: "2 3", note: "it has 2 columns, and 3 are logged"},
		{name: "other type", sql: []string{"CREATE TABLE t (a BIGINT)"}, want: "1 1", note: "column 1, a bigint, is logged as int"},
		{name: "other nullability", sql: []string{"CREATE TABLE t (a INT KEY)"}, want: "1 1", note: "logged as nullable"},
		{name: "gap", sql: []string{createAB, "gap", "ALTER TABLE t FORCE"}, want: "2 a,b 2 2", note: "gap in the logs"},
		{name: "create after a gap", sql: []string{"gap", createAB}, want: "2 2 a,b"},

		{name: "dump alone", dump: dumpAB, want: "a,b"},
		{name: "dump that does not agree", dump: dumpAB, want: "3", note: "schema.sql does not agree"},
		{name: "dump of another database", dump: "USE e;" + dumpAB, want: "2", note: "has e.t"},
		{name: "dump before DROP and ADD", dump: "CREATE TABLE t (id INT, a INT)", sql: []string{"ALTER TABLE t DROP a, ADD b INT"}, want: "id,a id,b"},
		{name: "dump after DROP and ADD", dump: "CREATE TABLE t (id INT, b INT)", sql: []string{"ALTER TABLE t DROP a, ADD b INT"}, want: "2 id,b", note: "which column is which"},
		{name: "dump after ADD", dump: dumpAB, sql: []string{"ALTER TABLE t ADD a INT FIRST"}, want: "b a,b"},
		{name: "dump after RENAME COLUMN", dump: dumpAB, sql: []string{"ALTER TABLE t RENAME COLUMN x TO b"}, want: "a,x a,b"},
		{name: "dump after a change of sign", dump: "CREATE TABLE t (a INT UNSIGNED)", sql: []string{"ALTER TABLE t MODIFY a INT UNSIGNED"}, want: "a~ a+"},
		{name: "dump after a move", dump: dumpAB, sql: []string{"ALTER TABLE t MODIFY a INT FIRST"}, want: "2 a,b"},
		{name: "dump after a primary key and a DROP", dump: "CREATE TABLE t (a INT KEY)", sql: []string{"ALTER TABLE t ADD PRIMARY KEY (a)", "ALTER TABLE t DROP b"}, want: "2", note: "which column is which"},
		{name: "dump near a swap", dump: dumpAB + "\n-- Dump completed on 2026-01-10  3:00:00", sql: []string{swap}, want: "2 2", note: "before or after"},
		{name: "dump days before a swap", dump: dumpAB + "\n-- Dump completed on 2026-01-08  3:00:00", sql: []string{swap}, want: "a,b b,a"},
		{name: "dump days after a swap", dump: dumpAB + "\n-- Dump completed on 2026-01-13 13:00:00", sql: []string{swap}, want: "b~,a~ a,b"},
		{name: "dump dated by another table", dump: "-- MySQL dump 10.13\nUSE d;" + dumpAB + "CREATE TABLE u (x INT);", sql: []string{"DROP TABLE u", swap}, want: "a,b a,b b,a"},
		{name: "dump of a table made again", dump: dumpAB, sql: []string{"DROP TABLE t", createAB}, want: "2 2 a,b"},
		{name: "dump of a table made again differently", dump: dumpAB, sql: []string{"DROP TABLE t", "CREATE TABLE t (b INT, a INT)"}, want: "a,b 2 b,a"},
		{name: "dump under a later name", dump: "CREATE TABLE u (a INT)", sql: []string{"RENAME TABLE t TO u"}, want: "a 1"},
		{name: "dump before an online change", dump: "CREATE TABLE t (b INT)", sql: onlineChange(), want: "b b b a,b a,b"},
		{name: "dump after an online change", dump: dumpAB, sql: onlineChange(), want: "b b b a,b a,b"},
		{name: "dump after unreadable DDL", dump: "CREATE TABLE t (b INT, a INT)", sql: []string{createAB, "ALTER TABLE t SHUFFLE"}, want: "2 a,b b,a"},
		{name: "dump near unreadable DDL", dump: dumpAB, sql: []string{"ALTER TABLE t SHUFFLE"}, want: "2 2", note: "at another time"},
		{name: "dump confirms across a gap", dump: dumpAB, sql: []string{createAB, "gap"}, want: "2 a,b a,b"},
		{name: "dump differs across a gap", dump: "CREATE TABLE t (b INT, a INT)", sql: []string{createAB, "gap"}, want: "2 a,b 2", note: "Add the missing logs"},
		{name: "dump shows what a gap changed", dump: "CREATE TABLE t (c INT, a INT, b INT)", sql: []string{createAB, "gap"}, want: "2 a,b c,a,b"},
		{name: "dump after a change that was not logged", dump: "CREATE TABLE t (c INT, a INT, b INT)", sql: []string{createAB}, want: "3 c,a,b"},
		{name: "dumps that differ", dump: dumpAB + "CREATE TABLE t (b INT, a INT)", want: "2", note: "name the columns differently"},
		{name: "unreadable dump", dump: "CREATE TABLE t (a INT, b WIDGET)", want: "2", note: `expected a column type at byte 25, found "WIDGET"`},
	} {
		t.Run(c.name, func(t *testing.T) {
			var dumps []*schema.Dump
			if c.dump != "" {
				dumps = append(dumps, readDump(t, "schema.sql", []byte(c.dump)))
			}
			history, note := schema.Build(script(c.sql...), dumps), ""
			for i, want := range strings.Fields(c.want) {
				seq, count := int64(10*i+5), strings.Count(want, ",")+1
				if want[0] <= '9' {
					count, want = int(want[0]-'0'), "?"
				}
				table, from, to := history.Resolve(ints("t", count), seq)
				if got := names(table); got != want || seq < from || seq >= to {
					t.Errorf("at %d: got %s for [%d, %d), want %s: %s", seq, got, from, to, want, table.Note)
				}
				if want == "?" {
					note = table.Note
				}
			}
			if !strings.Contains(note, c.note) {
				t.Errorf("note %q lacks %q", note, c.note)
			}
		})
	}
}

func onlineChange() []string {
	return []string{"CREATE TABLE _t_new LIKE t", "ALTER TABLE _t_new ADD a INT FIRST", "RENAME TABLE t TO _t_old, _t_new TO t", "DROP TABLE _t_old"}
}

func TestGTIDsDateADump(t *testing.T) {
	const uuid = "3e11fa47-71ca-11e1-9e33-c80aa9429562"
	for _, c := range []struct{ head, statement, want string }{
		{"SET @@GLOBAL.GTID_PURGED=/*!80000 '+'*/ '" + uuid + ":1-7';", uuid + ":8", "b,a"},
		{"SET @@GLOBAL.GTID_PURGED='" + uuid + ":1-7';", uuid + ":7", "a,b"},
		{"-- SET GLOBAL gtid_slave_pos='0-1-7,2-1-90';", "0-1-8", "b,a"},
		{"SET GLOBAL gtid_slave_pos='0-1-7';", "0-1-6", "a,b"},
		{"SET GLOBAL gtid_slave_pos='0-2-7';", "0-1-6", "?"},
	} {
		statements := script(swap)
		id, err := gtid.Parse(c.statement)
		fixture.Must(t, err)
		statements[0].GTID = id
		history := schema.Build(statements, []*schema.Dump{readDump(t, "dump", []byte(c.head+"\n"+dumpAB))})
		if table, _, _ := history.Resolve(ints("t", 2), 15); names(table) != c.want {
			t.Errorf("%s and %s: got %s, want %s", c.head, c.statement, names(table), c.want)
		}
	}
}

func TestTriggersAndCascades(t *testing.T) {
	dump := readDump(t, "dump", []byte("USE d; CREATE TABLE old (p INT, FOREIGN KEY (p) REFERENCES t (a) ON UPDATE SET NULL ON DELETE NO ACTION)"))
	history := schema.Build(script(
		"CREATE TRIGGER brief BEFORE UPDATE ON t FOR EACH ROW SET @a = 1",
		"CREATE TABLE e.child (p INT, FOREIGN KEY (p) REFERENCES d.t (a) ON DELETE CASCADE, FOREIGN KEY (p) REFERENCES d.t (a))",
		"DROP TRIGGER brief",
		"RENAME TABLE e.child TO e.kid",
		"ALTER TABLE e.kid DROP FOREIGN KEY kid_ibfk_1",
		"CREATE DEFINER=`a`@`b` TRIGGER d.audit AFTER INSERT ON t FOR EACH ROW SET @a = 1",
	), []*schema.Dump{dump})
	const audit, old = "audit (AFTER INSERT)", "d.old (ON UPDATE SET NULL)"
	for _, c := range []struct {
		seq, from, to int64
		want          string
	}{
		{5, math.MinInt64, 10, "[" + audit + "] [" + old + "]"},
		{25, 20, 30, "[" + audit + " brief (BEFORE UPDATE)] [" + old + " e.child (ON DELETE CASCADE)]"},
		{45, 40, 50, "[" + audit + "] [" + old + " e.kid (ON DELETE CASCADE)]"},
		{65, 50, math.MaxInt64, "[" + audit + "] [" + old + "]"},
	} {
		table, from, to := history.Resolve(ints("t", 1), c.seq)
		if got := fmt.Sprint(table.Triggers, table.Cascades); got != c.want || from != c.from || to != c.to {
			t.Errorf("at %d: got %s for [%d, %d), want %v", c.seq, got, from, to, c)
		}
	}
}

func TestGeneratedRowID(t *testing.T) {
	logged := ints("t", 2)
	logged.Columns[0] = value.Column{Type: value.TypeLongLong}
	const create = "CREATE TABLE t (a INT)"
	if table, _, _ := schema.Build(script(create), nil).Resolve(logged, 15); summarize(table) != "my_row_id:invisible a key[0]" {
		t.Errorf("from the log: %s", summarize(table))
	}
	if table, _, _ := schema.Build(nil, []*schema.Dump{readDump(t, "dump", []byte(create))}).Resolve(logged, 15); names(table) != "?" {
		t.Errorf("a dump cannot tell it from a key added later, but gave %s", names(table))
	}
}

func TestLabelsAfterConversion(t *testing.T) {
	history := schema.Build(script("CREATE TABLE t (a ENUM('x'), b ENUM('é')) CHARSET utf8mb4", "ALTER TABLE t CONVERT TO CHARSET gbk"), nil)
	if cols := history.Versions("d", "t")[1].Columns; !slices.Equal(cols[0].Labels, []string{"x"}) || cols[1].Labels != nil {
		t.Errorf("got %q and %q; servers turn the second into other characters", cols[0].Labels, cols[1].Labels)
	}
}

func TestProblems(t *testing.T) {
	dump := readDump(t, "schema.sql", []byte("\n\nCREATE TABLE u (a INT,"))
	got := fmt.Sprint(schema.Build(script("ALTER TABLE t SHUFFLE"), []*schema.Dump{dump}).Problems())
	want := `[{0 schema.sql u Line 3: The CREATE statement cannot be read: expected a name at byte 22, found the end of the statement.} ` +
		`{10  d.t The ALTER statement at 2026-01-10 00:00:00 UTC cannot be read: expected an ALTER TABLE clause at byte 14, found "SHUFFLE".}]`
	if got != want {
		t.Errorf("got %s", got)
	}
}

func FuzzHistory(f *testing.F) {
	f.Add(strings.Join(onlineChange(), ";"), dumpAB)
	f.Add(createAB+";gap;"+swap+";ALTER TABLE t ADD UNIQUE (a), DROP IF EXISTS b, CONVERT TO CHARSET gbk, RENAME u;DROP DATABASE d", "| t | "+createAB+" |")
	f.Add("CREATE TABLE t (a TEXT(9) UNIQUE REFERENCES t ON DELETE CASCADE, b SET(x'61')) WITH SYSTEM VERSIONING SELECT * FROM t", "t\tCREATE TABLE t (\\n a int)")
	f.Add("CREATE SEQUENCE t AS TINYINT;ALTER TABLE t ADD PRIMARY KEY (a), RENAME KEY k TO j, MODIFY a INT AFTER b", "DELIMITER ;;\nINSERT 'a\\';;mysql> use d\nCreate Table: "+dumpAB)
	f.Fuzz(func(t *testing.T, log, dumped string) {
		var dumps []*schema.Dump
		if dump, err := schema.ReadDump("dump", strings.NewReader(dumped)); err == nil {
			dumps = append(dumps, dump)
		}
		statements := script(strings.Split(log, ";")...)
		for i := range statements {
			statements[i].MariaDB = len(log)%2 == 0
		}
		history := schema.Build(statements, dumps)
		for _, name := range history.Tables() {
			for _, v := range history.Versions(name.DB, name.Name) {
				logged := ints(name.Name, max(1, len(v.Columns)))
				logged.DB, logged.MariaDB = name.DB, statements[0].MariaDB
				table, from, to := history.Resolve(logged, v.From)
				if v.From < from || v.From >= to || table.Note == "" || (table.NamesFrom == rows.NoNames) != (table.Columns[0].Name == "") {
					t.Fatalf("%v at %d: [%d, %d) %+v", name, v.From, from, to, table)
				}
			}
		}
	})
}

func BenchmarkBuild(b *testing.B) {
	for _, tables := range []int{1, 500, 5000} {
		var dump strings.Builder
		var sql []string
		for i := range tables {
			fmt.Fprintf(&dump, "CREATE TABLE d.t%d (id INT PRIMARY KEY, a INT, b VARCHAR(20), c TEXT, KEY (a));\n", i)
		}
		for i := range 25000 {
			sql = append(sql, fmt.Sprintf("ALTER TABLE t%d ADD x%d INT", i%tables, i), fmt.Sprintf("ALTER TABLE t%d DROP x%d", i%tables, i))
		}
		statements, dumps := script(sql...), []*schema.Dump{readDump(b, "dump", []byte(dump.String()))}
		b.Run(fmt.Sprint("50000 ALTERs of ", tables, " tables"), func(b *testing.B) {
			for b.Loop() {
				schema.Build(statements, dumps)
			}
		})
	}
}

func ExampleHistory_Resolve() {
	dump, _ := schema.ReadDump("shop.sql", strings.NewReader("CREATE TABLE t (id int, total int, tax int)"))
	history := schema.Build([]schema.Statement{{Seq: 40, DB: "d", SQL: "ALTER TABLE t ADD tax INT"}}, []*schema.Dump{dump})

	// The dump has tax, so it is from after the ALTER. The rows before it have two columns.
	table, _, to := history.Resolve(ints("t", 2), 7)
	fmt.Println(table.Columns[0].Name, table.Columns[1].Name, "until event", to)
	// Output: id total until event 40
}

func ExampleHistory_Versions() {
	history := schema.Build(script("CREATE TABLE t (a INTEGER)", "ALTER TABLE t CHANGE a b DEC(5) UNSIGNED"), nil)
	for _, v := range history.Versions("d", "t") {
		fmt.Println(v.From, v.Columns[0].Name, v.Columns[0].Declared)
	}
	// Output:
	// 10 a int
	// 20 b decimal(5,0) unsigned
}
