// Package rows reads table maps, and counts and walks the row images of rows events.
package rows

import (
	"errors"
	"slices"

	"binlens/core/value"
)

// Origin says where a table's column names come from.
type Origin uint8

// The origins.
const (
	NoNames Origin = iota
	FromTableMap
	FromLog
	FromDump
)

// String returns the origin in a few words.
func (o Origin) String() string {
	return [...]string{"none", "table map", "DDL in the log", "schema dump"}[o]
}

// ErrNeedsDefinition is why the rows of a table whose NeedsDefinition is true
// cannot be read.
var ErrNeedsDefinition = errors.New("the table has TIME, DATETIME or TIMESTAMP columns in MariaDB's old format, " +
	"whose width is not logged: add its CREATE TABLE")

// Table is a table as one table map describes it, with what a definition adds.
// It does not change once it is shared, and is then safe for concurrent use.
type Table struct {
	DB, Name string
	Flags    uint16
	MariaDB  bool
	Columns  []value.Column

	// Key lists the columns of the primary key, or of the first NOT NULL unique
	// key. A table whose key is known and nil has none.
	Key        []int
	KeyKnown   bool
	UniqueKeys [][]int
	HasIndex   bool

	NamesFrom Origin
	Note      string // which source the names come from, or why there is no definition
	Versioned bool
	Engine    string
	// Triggers and Cascades are what else a change to the table sets off.
	Triggers []Trigger
	Cascades []Cascade

	serverVersion int
	layout        layout
}

// WithColumns returns a copy of t with other descriptions of the same columns.
// The caller may set the copy's other fields before sharing it.
func (t *Table) WithColumns(columns []value.Column) *Table {
	changed := *t
	changed.Columns = slices.Clone(columns)
	changed.compile()
	return &changed
}

// NeedsDefinition reports whether the widths of some columns are unknown until a
// definition gives their fractional digits.
func (t *Table) NeedsDefinition() bool { return errors.Is(t.layout.err, ErrNeedsDefinition) }

// ServerVersion returns the version of the server that logged the table, such as 80402.
func (t *Table) ServerVersion() int { return t.serverVersion }
