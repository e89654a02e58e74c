package tabledef

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"binlens/core/ddl"
)

// The names that servers give to the columns they add.
const (
	RowStartName   = "row_start"
	RowEndName     = "row_end"
	HashPrefix     = "DB_ROW_HASH_"
	FunctionPrefix = "!hidden!"
	rowIDName      = "my_row_id"
)

// Server is the one that logged a table.
type Server struct {
	MariaDB bool
	Version int
}

// omitsFunctionColumns is the version from which MySQL does not log the columns behind functional indexes.
const omitsFunctionColumns = 80018

// maxOptional limits the columns that are tried both in and out of a layout.
const maxOptional = 6

// Settled reports whether Layouts covers every list that the columns can make.
func (t *Table) Settled() bool { return t.count(isFloating) <= 1 && t.count(isOptional) <= maxOptional }

func isFloating(c *Column) bool { return c.Floating }
func isOptional(c *Column) bool { return c.Optional }

func (t *Table) count(match func(*Column) bool) int {
	n := 0
	for _, col := range t.Columns {
		if match(col) {
			n++
		}
	}
	return n
}

// Layouts yields each list of count columns that a server could log for a
// settled table, with the columns that it adds by itself. There is more than
// one only when the definition is partly unknown.
func (t *Table) Layouts(count int, server Server) iter.Seq[[]*Column] {
	return func(yield func([]*Column) bool) {
		for absent := range 1 << min(t.count(isOptional), maxOptional) {
			declared := t.without(absent)
			added, ok := t.added(count-len(declared), server)
			if ok && !orders(append(declared, added...), yield) {
				return
			}
		}
	}
}

// without returns the columns less some optional ones, chosen by a bit for each.
func (t *Table) without(absent int) []*Column {
	cols := make([]*Column, 0, len(t.Columns))
	for _, col := range t.Columns {
		if !col.Optional || absent&1 == 0 {
			cols = append(cols, col)
		}
		if col.Optional {
			absent >>= 1
		}
	}
	return cols
}

// orders tries the floating column, if there is one, in every place.
func orders(cols []*Column, yield func([]*Column) bool) bool {
	i := slices.IndexFunc(cols, isFloating)
	if i < 0 {
		return yield(cols)
	}
	rest := slices.Concat(cols[:i], cols[i+1:])
	for at := range cols {
		if !yield(slices.Concat(rest[:at], cols[i:i+1], rest[at:])) {
			return false
		}
	}
	return true
}

// implicitPeriod reports whether name is a system-versioning column that the table does not declare.
func (t *Table) implicitPeriod(name string) bool {
	return t.Versioned && (sameName(name, RowStartName) || sameName(name, RowEndName)) &&
		!slices.ContainsFunc(t.Columns, func(c *Column) bool { return c.RowEnd })
}

// added returns the n columns that a server logs beside the declared ones, if n can be right.
func (t *Table) added(n int, server Server) ([]*Column, bool) {
	if !server.MariaDB {
		if n == 0 || server.Version >= omitsFunctionColumns {
			return nil, n == 0
		}
		// It stays where it was as columns are added, so only a single one can be found again.
		col := hidden(FunctionPrefix+"1", ddl.Type{})
		col.Floating = true
		return []*Column{col}, n == 1 && t.keyExpressions() == 1 && t.count(isFloating) == 0
	}
	var cols []*Column
	if t.implicitPeriod(RowEndName) {
		period := ddl.Column{Type: ddl.Type{Family: ddl.Timestamp, Scale: 6}, Null: ddl.NotNull, Invisible: true}
		start, end := period, period
		start.Name, start.RowStart, end.Name, end.RowEnd = RowStartName, true, RowEndName, true
		cols = []*Column{{Column: start}, {Column: end}}
	}
	hashes := n - len(cols)
	// A definition that was worked backwards can lack a key that had a hash.
	unlisted := t.MoreKeys || t.count(isOptional) > 0
	if hashes < t.countHashed(always) || hashes > t.countHashed(perhaps) && !unlisted {
		return nil, false
	}
	for i := range hashes {
		cols = append(cols, hidden(HashPrefix+strconv.Itoa(i+1), ddl.Type{Family: ddl.Integer, Size: 8, Unsigned: true}))
	}
	return cols, true
}

