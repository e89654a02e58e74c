package filter

import (
	"fmt"
	"slices"
	"strings"

	"binlens/core/filter/term"
	"binlens/core/index"
	"binlens/core/rows"
	"binlens/core/sqltext"
)

// Table is one form that a table takes in the logs, with its definition applied.
type Table struct {
	*rows.Table
	Partial bool // some of its row images leave out columns
}

// Tables lists each distinct table map of the history, as at its first and its last use.
func Tables(log *index.Log) []Table {
	var tables []Table
	for _, t := range log.Tables {
		for _, shape := range t.Shapes {
			file := &log.Files[shape.File]
			logged, err := rows.ParseTableMap(file.Format, []byte(shape.Map), nil)
			if err != nil {
				continue // written in another format than the file's first
			}
			history := log.Catalog.Schema(file.Server)
			if history == nil {
				tables = append(tables, Table{logged, shape.Partial >= 0})
				continue
			}
			first, _, until := history.Resolve(logged, shape.First)
			if tables = append(tables, Table{first, shape.Partial >= 0}); shape.Last >= until {
				last, _, _ := history.Resolve(logged, shape.Last)
				tables = append(tables, Table{last, shape.Partial >= 0})
			}
		}
	}
	return tables
}

// Scope returns those of the tables that the filter names or, if that is none, all.
func (m *Matcher) Scope(tables []Table) []Table {
	named := slices.DeleteFunc(slices.Clone(tables), func(t Table) bool {
		return !slices.ContainsFunc(m.named.tables, func(test *tableTest) bool { return test.fits(t.DB, t.Name) })
	})
	if len(named) == 0 {
		return tables
	}
	return named
}

// MayBeUndecided reports whether the filter asks for something that these logs
// leave out, damage aside. Only a search tells how often.
func (m *Matcher) MayBeUndecided(log *index.Log) bool {
	incomplete := func(t Table) bool { return t.Partial || t.NamesFrom == rows.NoNames }
	return m.named.optional || len(m.named.columns) > 0 && slices.ContainsFunc(Tables(log), incomplete)
}

// Notes explains each table, column or value in the filter that is likely a
// slip, because nothing in the logs can match it.
func (m *Matcher) Notes(log *index.Log) (notes []string) {
	for _, t := range m.named.tables {
		notes = append(notes, t.note(log))
	}
	if len(m.named.columns) > 0 {
		tables := Tables(log)
		for _, t := range m.named.columns {
			notes = append(notes, t.note(tables))
		}
	}
	return slices.Compact(slices.DeleteFunc(notes, func(note string) bool { return note == "" }))
}

func (t *tableTest) note(log *index.Log) string {
	var names []sqltext.TableName
	for _, table := range log.Tables {
		names = append(names, sqltext.TableName{DB: table.DB, Name: table.Name})
	}
	for server := range log.Servers {
		if history := log.Catalog.Schema(server); history != nil {
			names = append(names, history.Tables()...)
		}
	}
	similar := ""
	for _, name := range names {
		if t.fits(name.DB, name.Name) {
			return ""
		}
		if t.name == nil && strings.EqualFold(name.DB, t.word.Text) {
			similar = term.Database(name.DB)
		} else if t.name != nil && strings.EqualFold(name.Name, t.name.Text) {
			similar = term.Table(name.DB, name.Name)
		}
	}
	if similar != "" {
		return fmt.Sprintf("No table map or definition in the logs names %s. Did you mean %s?", t.word.Text, similar)
	}
	if slices.ContainsFunc(log.Blocks, func(b index.Block) bool { return b.Writes > 0 }) {
		return "" // a statement may name it
	}
	return fmt.Sprintf("No table map or definition in the logs names %s.", t.word.Text)
}

func (t *columnTest) note(tables []Table) string {
	var found, unnamed bool
	for _, table := range tables {
		i, absent := t.find(table.Table)
		if i < 0 {
			unnamed = unnamed || absent == unknown
			continue
		}
		if found = true; t.tests == nil {
			return ""
		}
		if _, fits := t.tests(&table.Columns[i]); fits {
			return ""
		}
	}
	name := t.word.Text
	isKeyword := slices.ContainsFunc(Keywords(), func(k Keyword) bool { return strings.EqualFold(k.Name, name) })
	switch {
	case found:
		return fmt.Sprintf("No column %s has a type that can hold that value.", name)
	case isKeyword:
		return fmt.Sprintf("No table is known to have a column %s. The term is written with a colon, as %s:value.", name, strings.ToLower(name))
	case unnamed:
		return fmt.Sprintf("No table is known to have a column %s, but some column names are unknown. Add a schema, or write @1, @2 and so on.", name)
	}
	return fmt.Sprintf("No table with logged rows has a column %s.", name)
}
