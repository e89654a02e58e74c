package rows

import (
	"strconv"

	"binlens/core/charset"
	"binlens/core/event"
	"binlens/core/value"
	"binlens/core/wire"
)

// MaxColumns is the most columns that a table map may have. Servers stop at 4096.
const MaxColumns = 8192

// Logged type numbers that stand for another value.Type.
const (
	loggedNewDate           = 14
	loggedCompressedBlob    = 140
	loggedCompressedVarchar = 141
	loggedTinyBlob          = 249
	loggedMediumBlob        = 250
	loggedLongBlob          = 251
	loggedVarString         = 253
)

// ParseTableMap reads a Table_map event. The table keeps no view of data. A trace
// gets the fields that event.Describe lumps together as event.FieldColumns.
// A column of unknown type is no error here, only when rows are read.
func ParseTableMap(f *event.Format, data []byte, tr *wire.Trace) (*Table, error) {
	var head event.TableMapEvent
	if err := head.Parse(f, data, nil); err != nil {
		return nil, err
	}
	t := &Table{
		DB: identifier(head.DB), Name: identifier(head.Name), Flags: head.Flags,
		MariaDB: f.MariaDB, serverVersion: f.Version,
	}
	c := wire.NewCursor(data, head.ColumnsOffset, tr)
	if t.readColumns(&c, data, tr); c.Err() != nil {
		return nil, c.Err()
	}
	if err := t.readOptional(data, c.Pos(), tr); err != nil {
		t.Note = "The table map's optional metadata is left out: " + err.Error() + "."
	}
	t.compile()
	return t, nil
}

func identifier(name []byte) string {
	var buf [64]byte
	return string(charset.UTF8MB4.AppendDisplay(buf[:0], name))
}

func (t *Table) readColumns(c *wire.Cursor, data []byte, tr *wire.Trace) {
	count := c.Packed("Column count")
	if count == 0 || count > MaxColumns {
		c.Fail("Column count", "is not from 1 to "+strconv.Itoa(MaxColumns))
		return
	}
	t.Columns = make([]value.Column, min(int(count), c.Left()))
	c.Begin("Column types")
	for i := range t.Columns {
		t.Columns[i].Type = value.Type(c.U8(t.label(c, i)))
		showType(c, t.Columns[i].Type)
	}
	c.End()
	size := c.Packed("Metadata length")
	c.Begin("Column metadata")
	if block := within(c, data, "Column metadata", size, tr); c.Err() == nil {
		if t.readMetadata(&block); block.Err() != nil {
			c.Fail("Column metadata", "is too short for the column types")
		}
	}
	c.End()
	nullable := c.Bytes("Nullable columns", bitmapSize(len(t.Columns)))
	for i := range min(len(t.Columns), 8*len(nullable)) {
		t.Columns[i].Nullable = hasBit(nullable, i)
	}
	t.showColumns(c, func(col *value.Column) bool { return col.Nullable })
}

// readMetadata stops at an unknown type, after which nothing can be placed.
func (t *Table) readMetadata(c *wire.Cursor) {
	for i := range t.Columns {
		col, start := &t.Columns[i], c.Pos()
		if !readColumnMetadata(c, col, t.label(c, i)) {
			return
		}
		col.FractionKnown = !t.MariaDB || !col.Type.IsOldTemporal()
		if c.Tracing() && c.Pos() > start {
			c.Show(col.TypeName())
		}
	}
}

func readColumnMetadata(c *wire.Cursor, col *value.Column, field string) (known bool) {
	switch col.Type {
	case loggedNewDate:
		col.Type = value.TypeDate
	case value.TypeFloat, value.TypeDouble:
		c.U8(field) // the size, which the type gives
	case value.TypeTime2, value.TypeDatetime2, value.TypeTimestamp2:
		col.Scale = int(c.U8(field))
	case value.TypeDecimal:
		meta := int(c.U16(field))
		col.Precision, col.Scale = meta&0xff, meta>>8
	case value.TypeBit:
		meta := int(c.U16(field))
		col.Length = meta>>8*8 + meta&0xff
	case value.TypeVarchar:
		col.Length = int(c.U16(field))
	case loggedCompressedVarchar: // its length counts the header byte
		col.Type, col.Compressed, col.Length = value.TypeVarchar, true, int(c.U16(field))-1
	case value.TypeChar, value.TypeEnum, value.TypeSet, loggedVarString:
		// The real type, with two more bits of the length folded in inverted.
		meta := int(c.U16(field))
		col.Type, col.Length = value.Type(meta|0x30), meta>>8|(^meta&0x30)<<4
		if col.Type == loggedVarString {
			col.Type = value.TypeChar
		}
	case loggedCompressedBlob, loggedTinyBlob, loggedMediumBlob, loggedLongBlob:
		col.Type, col.Compressed = value.TypeBlob, col.Type == loggedCompressedBlob
		fallthrough
	case value.TypeBlob, value.TypeJSON, value.TypeGeometry, value.TypeVector:
		col.Length = int(c.U8(field))
	case value.TypeTypedArray:
		col.Length = 4
		c.Bytes(field, elementMetadataSize(value.Type(c.U8(field))))
	default:
		return col.Type <= value.TypeYear
	}
	return true
}

// elementMetadataSize is for the elements of a typed array.
func elementMetadataSize(element value.Type) int {
	switch element {
	case value.TypeVarchar:
		return 3
	case value.TypeDecimal:
		return 2
	case value.TypeTime2, value.TypeDatetime2, value.TypeTimestamp2:
		return 1
	}
	return 0
}

// within moves c past a block, and returns a cursor that reads just that block.
func within(c *wire.Cursor, data []byte, field string, size uint64, tr *wire.Trace) wire.Cursor {
	start := c.Pos()
	if size > uint64(c.Left()) {
		c.Fail(field, "is cut short")
	} else if c.Err() == nil {
		*c = wire.NewCursor(data, start+int(size), tr)
	}
	return wire.NewCursor(data[:c.Pos()], start, tr)
}

func bitmapSize(bits int) int { return (bits + 7) / 8 }

func hasBit(bitmap []byte, i int) bool { return bitmap[i>>3]&(1<<(i&7)) != 0 }
