package schema_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"binlens/core/charset"
	"binlens/core/ddl"
	"binlens/core/rows"
	"binlens/core/schema"
	"binlens/core/schema/tabledef"
	"binlens/core/value"
	"binlens/internal/dbtest"
	"binlens/internal/fixture"
)

var (
	seed   = flag.Uint64("seed", 1, "seed of the random DDL")
	tables = flag.Int("tables", 8, "tables of random DDL for each server")
)

// truth is what a server says of a table after one statement.
type truth struct {
	sql, create string
	columns     []string // as describeColumn gives them
	unique      []string // as describeKey gives them, sorted
}

func describeColumn(name string, unsigned bool, cs *charset.Charset, generated, invisible, auto, onUpdate bool) string {
	text := name
	if cs != nil && cs != charset.Binary {
		text += " " + cs.Name
	}
	for i, on := range []bool{unsigned, generated, invisible, auto, onUpdate} {
		if on {
			text += []string{" unsigned", " generated", " invisible", " auto_increment", " on update"}[i]
		}
	}
	return text
}

func describeKey(names []string) string {
	return strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == "row_end" }), "+")
}

// observe asks the server about a table, and tells the maker its names.
func observe(db *dbtest.DB, m *ddlMaker, table, sql string) truth {
	where := " WHERE table_schema = 'd' AND table_name = '" + table + "' ORDER BY "
	out := truth{sql: sql, create: db.Rows("SHOW CREATE TABLE " + table)[0][1]}
	m.columns, m.keys = nil, nil
	for _, r := range db.Rows("SELECT column_name, column_type, character_set_name, extra FROM information_schema.columns" + where + "ordinal_position") {
		has := func(word string) bool { return strings.Contains(r[3], word) }
		m.columns = append(m.columns, r[0])
		out.columns = append(out.columns, describeColumn(r[0], strings.Contains(r[1], "unsigned"), charset.ByName(r[2]),
			has(" GENERATED"), has("INVISIBLE"), has("auto_increment"), has("on update")))
	}
	parts := map[string][]string{}
	for _, r := range db.Rows("SELECT index_name, column_name, non_unique FROM information_schema.statistics" + where + "index_name, seq_in_index") {
		if m.keys = append(m.keys, r[0]); r[2] == "0" {
			parts[r[0]] = append(parts[r[0]], r[1])
		}
	}
	for _, names := range parts {
		out.unique = append(out.unique, describeKey(names))
	}
	slices.Sort(out.unique)
	return out
}

// declared leaves out the columns that information_schema does.
func declared(t *rows.Table) []value.Column {
	return slices.DeleteFunc(slices.Clone(t.Columns), func(c value.Column) bool { return c.Hidden || c.RowStart || c.RowEnd })
}

func resolvedTruth(t *rows.Table) (out truth) {
	for _, c := range declared(t) {
		out.columns = append(out.columns, describeColumn(c.Name, c.Sign == value.Unsigned && c.Type.IsNumber(), c.Charset,
			c.Generated, c.Invisible, c.AutoIncrement, c.OnUpdate))
	}
	for _, key := range t.UniqueKeys {
		var names []string
		for _, i := range key {
			names = append(names, t.Columns[i].Name)
		}
		out.unique = append(out.unique, describeKey(names))
	}
	slices.Sort(out.unique)
	return out
}

// evolve runs random DDL on a new table, logging one insert after each statement that the server accepts.
func evolve(db *dbtest.DB, m *ddlMaker, table string) (steps []truth) {
	for next := m.create; len(steps) < 12; {
		sql := next(table)
		if db.Server.Exec(sql) != nil {
			continue
		}
		next, steps = m.alter, append(steps, observe(db, m, table, sql))
		db.Exec("INSERT IGNORE " + table + " VALUES ()")
		if db.Server.Exec("TRUNCATE "+table) != nil { // refused under system versioning
			db.Exec("SET sql_log_bin = 0", "DELETE FROM "+table, "DELETE HISTORY FROM "+table, "SET sql_log_bin = 1")
		}
	}
	return steps
}

