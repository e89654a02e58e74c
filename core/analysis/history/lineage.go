package history

import (
	"cmp"
	"slices"
	"strings"

	"binlens/core/ddl"
	"binlens/core/index"
	"binlens/core/rows"
	"binlens/core/schema"
	"binlens/core/sqltext"
)

// lineage is one table of one server, under all of its names.
type lineage struct {
	server  int
	periods []schema.Period
	marks   []mark // in order
	// unique says that no two rows share the columns that identify them, and
	// whole that those are all the columns, for want of a key.
	unique, whole bool
}

// mark is a statement that changed a whole table.
type mark struct {
	*schema.Statement
	op     string
	period *schema.Period // that it begins; nil if it removes all rows
}

func (m *mark) wipes() bool { return m.period == nil }

// lineagesOf returns every table that had a name, with its periods cut to its server's events.
func lineagesOf(log *index.Log, name sqltext.TableName) (all []*lineage) {
	for server, s := range log.Servers {
		history := log.Catalog.Schema(server)
		if history == nil {
			history = schema.Build(nil, nil)
		}
		first, end := log.Files[s.First].FirstSeq, log.Events
		if s.End < len(log.Files) && log.Files[s.End].FirstSeq > first {
			end = log.Files[s.End].FirstSeq
		}
		truncates := truncatesOf(log, server)
		for _, periods := range history.Lineages(name) {
			for i := range periods {
				p := &periods[i]
				p.From, p.To, p.Name = max(p.From, first), min(p.To, end), loggedName(log, p.Name)
			}
			l := &lineage{server: server, periods: periods}
			l.findMarks(truncates)
			all = append(all, l)
		}
	}
	return all
}

// loggedName spells a name as table maps do, which differs where a server ignores case.
func loggedName(log *index.Log, name sqltext.TableName) sqltext.TableName {
	spelt := name
	for i := range log.Tables {
		logged := nameOf(&log.Tables[i])
		if logged == name {
			return name
		} else if sameName(logged, name) {
			spelt = logged
		}
	}
	return spelt
}

func nameOf(t *index.Table) sqltext.TableName { return sqltext.TableName{DB: t.DB, Name: t.Name} }

func sameName(a, b sqltext.TableName) bool {
	return strings.EqualFold(a.Name, b.Name) && strings.EqualFold(a.DB, b.DB)
}

type truncate struct {
	*schema.Statement
	table sqltext.TableName
}

func truncatesOf(log *index.Log, server int) (found []truncate) {
	if server >= len(log.Catalog.Statements) {
		return nil
	}
	for i := range log.Catalog.Statements[server] {
		s := &log.Catalog.Statements[server][i]
		if sql := []byte(s.SQL); sqltext.Classify(sql) == sqltext.Truncate {
			for _, name := range sqltext.Tables(sql, s.DB) {
				found = append(found, truncate{s, loggedName(log, name)})
			}
		}
	}
	return found
}

func (l *lineage) findMarks(truncates []truncate) {
	for i := 1; i < len(l.periods); i++ {
		switch p := &l.periods[i]; {
		case p.Changes != nil || p.Unreadable:
			l.marks = append(l.marks, mark{p.Begin, "alter", p})
		case p.Name != l.periods[i-1].Name && (len(l.marks) == 0 || l.marks[len(l.marks)-1].Statement != p.Begin):
			l.marks = append(l.marks, mark{p.Begin, "rename", p})
		}
	}
	for _, t := range truncates {
		if i := l.periodAt(t.Seq); i >= 0 && l.periods[i].Name == t.table {
			l.marks = append(l.marks, mark{t.Statement, "truncate", nil})
		}
	}
	if end := l.periods[len(l.periods)-1].End; end != nil && !end.Gap {
		l.marks = append(l.marks, mark{end, "drop", nil})
	}
	slices.SortStableFunc(l.marks, func(a, b mark) int { return cmp.Compare(a.Seq, b.Seq) })
}

func (l *lineage) periodAt(seq int64) int {
	i, _ := slices.BinarySearchFunc(l.periods, seq+1, func(p schema.Period, end int64) int { return cmp.Compare(p.To, end) })
	if i == len(l.periods) || seq < l.periods[i].From {
		return -1
	}
	return i
}

// tableIn returns the table as last logged in a period, or nil if it has no rows there.
func tableIn(log *index.Log, p *schema.Period) *rows.Table {
	i := slices.IndexFunc(log.Tables, func(t index.Table) bool { return nameOf(&t) == p.Name })
	if i < 0 || p.From >= p.To {
		return nil
	}
	var table *rows.Table
	latest := int64(-1)
	for _, shape := range log.Tables[i].Shapes {
		if at := min(shape.Last, p.To-1); at >= p.From && at >= shape.First && at > latest {
			if t, err := log.Definition(shape, at); err == nil {
				table, latest = t, at
			}
		}
	}
	return table
}

// nameAfter returns what a column is called after some changes, or "" if they drop it.
func nameAfter(c *ddl.Changes, name string) string {
	if slices.ContainsFunc(c.DropColumns, func(t ddl.Target) bool { return strings.EqualFold(t.Name, name) }) {
		return ""
	}
	for _, r := range renames(c) {
		if strings.EqualFold(r.From, name) {
			return r.To
		}
	}
	return name
}

// nameBefore returns what a column was called before some changes, or "" if they add it.
func nameBefore(c *ddl.Changes, name string) string {
	for _, r := range renames(c) {
		if strings.EqualFold(r.To, name) {
			return r.From
		}
	}
	return name
}

// renames lists the columns that changes rename, redefine or add. An added one comes from "".
func renames(c *ddl.Changes) []ddl.Rename {
	all := slices.Clone(c.RenameColumns)
	for _, column := range c.Columns {
		if column.Old != "" || !column.Conditional {
			all = append(all, ddl.Rename{From: column.Old, To: column.Name})
		}
	}
	return all
}

// converts reports whether changes may give a column other stored values.
func converts(c *ddl.Changes, name string) bool {
	return c.ConvertTo != "" || slices.ContainsFunc(c.Columns, func(column ddl.ColumnChange) bool { return strings.EqualFold(column.Old, name) })
}

// reorders reports whether changes may move a column to another position.
func reorders(c *ddl.Changes) bool {
	return len(c.DropColumns) > 0 || slices.ContainsFunc(c.Columns, func(column ddl.ColumnChange) bool { return column.Moves() })
}
