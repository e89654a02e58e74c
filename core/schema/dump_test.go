package schema_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"binlens/core/schema"
	"binlens/core/schema/dumptext"
	"binlens/internal/fixture"
)

// outline lists the tables of a dump with their columns.
func outline(t *testing.T, text string) string {
	history := schema.Build(nil, []*schema.Dump{readDump(t, "dump", []byte(text))})
	var out []string
	for _, name := range history.Tables() {
		out = append(out, name.String()+":")
		for _, c := range history.Versions(name.DB, name.Name)[0].Columns {
			out = append(out, c.Name+strings.Join(c.Labels, "|"))
		}
	}
	return strings.Join(out, " ")
}

func TestDumpForms(t *testing.T) {
	const body = "CREATE TABLE `t` (\n  `a` int,\n  `b` int COMMENT 'x;\n'\n) ENGINE=InnoDB"
	longData := "INSERT INTO t VALUES ('" + strings.Repeat(`\\\';`, 1<<17) + "');"
	for _, c := range []struct{ name, text, want string }{
		{"no delimiters", body + "\n\n" + strings.Replace(body, "`t`", "`u`", 1), "t: a b u: a b"},
		{"session", "MariaDB [shop]> show create table t\\G\n*** 1. row ***\n       Table: t\nCreate Table: " + body +
			"\n1 row in set (0.00 sec)\n\nMariaDB [shop]> show create table e.t;\n+--+\n| Table | Create Table |\n+--+\n| t     | " + body + " |\n+--+\n",
			"e.t: a b shop.t: a b"},
		{"typed at a prompt", "mysql> use shop\nDatabase changed\nmysql> CREATE TABLE t (a int);\nQuery OK", "shop.t: a"},
		{"in a message", "Here's the table:\n```sql\n" + body + "\n```\nWhat's wrong?", "t: a b"},
		{"use without a delimiter", "use shop\n" + body, "shop.t: a b"},
		{"ANSI quotes", `CREATE TABLE "t" ("a" enum('x'))`, "t: ax"},
		{"indented", "\t" + body + ";\n\t" + strings.Replace(body, "`t`", "`u`", 1), "t: a b u: a b"},
		{"comments", "/* it's;\nCREATE TABLE x (a int); */ CREATE TABLE t ( -- it's;\n a int # (\n); /* c */\nCREATE TABLE u (b int)", "t: a u: b"},
		{"data that looks like DDL", "INSERT INTO t VALUES ('a;\nCREATE TABLE x (a int);\n');" + body, "t: a b"},
		{"long line of data", longData + body, "t: a b"},
		{"long line from a tool", "-- MySQL dump 10.13\n" + longData + "\nINSERT INTO t VALUES\n('\x81\\'),\n(2);\n" + body, "t: a b"},
		{"routine", "DELIMITER $$\nCREATE PROCEDURE p() BEGIN SELECT 1;\nCREATE TABLE x (a int);\nEND$$\nDELIMITER ;\n" + body, "t: a b"},
		{"keys added later", body + ";\nALTER TABLE `t`\n  ADD c int,\n  ADD PRIMARY KEY (`a`);", "t: a b c"},
		{"latin1", "SET NAMES latin1;\nCREATE TABLE t (\xe9 int);\nSET character_set_client = utf8;\nCREATE TABLE u (é int);", "t: é u: é"},
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			if got := outline(t, strings.ReplaceAll(c.text, "\n", lineEnd)); got != c.want {
				t.Errorf("%s with %q: got %q, want %q", c.name, lineEnd, got, c.want)
			}
		}
	}
}

func TestDumpErrors(t *testing.T) {
	for want, r := range map[string]io.Reader{
		schema.ErrNoDefinitions.Error():                strings.NewReader("INSERT INTO t VALUES (1);"),
		"line 2: disk":                                 io.MultiReader(strings.NewReader(dumpAB+"\n"), iotest.ErrReader(errors.New("disk"))),
		"line 1: the definition is longer than 16 MiB": strings.NewReader("CREATE TABLE t (" + strings.Repeat(" ", dumptext.MaxStatement)),
	} {
		if _, err := schema.ReadDump("dump", r); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestScriptCutShort(t *testing.T) {
	history := schema.Build(nil, []*schema.Dump{readDump(t, "dump", []byte(dumpAB+"\nINSERT INTO t VALUES ('a"))})
	got := fmt.Sprint(history.Tables(), history.Problems())
	if want := "[t] [{0 dump  Line 2: A quote is never closed, so nothing after it was read.}]"; got != want {
		t.Errorf("got %s", got)
	}
}

func dumpWithData(header string, lines int) []byte {
	row := `(1,'some text, it\'s here',3.5,NULL),`
	return []byte(header + dumpAB + "\n" + strings.Repeat("INSERT INTO `t` VALUES "+strings.Repeat(row, 28000)+"(2);\n", lines))
}

func TestDataIsNotKept(t *testing.T) {
	allocations := func(lines int) float64 {
		text := dumpWithData("", lines)
		return testing.AllocsPerRun(1, func() { readDump(t, "dump", text) })
	}
	if few, many := allocations(1), allocations(9); many > few+8 {
		t.Errorf("%v allocations for 1 MB of data, %v for 9 MB", few, many)
	}
}

func BenchmarkReadDump(b *testing.B) {
	for name, header := range map[string]string{"tool": "-- MySQL dump 10.13\n", "script": ""} {
		text := dumpWithData(header, 32)
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				_, err := schema.ReadDump("dump", bytes.NewReader(text))
				fixture.Must(b, err)
			}
		})
	}
}

func ExampleReadDump() {
	dump, _ := schema.ReadDump("shop.sql", strings.NewReader("USE shop;\nCREATE TABLE t (id int);\nINSERT INTO t VALUES (1);"))
	fmt.Println(dump.Statements)
	// Output: [{2 shop CREATE TABLE t (id int)}]
}
