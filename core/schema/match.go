package schema

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"binlens/core/ddl"
	"binlens/core/rows"
	"binlens/core/schema/tabledef"
	"binlens/core/value"
)

// errAmbiguous means that definitions which all fit a table map name its columns differently.
var errAmbiguous = errors.New("the order of the columns cannot be told")

// match is a table map with a definition applied.
type match struct {
	columns             []value.Column
	unique              [][]int
	allKeys             bool // unique lists every unique key
	hasIndex, versioned bool
	engine              string
}

// matchAny returns what the definitions that agree with a table map have in common.
func matchAny(defs []*tabledef.Table, t *rows.Table) (*match, error) {
	var common *match
	var mismatch error
	for _, def := range defs {
		if !def.Settled() {
			return nil, errAmbiguous
		}
		for layout := range def.Layouts(len(t.Columns), tabledef.Server{MariaDB: t.MariaDB, Version: t.ServerVersion()}) {
			if err := disagreement(layout, t); err != nil {
				mismatch = cmp.Or(mismatch, err)
			} else if m := newMatch(def, layout, t); common == nil {
				common = m
			} else if !common.meet(m) {
				return nil, errAmbiguous
			}
		}
	}
	if common == nil {
		return nil, cmp.Or(mismatch, countMismatch(len(defs[0].Columns), len(t.Columns)))
	}
	return common, nil
}

func countMismatch(declared, logged int) error {
	if declared == logged {
		return errors.New("it implies versioning or hash columns that are not logged")
	}
	return fmt.Errorf("it has %d columns, and %d are logged", declared, logged)
}

func newMatch(def *tabledef.Table, layout []*tabledef.Column, t *rows.Table) *match {
	m := &match{
		columns: slices.Clone(t.Columns), unique: def.UniqueKeys(layout), allKeys: def.ListsAllKeys(),
		hasIndex: def.HasIndex(), versioned: def.Versioned, engine: def.Engine,
	}
	for i, col := range layout {
		describe(&m.columns[i], col)
		complete(&m.columns[i], &col.Type)
		if col.Type.Family.HasCharset() && !slices.Contains(t.Key, i) { // the table map has the prefixes of its own key
			m.columns[i].KeyPrefix = def.KeyPrefix(col.Name)
		}
	}
	return m
}

// describe adds what a definition says of a column, where the table map is silent.
func describe(col *value.Column, def *tabledef.Column) {
	col.Name = cmp.Or(col.Name, def.Name)
	if col.Type != value.TypeJSON {
		col.Charset, col.Collation = cmp.Or(col.Charset, def.Encoding), cmp.Or(col.Collation, def.Collation)
	}
	if col.Labels == nil {
		col.Labels = def.Labels()
	}
	col.Sign = cmp.Or(col.Sign, sign(&def.Type))
	col.Declared = def.Type.Declared(col.Charset)
	col.Hidden, col.Invisible = def.Hidden, col.Invisible || def.Invisible
	col.Generated, col.AutoIncrement, col.OnUpdate = def.Generated, def.AutoIncrement, def.OnUpdate
	col.Stored, col.RowStart, col.RowEnd = def.Stored, def.RowStart, def.RowEnd
}

// maxFloatDecimals is the most that servers allow.
const maxFloatDecimals = 30

// complete adds what decides how a column's bytes are read.
func complete(col *value.Column, t *ddl.Type) {
	if t.Family != ddl.Unknown && col.Type.IsOldTemporal() {
		col.Scale, col.FractionKnown = t.Scale, true
	}
	col.Display.Width, col.Display.ShortYear = t.PaddedWidth(), t.IsShortYear()
	if t.Family == ddl.Float && t.Length > 0 {
		col.Display.Fixed, col.Display.Decimals = true, min(t.Scale, maxFloatDecimals)
	}
	if t.Family == ddl.Vector {
		col.Dimensions = t.Length
	}
	if !col.Type.IsString() {
		return
	}
	switch {
	case t.Family == ddl.UUID:
		col.Logical = value.UUID
	case t.Family == ddl.Inet4:
		col.Logical = value.Inet4
	case t.Family == ddl.Inet6:
		col.Logical = value.Inet6
	case t.Family == ddl.Vector:
		col.Logical = value.Vector
	case t.JSON:
		col.Logical = value.JSONText
	}
}

