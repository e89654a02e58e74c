// Package tabledef models one table's definition, and does to it what a server
// does for CREATE and ALTER TABLE. It can also work an ALTER backwards, as far
// as the statement tells what was there before.
//
// Tables and columns are immutable, so successive versions share their columns.
package tabledef

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"binlens/core/charset"
	"binlens/core/ddl"
)

// The limits of a definition. Servers allow no more.
const (
	MaxColumns = 4096
	MaxKeys    = 512
)

// Table is a definition.
type Table struct {
	Columns   []*Column
	Keys      []ddl.Key        // named, with the best for finding a row first
	MoreKeys  bool             // there may be keys that are not listed
	Charset   *charset.Charset // the default for columns; nil when unknown
	Collation string           // likewise; "" also for the default of the character set
	Engine    string           // "" when unknown
	Versioned bool
}

// Column is a column with its table's defaults applied. What is not known of
// it is zero: a type of family ddl.Unknown, ddl.NullUnstated, a nil Encoding.
type Column struct {
	ddl.Column
	Encoding *charset.Charset
	Hidden   bool // serves an index, and cannot be selected
	Floating bool // its place among the columns is unknown
	Optional bool // it may not be there at all
}

// Env is what the server knew when it ran a statement.
type Env struct {
	MariaDB          bool
	Charset          *charset.Charset // of the database; nil when unknown
	Collation        string           // of the database, as in Table
	LegacyTimestamps bool             // explicit_defaults_for_timestamp is off
	// Client and Connection are the session's character sets, or nil to take quoted text as it reads.
	Client, Connection *charset.Charset
}

// Create returns the table that s makes. Source is the table that its query reads, if that is known.
func Create(s *ddl.CreateTable, source *Table, env Env) (*Table, error) {
	changes := s.Changes
	if s.Select != nil {
		selected, err := selectedColumns(s.Select, source)
		if err != nil {
			return nil, err
		}
		changes.Columns = joinSelected(changes.Columns, selected)
	}
	return (&Table{Charset: env.Charset, Collation: env.Collation}).Alter(&changes, env)
}

// unknownCharset is a name that no character set has, so that no default applies.
const unknownCharset = "?"

func selectedColumns(query *ddl.Select, source *Table) ([]ddl.ColumnChange, error) {
	if query.Items == nil || source == nil && slices.Contains(query.Items, ddl.SelectItem{}) {
		return nil, errors.New("its columns come from a query")
	}
	var out []ddl.ColumnChange
	for _, item := range query.Items {
		switch {
		case len(out) > MaxColumns:
			return nil, errTooLarge()
		case item.Name == "":
			for _, col := range source.Columns {
				if !col.Invisible {
					out = append(out, copied(col, col.Name))
				}
			}
		case source != nil && source.index(item.Source) >= 0:
			out = append(out, copied(source.Columns[source.index(item.Source)], item.Name))
		default:
			out = append(out, copied(&Column{}, item.Name))
		}
	}
	return out, nil
}

// copied returns what CREATE TABLE ... SELECT keeps of a column.
func copied(from *Column, name string) ddl.ColumnChange {
	col := ddl.Column{Name: name, Type: from.Type, Null: from.Null, HasDefault: true, OnUpdate: from.OnUpdate, Charset: unknownCharset}
	if from.Encoding != nil {
		col.Charset, col.Collation = from.Encoding.Name, from.Collation
	}
	return ddl.ColumnChange{Column: col}
}

// joinSelected puts the declared columns first, except those that the query also gives.
func joinSelected(declared, selected []ddl.ColumnChange) []ddl.ColumnChange {
	var out []ddl.ColumnChange
	for _, d := range declared {
		if i := slices.IndexFunc(selected, func(s ddl.ColumnChange) bool { return sameName(s.Name, d.Name) }); i >= 0 {
			selected[i] = d
		} else {
			out = append(out, d)
		}
	}
	return append(out, selected...)
}

func errTooLarge() error {
	return fmt.Errorf("it has more than %d columns or %d keys", MaxColumns, MaxKeys)
}

// sameName compares the names of columns or keys, which ignore case.
func sameName(a, b string) bool { return strings.EqualFold(a, b) }

// index returns the position of a column, or -1.
func (t *Table) index(name string) int {
	return slices.IndexFunc(t.Columns, func(c *Column) bool { return sameName(c.Name, name) })
}

// edit replaces column i with a copy, and returns the copy.
func (t *Table) edit(i int) *Column {
	col := *t.Columns[i]
	t.Columns[i] = &col
	return &col
}

// checkNames fails if two columns have one name.
func (t *Table) checkNames() error {
	seen := make(map[string]bool, len(t.Columns))
	for _, col := range t.Columns {
		name := strings.ToLower(col.Name)
		if seen[name] {
			return fmt.Errorf("there would be two columns named %s", col.Name)
		}
		seen[name] = true
	}
	return nil
}

// Equal reports whether two definitions say the same.
func (t *Table) Equal(u *Table) bool {
	return t.MoreKeys == u.MoreKeys && t.Charset == u.Charset && t.Engine == u.Engine && t.Versioned == u.Versioned &&
		slices.EqualFunc(t.Columns, u.Columns, (*Column).equal) && slices.EqualFunc(t.Keys, u.Keys, sameKey)
}

func (c *Column) equal(d *Column) bool {
	return c == d || c.Name == d.Name && c.Type.StoresLike(&d.Type) && c.Type.Size == d.Type.Size &&
		slices.Equal(c.Type.Labels, d.Type.Labels) &&
		c.Null == d.Null && c.Encoding == d.Encoding && c.flags() == d.flags() && c.Type.PaddedWidth() == d.Type.PaddedWidth()
}

func (c *Column) flags() [9]bool {
	return [...]bool{c.OnUpdate, c.AutoIncrement, c.Generated, c.Invisible, c.RowStart, c.RowEnd, c.Type.JSON, c.Floating, c.Optional}
}

// MayBe reports whether the columns of t, which can be partly unknown, could be those of u.
func (t *Table) MayBe(u *Table) bool {
	next := 0
	for _, col := range t.Columns {
		i := u.index(col.Name)
		switch {
		case i < 0 && col.Optional:
		case i < 0 || !col.mayBe(u.Columns[i]) || i < next && !col.Floating:
			return false
		case !col.Floating:
			next = i
		}
	}
	return !slices.ContainsFunc(u.Columns, func(c *Column) bool { return t.index(c.Name) < 0 })
}

func (c *Column) mayBe(d *Column) bool {
	return (c.Type.Family == ddl.Unknown || d.Type.Family == ddl.Unknown || c.Type.StoresLike(&d.Type)) &&
		(c.Encoding == nil || d.Encoding == nil || c.Encoding == d.Encoding)
}

// Nullable reports whether the column may allow NULL.
func (c *Column) Nullable() bool { return c.Null != ddl.NotNull }

// Unknowns counts the columns whose type is unknown.
func (t *Table) Unknowns() int {
	return t.count(func(c *Column) bool { return c.Type.Family == ddl.Unknown })
}
