package workload

import (
	"fmt"
	"slices"
	"strings"

	"binlens/internal/dbtest"
)

const fewestColumns, mostColumns = 4, 14 // that statements write, in one table

// Alter returns DDL that changes one table's definition or name and keeps its rows.
func (g *Generator) Alter() string {
	t := pick(g, g.tables...)
	name, spare := t.quoted(), dbtest.Quote(g.name("t"))
	switch other := pick(g, g.tables...); {
	case g.oneIn(12):
		t.name = g.name("t")
		return fmt.Sprintf(pick(g, "RENAME TABLE %s TO %s", "ALTER TABLE %s RENAME TO %s"), name, t.quoted())
	case g.oneIn(12) && other != t:
		t.name, other.name = other.name, t.name
		return fmt.Sprintf("RENAME TABLE %[1]s TO %[3]s, %[2]s TO %[1]s, %[3]s TO %[2]s", name, t.quoted(), spare)
	case g.oneIn(12) && !slices.ContainsFunc(t.columns, hasLatin1Labels):
		return "ALTER TABLE " + name + " CONVERT TO CHARACTER SET utf8mb4"
	case g.oneIn(8):
		return "ALTER TABLE " + name + pick(g, " DEFAULT CHARSET=latin2", " CHARACTER SET utf8mb4", " ENGINE=InnoDB", " ADD INDEX (id)")
	case g.oneIn(12) && !g.server.MariaDB && g.server.Version >= 80013 && t.key != autoIncrementKey:
		return "ALTER TABLE " + name + " ADD INDEX ((id + 1))" // on a hidden column
	}
	return "ALTER TABLE " + name + " " + strings.Join(g.clauses(t), ", ")
}

// clauses changes a different column in each clause, and places columns only
// after id, whose name and place no clause changes.
func (g *Generator) clauses(t *table) []string {
	columns := t.writable(AnyLane)
	var clauses []string
	for _, i := range g.Perm(len(columns))[:1+g.IntN(3)] {
		clauses = append(clauses, g.clause(t, columns[i]))
	}
	return clauses
}

func (g *Generator) clause(t *table, c *column) string {
	old, place := dbtest.Quote(c.name), pick(g, "", " FIRST", " AFTER id")
	switch choice, count := g.IntN(6), len(t.writable(AnyLane)); {
	case choice < 2 && count < mostColumns:
		added := g.newColumn(true)
		t.columns = append(t.columns, added)
		return pick(g, "ADD ", "ADD COLUMN ") + added.definition() + place
	case choice < 4 && count > fewestColumns:
		t.columns = slices.DeleteFunc(t.columns, func(other *column) bool { return other == c })
		return pick(g, "DROP ", "DROP COLUMN ") + old
	case choice == 4:
		if next := c.kind(); convertible(next) {
			c.dataType = next
		}
		return "MODIFY " + c.definition() + place
	}
	c.name = g.name("c")
	if g.server.Version >= 80000 && g.oneIn(2) {
		return "RENAME COLUMN " + old + " TO " + dbtest.Quote(c.name)
	}
	return "CHANGE " + old + " " + c.definition() + place
}

// convertible is false for families whose values the server refuses to convert
// to another member, whatever the sql_mode.
func convertible(t dataType) bool {
	family, _, _ := strings.Cut(t.sql, "(")
	return !slices.Contains([]string{"POINT", "LINESTRING", "POLYGON", "GEOMETRY", "GEOMETRYCOLLECTION", "VECTOR"}, family)
}

// hasLatin1Labels finds the columns that CONVERT TO garbles: servers change
// the labels' character set but keep their bytes.
func hasLatin1Labels(c *column) bool { return strings.HasSuffix(c.sql, "') CHARACTER SET latin1") }
