package workload

import (
	"fmt"
	"slices"

	"binlens/internal/dbtest"
)

// Lane is one half of every table's rows, or of its columns. Changes confined
// to different lanes do not conflict.
type Lane int

// Every row and column is in LaneA or LaneB. AnyLane stands for both.
const (
	AnyLane Lane = iota
	LaneA
	LaneB
)

func (l Lane) has(other Lane) bool { return l == AnyLane || l == other }

// Scope confines changes. The zero value allows all.
type Scope struct {
	Rows Lane
	// Columns, when set, allows only updates of those columns, in tables that
	// have a key and no automatic timestamp. Keys stay as they are.
	Columns Lane
}

// Change is one INSERT, UPDATE or DELETE.
type Change struct {
	SQL string

	op            string
	table         *table
	before, after []int // the ids of its rows, in the order that it visits them
}

// Change returns a random change to a few rows of one table.
func (g *Generator) Change(scope Scope) Change {
	if scope.Columns != AnyLane {
		if change, ok := g.updateColumns(scope); ok {
			return change
		}
		return Change{SQL: "DO 0"}
	}
	t := pick(g, g.tables...)
	ids := g.chooseRows(t, scope)
	switch choice := g.IntN(10); {
	case len(ids) == 0 || choice < 3:
		return g.insert(t, scope)
	case choice < 4:
		return g.delete(t, ids)
	case choice < 5 || t.count(ids) > len(ids):
		return g.moveKey(t, ids[0])
	}
	return g.update(t, ids, AnyLane)
}

func (g *Generator) updateColumns(scope Scope) (Change, bool) {
	for _, i := range g.Perm(len(g.tables)) {
		t := g.tables[i]
		ids := g.chooseRows(t, scope)
		stamped := slices.ContainsFunc(t.columns, func(c *column) bool { return c.role == timestamp })
		if len(ids) > 0 && t.key != noKey && !stamped && len(t.writable(scope.Columns)) > 0 {
			return g.update(t, ids, scope.Columns), true
		}
	}
	return Change{}, false
}

// chooseRows returns a few distinct ids in ascending order.
func (g *Generator) chooseRows(t *table, scope Scope) []int {
	var ids []int
	for _, i := range g.Perm(len(t.rows)) {
		if scope.Rows.has(t.rows[i].lane) {
			ids = append(ids, t.rows[i].id)
		}
	}
	ids = ids[:min(len(ids), 1+g.IntN(4))]
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (t *table) count(ids []int) (n int) {
	for _, r := range t.rows {
		if slices.Contains(ids, r.id) {
			n++
		}
	}
	return n
}

func (t *table) find(id int) int {
	return slices.IndexFunc(t.rows, func(r row) bool { return r.id == id })
}

func (t *table) writable(lane Lane) []*column {
	return t.columnsWhere(func(c *column) bool { return c.role == data && lane.has(c.lane) })
}

// newID starts at 0, which is special to AUTO_INCREMENT.
func (g *Generator) newID(t *table) int {
	if t.key == autoIncrementKey && !t.hadZero {
		t.hadZero = true
		return 0
	}
	g.ids++
	return g.ids
}

func (g *Generator) value(c *column) string {
	if c.nullable && g.oneIn(7) {
		return "NULL"
	}
	return c.value()
}

func (g *Generator) insert(t *table, scope Scope) Change {
	columns := t.writable(AnyLane)
	change := Change{op: "insert", table: t}
	var tuples []string
	for range 1 + g.IntN(3) {
		r := row{g.newID(t), scope.Rows}
		if r.lane == AnyLane {
			r.lane = pick(g, LaneA, LaneB)
		}
		tuple := fmt.Sprintf("(%d, %s)", r.id, list(len(columns), func(i int) string { return g.value(columns[i]) }))
		for again := true; again; again = t.key == noKey && g.oneIn(3) {
			t.rows, change.after, tuples = append(t.rows, r), append(change.after, r.id), append(tuples, tuple)
		}
	}
	change.SQL = fmt.Sprintf("INSERT INTO %s (id, %s) VALUES %s", t.quoted(),
		list(len(columns), func(i int) string { return dbtest.Quote(columns[i].name) }),
		list(len(tuples), func(i int) string { return tuples[i] }))
	return change
}

func (g *Generator) update(t *table, ids []int, lane Lane) Change {
	sql := fmt.Sprintf("UPDATE %s SET %s WHERE %s ORDER BY id", t.quoted(), g.assignments(t, lane), idIn(ids))
	return Change{sql, "update", t, ids, ids}
}

// moveKey gives one row a new id. That is also how one of several duplicates is updated.
func (g *Generator) moveKey(t *table, id int) Change {
	moved := g.newID(t)
	t.rows[t.find(id)].id = moved
	sql := fmt.Sprintf("UPDATE %s SET id = %d, %s WHERE id = %d LIMIT 1", t.quoted(), moved, g.assignments(t, AnyLane), id)
	return Change{sql, "update", t, []int{id}, []int{moved}}
}

func (g *Generator) assignments(t *table, lane Lane) string {
	columns := t.writable(lane)
	order := g.Perm(len(columns))
	return list(min(len(columns), 1+g.IntN(4)), func(i int) string {
		c := columns[order[i]]
		name := dbtest.Quote(c.name)
		if c.sql == jsonType && !g.oneIn(3) {
			return name + " = " + g.jsonEdit(name)
		}
		return name + " = " + g.value(c)
	})
}

func (g *Generator) delete(t *table, ids []int) Change {
	if t.count(ids) > len(ids) {
		ids = ids[:1] // one of several duplicates
	}
	for _, id := range ids {
		i := t.find(id)
		t.rows = slices.Delete(t.rows, i, i+1)
	}
	sql := fmt.Sprintf("DELETE FROM %s WHERE %s ORDER BY id LIMIT %d", t.quoted(), idIn(ids), len(ids))
	return Change{sql, "delete", t, ids, nil}
}

func idIn(ids []int) string {
	return "id IN (" + list(len(ids), func(i int) string { return fmt.Sprint(ids[i]) }) + ")"
}