func TestRandomDDLAgainstServers(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		db := dbtest.Start(t, in)
		db.Exec("CREATE DATABASE d CHARSET cp1251", "USE d")
		if in.MariaDB {
			db.Exec("SET system_versioning_alter_history = KEEP, check_constraint_checks = OFF")
		}
		m := &ddlMaker{Rand: rand.New(rand.NewPCG(*seed, 0)), mariaDB: in.MariaDB}
		steps := make([][]truth, *tables)
		for i := range steps {
			db.Exec(fmt.Sprint("SET explicit_defaults_for_timestamp = ", i%2))
			steps[i] = evolve(db, m, fmt.Sprint("t", i))
		}
		log := readLogs(t, db.FlushLogs()...)
		history := schema.Build(log.statements, nil)
		named, total := 0, 0
		for i, want := range steps {
			changes := slices.DeleteFunc(slices.Clone(log.changes), func(c change) bool { return c.table.Name != fmt.Sprint("t", i) })
			if len(changes) != len(want) {
				t.Fatalf("t%d has %d rows events for %d statements", i, len(changes), len(want))
			}
			checkFollowed(t, history, changes, want)
			checkReverts(t, want, in.MariaDB)
			named, total = named+checkDumps(t, log.statements, changes, want), total+len(want)*len(want)
		}
		if t.Logf("a dump from any moment named %d of %d versions", named, total); named < total/3 {
			t.Error("too few versions are named")
		}
	})
}

func checkFollowed(t *testing.T, history *schema.History, changes []change, want []truth) {
	for i, c := range changes {
		table, _, _ := history.Resolve(c.table, c.seq)
		got := resolvedTruth(table)
		if !slices.Equal(got.columns, want[i].columns) || !slices.Equal(got.unique, want[i].unique) || !table.KeyKnown {
			t.Errorf("%s\n%s\n%s\n got %q %q\nwant %q %q", want[max(0, i-1)].create, want[i].sql, table.Note,
				got.columns, got.unique, want[i].columns, want[i].unique)
			return
		}
	}
}

// checkReverts works back from each definition. A true one must never be refuted, or a false one could win.
func checkReverts(t *testing.T, steps []truth, mariaDB bool) {
	env := tabledef.Env{MariaDB: mariaDB, Charset: charset.ByName("cp1251")}
	parse := func(sql string) ddl.Statement {
		s, err := ddl.Parse(sql, ddl.Context{MariaDB: mariaDB})
		fixture.Must(t, err)
		return s
	}
	var defs []*tabledef.Table
	for at, step := range steps {
		def, err := tabledef.Create(parse(step.create).(*ddl.CreateTable), nil, env)
		fixture.Must(t, err)
		defs = append(defs, def)
		for i := at; i > 0 && err == nil; i-- {
			def, err = def.Revert(&parse(steps[i].sql).(*ddl.AlterTable).Changes, env)
			if errors.Is(err, tabledef.ErrNotResult) || err == nil && !def.MayBe(defs[i-1]) {
				t.Errorf("%s\n%s\n%s\nworked back to step %d: %v", steps[i-1].create, between(steps, i-1, at-1), step.create, i-1, err)
				return
			}
		}
	}
}

// checkDumps hides the CREATE, and offers each SHOW CREATE TABLE in turn instead.
// What that gives may be incomplete, but never wrong. It returns how many versions got names.
func checkDumps(t *testing.T, statements []schema.Statement, changes []change, want []truth) (named int) {
	statements = slices.DeleteFunc(slices.Clone(statements), func(s schema.Statement) bool {
		return s.Seq < changes[0].seq || s.Seq > changes[len(changes)-1].seq
	})
	for at, dumped := range want {
		history := schema.Build(statements, []*schema.Dump{readDump(t, "pasted", []byte(dumped.create))})
		for i, c := range changes {
			table, _, _ := history.Resolve(c.table, c.seq)
			if table.NamesFrom == rows.NoNames {
				if i >= at && strings.Contains(table.Note, "not agree") {
					t.Errorf("dump from step %d is refused at step %d: %s\n%s\n%s", at, i, table.Note, dumped.create, between(want, at, i))
					return named
				}
				continue
			}
			if named++; !consistent(table, want[i]) {
				got := resolvedTruth(table)
				t.Errorf("dump from step %d misdescribes step %d\n%s\n%s\n got %q %q\nwant %q %q", at, i, dumped.create,
					between(want, at, i), got.columns, got.unique, want[i].columns, want[i].unique)
				return named
			}
		}
	}
	return named
}

func between(steps []truth, a, b int) (sql string) {
	for _, step := range steps[min(a, b)+1 : min(len(steps), max(a, b)+2)] {
		sql += step.sql + "\n"
	}
	return sql
}

func consistent(table *rows.Table, want truth) bool {
	sameColumn := func(c value.Column, truth string) bool {
		words := truth + " "
		return strings.HasPrefix(words, c.Name+" ") &&
			(c.Sign == value.SignUnknown || !c.Type.IsNumber() || (c.Sign == value.Unsigned) == strings.Contains(words, " unsigned ")) &&
			(c.Charset == nil || c.Charset == charset.Binary || strings.Contains(words, " "+c.Charset.Name+" "))
	}
	return slices.EqualFunc(declared(table), want.columns, sameColumn) &&
		!slices.ContainsFunc(resolvedTruth(table).unique, func(key string) bool { return !slices.Contains(want.unique, key) })
}