func hidden(name string, t ddl.Type) *Column {
	return &Column{Column: ddl.Column{Name: name, Type: t, Generated: true, Invisible: true}, Hidden: true}
}

// keyExpressions counts the key parts that MySQL backs with a hidden column.
func (t *Table) keyExpressions() int {
	n := 0
	for _, key := range t.Keys {
		for _, part := range key.Parts {
			if part.Column == "" {
				n++
			}
		}
	}
	return n
}

// likelihood says whether MariaDB enforces a unique key through a hidden hash column.
type likelihood uint8

const (
	never likelihood = iota
	perhaps
	always
)

func (t *Table) countHashed(atLeast likelihood) int {
	n := 0
	for _, key := range t.Keys {
		if t.hashing(key) >= atLeast {
			n++
		}
	}
	return n
}

// The longest keys in bytes that engines index directly, and more than any other type takes in a key.
const (
	innoDBKeyLimit = 3072
	myISAMKeyLimit = 1000
	maxScalarBytes = 32
)

func (t *Table) hashing(key ddl.Key) likelihood {
	if !key.Unique || key.Name == ddl.PrimaryName {
		return never
	}
	limit, size := innoDBKeyLimit, 0
	if strings.EqualFold(t.Engine, "MyISAM") {
		limit = myISAMKeyLimit
	}
	for _, part := range key.Parts {
		if i := t.index(part.Column); i >= 0 {
			if t.Columns[i].Type.Family == ddl.Text && part.Prefix == 0 {
				return always
			}
			size += t.Columns[i].maxKeyBytes(part.Prefix)
		}
	}
	if size > limit || key.Hash && !strings.EqualFold(t.Engine, "MEMORY") {
		return perhaps
	}
	return never
}

func (c *Column) maxKeyBytes(prefix int) int {
	if c.Type.Family == ddl.Unknown {
		return innoDBKeyLimit + 1
	}
	if !c.Type.Family.HasCharset() {
		return maxScalarBytes
	}
	characters, width := c.Type.Length, 4
	if prefix > 0 {
		characters = prefix
	}
	if c.Encoding != nil {
		width = c.Encoding.MaxBytes
	}
	return characters * width
}

// WithRowID returns the table as MySQL makes it under sql_generate_invisible_primary_key,
// or nil if it has a primary key already.
func (t *Table) WithRowID() *Table {
	id := ddl.Column{Name: rowIDName, Type: ddl.Type{Family: ddl.Integer, Size: 8, Unsigned: true}, AutoIncrement: true, Invisible: true}
	with, err := t.Alter(&ddl.Changes{
		Columns: []ddl.ColumnChange{{Column: id, First: true}},
		Keys:    []ddl.Key{{Name: ddl.PrimaryName, Unique: true, Parts: []ddl.KeyPart{{Column: rowIDName}}}},
	}, Env{})
	if err != nil {
		return nil
	}
	return with
}

// UniqueKeys returns the positions in a layout of the columns of each unique key, best first.
// The keys of a system-versioned table include the end time, as they do on the server.
func (t *Table) UniqueKeys(layout []*Column) [][]int {
	logged := Table{Columns: layout}
	rowEnd := slices.IndexFunc(layout, func(c *Column) bool { return c.RowEnd })
	var keys [][]int
	for _, key := range t.Keys {
		if !key.Unique || key.Overlaps {
			continue
		}
		positions := make([]int, len(key.Parts))
		for i, part := range key.Parts {
			positions[i] = logged.index(part.Column)
		}
		if rowEnd >= 0 && !slices.Contains(positions, rowEnd) {
			positions = append(positions, rowEnd)
		}
		if !slices.Contains(positions, -1) {
			keys = append(keys, positions)
		}
	}
	return keys
}

// ListsAllKeys reports whether UniqueKeys leaves none out.
func (t *Table) ListsAllKeys() bool {
	return !t.MoreKeys && !slices.ContainsFunc(t.Keys, func(k ddl.Key) bool { return k.Overlaps })
}

// HasIndex reports whether some index can find a given row.
func (t *Table) HasIndex() bool {
	return slices.ContainsFunc(t.Keys, func(k ddl.Key) bool { return !k.Search })
}