// meet keeps only what m and other agree on. It reports false if that leaves a column without a name.
func (m *match) meet(other *match) bool {
	if !m.sameNames(other) {
		return false
	}
	for i := range m.columns {
		meetColumn(&m.columns[i], &other.columns[i])
	}
	m.allKeys = m.allKeys && other.allKeys && slices.EqualFunc(m.unique, other.unique, slices.Equal)
	m.unique = slices.DeleteFunc(m.unique, func(key []int) bool {
		return !slices.ContainsFunc(other.unique, func(k []int) bool { return slices.Equal(k, key) })
	})
	m.hasIndex, m.versioned = m.hasIndex && other.hasIndex, m.versioned && other.versioned
	keepIfSame(&m.engine, other.engine)
	return true
}

func (m *match) sameNames(other *match) bool {
	return slices.EqualFunc(m.columns, other.columns, func(a, b value.Column) bool { return a.Name == b.Name })
}

func meetColumn(a, b *value.Column) {
	keepIfSame(&a.Sign, b.Sign)
	keepIfSame(&a.Charset, b.Charset)
	keepIfSame(&a.Display, b.Display)
	keepIfSame(&a.KeyPrefix, b.KeyPrefix)
	keepIfSame(&a.Collation, b.Collation)
	keepIfSame(&a.Logical, b.Logical)
	keepIfSame(&a.Declared, b.Declared)
	a.FractionKnown = a.FractionKnown && b.FractionKnown && a.Scale == b.Scale
	if !slices.Equal(a.Labels, b.Labels) {
		a.Labels = nil
	}
	// These ask for care with a column, so one voice is enough.
	a.Generated, a.OnUpdate, a.AutoIncrement = a.Generated || b.Generated, a.OnUpdate || b.OnUpdate, a.AutoIncrement || b.AutoIncrement
}

// keepIfSame makes *a unknown unless b is the same.
func keepIfSame[T comparable](a *T, b T) {
	if *a != b {
		var unknown T
		*a = unknown
	}
}

// borrow fills in what the DDL left open, such as the default character set of a database made before the logs.
func (m *match) borrow(dumped *match) {
	if dumped == nil || !m.sameNames(dumped) {
		return
	}
	for i := range m.columns {
		col, other := &m.columns[i], &dumped.columns[i]
		if col.Charset == nil {
			col.Collation = cmp.Or(col.Collation, other.Collation)
		}
		col.Charset, col.Sign = cmp.Or(col.Charset, other.Charset), cmp.Or(col.Sign, other.Sign)
		if col.Labels == nil {
			col.Labels = other.Labels
		}
	}
}

// apply returns a copy of t with the match's columns and keys.
func (m *match) apply(t *rows.Table) *rows.Table {
	out := t.WithColumns(m.columns)
	out.Versioned, out.Engine = m.versioned, m.engine
	key := rowKey(m.unique, m.columns)
	if !t.KeyKnown {
		out.Key, out.KeyKnown = key, key != nil || m.allKeys
	}
	// Keys that the table map contradicts are out of date.
	if out.Key == nil || slices.ContainsFunc(m.unique, func(k []int) bool { return slices.Equal(k, out.Key) }) {
		out.UniqueKeys, out.HasIndex = m.unique, t.HasIndex || m.hasIndex
	} else {
		out.UniqueKeys = [][]int{out.Key}
	}
	return out
}

// rowKey returns the first unique key that has no nullable column.
func rowKey(unique [][]int, columns []value.Column) []int {
	for _, key := range unique {
		if !slices.ContainsFunc(key, func(i int) bool { return columns[i].Nullable }) {
			return key
		}
	}
	return nil
}
