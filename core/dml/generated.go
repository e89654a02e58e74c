package dml

import (
	"slices"

	"binlens/core/rows"
	"binlens/core/value"
)

// A table map does not say which columns are generated, and a server refuses to
// assign one. Without a definition, a script therefore asks the server first.

// Assigned names the columns of a table that a script assigns. It travels by gob.
type Assigned []string

// Add adds names that are not listed yet.
func (a *Assigned) Add(names ...string) {
	for _, name := range names {
		if !slices.Contains(*a, name) {
			*a = append(*a, name)
		}
	}
}

// HasAll reports whether nothing is left to add for a table.
func (a Assigned) HasAll(t *Table) bool {
	return len(a) >= len(t.Stored) && !slices.ContainsFunc(t.Stored, func(i int) bool { return !slices.Contains(a, t.Columns[i].Name) })
}

// AddInserted adds the columns of an INSERT of images with this bitmap.
func (a *Assigned) AddInserted(t *Table, logged []byte) {
	for _, i := range t.Stored {
		if rows.Logs(logged, i) {
			a.Add(t.Columns[i].Name)
		}
	}
}

// AddUpdated adds the columns that the UPDATE of a row names.
func (a *Assigned) AddUpdated(t *Table, before, after []value.Value) {
	for _, i := range t.Stored {
		if MayStamp(&t.Columns[i]) || after[i].State != value.NotLogged && !before[i].Equal(&after[i]) {
			a.Add(t.Columns[i].Name)
		}
	}
}

// AppendGenerated appends an expression for the first of the columns that is generated on the server, or NULL.
func (a Assigned) AppendGenerated(dst []byte, db, table string) []byte {
	dst = value.AppendSQLString(append(dst, "(SELECT MIN(COLUMN_NAME) FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = "...), []byte(db))
	dst = value.AppendSQLString(append(dst, " AND TABLE_NAME = "...), []byte(table))
	dst = append(dst, " AND (EXTRA LIKE '%VIRTUAL%' OR EXTRA LIKE '%STORED%') AND COLUMN_NAME IN ("...)
	for n, name := range slices.Sorted(slices.Values(a)) {
		dst = value.AppendSQLString(appendSeparator(dst, n, ", "), []byte(name))
	}
	return append(dst, "))"...)
}
