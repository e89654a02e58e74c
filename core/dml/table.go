// Package dml writes the INSERT, UPDATE and DELETE statements that take a row
// from one image to another, for replay and undo scripts.
package dml

import (
	"errors"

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
	// Doubtful says that a value may turn out to have no SQL.
	Doubtful bool

	columns []string // quoted
	stamped []int    // see MayStamp
	dialect value.Dialect
	insert  string // up to the values of a whole row
}

// Prepare returns the text for a table, or ErrNoNames.
func Prepare(t *rows.Table) (*Table, error) {
	if t.NamesFrom == rows.NoNames {
		return nil, ErrNoNames
	}
	p := &Table{Table: t, Stored: rowkey.Stored(t)}
	p.Quoted = string(sqltext.AppendIdent(append(sqltext.AppendIdent(nil, t.DB), '.'), t.Name))
	p.Identity, p.Unique = rowkey.Of(t)
	if t.MariaDB {
		p.dialect = value.MariaDB
	}
	for i := range t.Columns {
		c := &t.Columns[i]
		p.Doubtful = p.Doubtful || c.Compressed || c.Type == value.TypeJSON || c.Type.IsInteger() && c.Sign == value.SignUnknown ||
			c.Type == value.TypeChar && c.Charset == nil
		p.columns = append(p.columns, string(sqltext.AppendIdent(nil, c.Name)))
	}
	for _, i := range p.Stored {
		if MayStamp(&t.Columns[i]) {
			p.stamped = append(p.stamped, i)
		}
	}
	p.insert = string(p.appendInsertInto(nil, p.Stored))
	return p, nil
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

// Tables prepares each table once. The zero value is ready for use.
type Tables struct {
	last  *Table
	known map[*rows.Table]*Table
}

// maxTables bounds what a long walk over ever new definitions keeps.
const maxTables = 1 << 14

// Get is Prepare, remembered.
func (c *Tables) Get(t *rows.Table) (*Table, error) {
	if c.last != nil && c.last.Table == t {
		return c.last, nil
	}
	p := c.known[t]
	if p == nil {
		var err error
		if p, err = Prepare(t); err != nil {
			return nil, err
		}
		if c.known == nil || len(c.known) == maxTables {
			c.known = map[*rows.Table]*Table{}
		}
		c.known[t] = p
	}
	c.last = p
	return p, nil
}
