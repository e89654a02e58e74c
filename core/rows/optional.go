package rows

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"binlens/core/charset"
	"binlens/core/value"
	"binlens/core/value/geometry"
	"binlens/core/wire"
)

// The kinds of optional metadata. Each is logged as kind, length and content.
const (
	signedness = 1 + iota
	defaultCharset
	columnCharsets
	columnNames
	setLabels
	enumLabels
	geometryKinds
	primaryKey
	primaryKeyWithPrefixes
	labelDefaultCharset
	labelColumnCharsets
	visibility
	vectorDimensions
)

var optionalNames = [...]string{
	signedness: "Signedness", defaultCharset: "Default character set", columnCharsets: "Column character sets",
	columnNames: "Column names", setLabels: "SET labels", enumLabels: "ENUM labels", geometryKinds: "Geometry types",
	primaryKey: "Primary key", primaryKeyWithPrefixes: "Primary key with prefixes",
	labelDefaultCharset: "ENUM and SET default character set", labelColumnCharsets: "ENUM and SET character sets",
	visibility: "Column visibility", vectorDimensions: "Vector dimensions",
}

// readOptional adds the metadata from offset start on. If any of it does not fit
// the columns, none of it is trusted and t stays as it was.
func (t *Table) readOptional(data []byte, start int, tr *wire.Trace) error {
	if start == len(data) {
		return nil
	}
	described := *t
	described.Columns = slices.Clone(t.Columns)
	var seen [256]bool
	for c := wire.NewCursor(data, start, tr); c.Left() > 0; {
		kind, name := data[c.Pos()], "Unknown metadata"
		if kind > 0 && int(kind) < len(optionalNames) {
			name = optionalNames[kind]
		}
		c.Begin(name)
		c.U8("Kind")
		block := within(&c, data, name, c.Packed("Length"), tr)
		if seen[kind] {
			block.Fail(name, "is repeated")
		}
		seen[kind] = true
		if described.readBlock(&block, kind); block.Left() > 0 {
			block.Fail(name, "is longer than its columns need")
		}
		c.End()
		if err := cmp.Or(c.Err(), block.Err()); err != nil {
			return err
		}
	}
	for i := range described.Columns {
		decodeLabels(&described.Columns[i])
	}
	*t = described
	return nil
}

func (t *Table) readBlock(c *wire.Cursor, kind byte) {
	switch kind {
	case signedness:
		t.readSigns(c)
	case defaultCharset:
		t.readDefaultCharset(c, t.columnsWhere(t.hasCharset))
	case labelDefaultCharset:
		t.readDefaultCharset(c, t.columnsOf(value.TypeEnum, value.TypeSet))
	case columnCharsets:
		t.readCharsets(c, t.columnsWhere(t.hasCharset))
	case labelColumnCharsets:
		t.readCharsets(c, t.columnsOf(value.TypeEnum, value.TypeSet))
	case columnNames:
		for i := range t.Columns {
			t.Columns[i].Name = identifier(readString(c, t.label(c, i)))
		}
		t.NamesFrom, t.KeyKnown = FromTableMap, true // a key is logged whenever names are
	case setLabels:
		t.readLabels(c, value.TypeSet)
	case enumLabels:
		t.readLabels(c, value.TypeEnum)
	case geometryKinds:
		for _, i := range t.columnsOf(value.TypeGeometry) {
			t.Columns[i].Geometry = int(c.Packed(t.label(c, i)))
			c.Show(geometry.Kind(t.Columns[i].Geometry).String())
		}
	case vectorDimensions:
		for _, i := range t.columnsOf(value.TypeVector) {
			t.Columns[i].Dimensions = int(c.Packed(t.label(c, i)))
		}
	case primaryKey, primaryKeyWithPrefixes:
		t.readKey(c, kind == primaryKeyWithPrefixes)
	case visibility:
		visible := c.Bytes("Visible columns", bitmapSize(len(t.Columns)))
		for i := range min(len(t.Columns), 8*len(visible)) {
			t.Columns[i].Invisible = !hasTopBit(visible, i)
		}
		t.showColumns(c, func(col *value.Column) bool { return !col.Invisible })
	default:
		c.Bytes("Content", c.Left())
	}
}

func (t *Table) columnsWhere(wanted func(value.Type) bool) []int {
	found := make([]int, 0, len(t.Columns))
	for i := range t.Columns {
		if wanted(t.Columns[i].Type) {
			found = append(found, i)
		}
	}
	return found
}

func (t *Table) columnsOf(types ...value.Type) []int {
	return t.columnsWhere(func(typ value.Type) bool { return slices.Contains(types, typ) })
}

func (t *Table) hasCharset(typ value.Type) bool {
	return typ.IsString() || typ == value.TypeVector || typ == value.TypeGeometry && t.MariaDB
}

// readDefaultCharset reads the commonest collation, and then the exceptions to it.
func (t *Table) readDefaultCharset(c *wire.Cursor, columns []int) {
	common, collation := readCollation(c, "Default collation")
	for _, i := range columns {
		t.Columns[i].Charset, t.Columns[i].Collation = common, collation
	}
	for c.Left() > 0 {
		if n := readIndex(c, "Exception", len(columns)); c.Err() == nil {
			t.readCharsets(c, columns[n:n+1])
		}
	}
}

func (t *Table) readCharsets(c *wire.Cursor, columns []int) {
	for _, i := range columns {
		t.Columns[i].Charset, t.Columns[i].Collation = readCollation(c, t.label(c, i))
	}
}

func readCollation(c *wire.Cursor, field string) (*charset.Charset, string) {
	id := int(c.Packed(field))
	if c.Tracing() {
		c.Show(cmp.Or(charset.CollationName(id), "unknown collation") + " (" + strconv.Itoa(id) + ")")
	}
	return charset.ByCollationID(id), charset.CollationName(id)
}

func readIndex(c *wire.Cursor, field string, columns int) int {
	n := c.Packed(field)
	if n >= uint64(columns) {
		c.Fail(field, "is not one of the columns")
	}
	return int(n)
}

func readString(c *wire.Cursor, field string) []byte {
	return c.Text(field, int(c.Packed("Length")))
}

// readLabels leaves the labels in their column's character set, for decodeLabels.
func (t *Table) readLabels(c *wire.Cursor, typ value.Type) {
	for _, i := range t.columnsOf(typ) {
		c.Begin(t.label(c, i))
		for n := c.Packed("Label count"); n > 0 && c.Err() == nil; n-- {
			t.Columns[i].Labels = append(t.Columns[i].Labels, string(readString(c, "Label")))
		}
		c.End()
	}
}

// decodeLabels turns a column's labels into UTF-8, or drops them if it cannot.
func decodeLabels(col *value.Column) {
	var text []byte
	for i, label := range col.Labels {
		ok := col.Charset != nil
		if ok {
			text, ok = col.Charset.AppendUTF8(text[:0], []byte(label))
		}
		if !ok {
			col.Labels = nil
			return
		}
		col.Labels[i] = string(text)
	}
}

func (t *Table) readKey(c *wire.Cursor, withPrefixes bool) {
	for c.Left() > 0 {
		i := readIndex(c, "Key column", len(t.Columns))
		if c.Tracing() {
			c.Show(t.ColumnName(i))
		}
		if withPrefixes {
			if prefix := c.Packed("Prefix length"); c.Err() == nil {
				t.Columns[i].KeyPrefix = int(min(prefix, math.MaxUint16))
			}
		}
		t.Key = append(t.Key, i)
	}
	t.KeyKnown, t.HasIndex = true, len(t.Key) > 0
}
