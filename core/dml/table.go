// Package dml writes the INSERT, UPDATE and DELETE statements that take a row
// from one image to another, for replay and undo scripts.
package dml

import (
	"errors"

	"binlens/core/decode"
	"binlens/core/rowkey"
	"binlens/core/rows"
	"binlens/core/sqltext"
	"binlens/core/value"
)

// ErrNoNames is why a table has no statements until its definition is known.
var ErrNoNames = errors.New("its column names are unknown")

// Table is the text that every statement on a table repeats.
type Table struct {
	*rows.Table
	Quoted string     // `db`.`name`
	Stored rowkey.Key // the columns that statements assign
	// Identity finds a row. Unless Unique, it is all of Stored.
	Identity rowkey.Key
	Unique   bool

	columns  []string // quoted
	stamped  []int    // see MayStamp
	doubtful []int    // see value.Column.MayLackSQL
	dialect  value.Dialect
	insert   string // up to the values of a whole row
}

// TableOf returns the text for the table of an event, or ErrNoNames.
func TableOf(e *decode.Event) (*Table, error) {
	if e.Table.NamesFrom == rows.NoNames {
		return nil, ErrNoNames
	}
	return decode.Derived[Table](e), nil
}

// Derive prepares the text for a table that has names.
func (t *Table) Derive(named *rows.Table) {
	*t = Table{Table: named, Stored: rowkey.Stored(named), columns: make([]string, len(named.Columns))}
	t.Quoted = string(sqltext.AppendIdent(append(sqltext.AppendIdent(nil, t.DB), '.'), t.Name))
	t.Identity, t.Unique = rowkey.Of(named)
	if t.MariaDB {
		t.dialect = value.MariaDB
	}
	for i := range t.Columns {
		if t.Columns[i].MayLackSQL() {
			t.doubtful = append(t.doubtful, i)
		}
		t.columns[i] = string(sqltext.AppendIdent(nil, t.Columns[i].Name))
	}
	for _, i := range t.Stored {
		if MayStamp(&t.Columns[i]) {
			t.stamped = append(t.stamped, i)
		}
	}
	t.insert = string(t.appendInsertInto(nil, t.Stored))
}

// Doubtful reports whether a sound value may turn out to have no SQL.
func (t *Table) Doubtful() bool { return len(t.doubtful) > 0 }

// Doubts reports whether a row may hold such a value.
func (t *Table) Doubts(row *rows.Row) bool {
	for _, i := range t.doubtful {
		if row.Before != nil && row.Before[i].MayLackSQL() || row.After != nil && row.After[i].MayLackSQL() {
			return true
		}
	}
	return false
}

func (t *Table) appendInsertInto(dst []byte, columns []int) []byte {
	dst = append(append(append(dst, "INSERT INTO "...), t.Quoted...), " ("...)
	for n, i := range columns {
		dst = append(appendSeparator(dst, n, ", "), t.columns[i]...)
	}
	return append(dst, ") "...)
}

func appendSeparator(dst []byte, itemsBefore int, separator string) []byte {
	if itemsBefore == 0 {
		return dst
	}
	return append(dst, separator...)
}

// MayStamp reports whether the server may set a column to the current time
// whenever its row changes. Only a definition rules that out.
func MayStamp(c *value.Column) bool {
	switch c.Type {
	case value.TypeTimestamp2, value.TypeDatetime2, value.TypeTimestamp, value.TypeDatetime:
		return c.OnUpdate || c.Declared == ""
	}
	return false
}
