package event

import (
	"strconv"

	"binlens/core/wire"
)

// Bits of RowsEvent.Flags.
const (
	RowsStatementEnd        = 1 << iota // the last rows event of its statement
	RowsNoForeignKeyChecks              // foreign_key_checks was off
	RowsRelaxedUniqueChecks             // unique_checks was off
	RowsComplete                        // every column is logged
	RowsSQLForeignKeys                  // MySQL 9.6: cascaded changes are logged too
)

// NoPartition is the partition of rows for which none is logged.
const NoPartition = -1

const (
	tableIDSize = 6

	// Early 5.1 logs have a 4-byte table id, and so this post-header length.
	shortPostHeader  = 6
	shortTableIDSize = 4

	extraNDB       = 0
	extraPartition = 1
)

// RowsEvent holds changed rows of one table.
type RowsEvent struct {
	Op      Op
	TableID uint64
	Flags   uint16
	Columns int

	// Before and After are bitmaps of the columns in each image. They are nil
	// for the side that Op lacks.
	Before, After []byte

	Partial    bool   // after images may hold JSON changes in place of values
	Rows       []byte // still deflated in a compressed type
	RowsOffset int

	// MySQL 8 logs the partition of the rows, and that which an update took them from.
	Partition, SourcePartition int
}

// Parse decodes a rows event of any type. A trace stops before the rows.
func (e *RowsEvent) Parse(f *Format, data []byte, tr *wire.Trace) error {
	var c wire.Cursor
	c.Reset(data, HeaderSize, tr)
	t := typeOf(data)
	e.Op, e.Partial = t.Op(), t == PartialUpdateRows
	e.TableID = tableID(c.Number("Table id", f.tableIDSize(t)))
	e.Flags = c.U16("Rows flags")
	if c.Tracing() {
		c.Show(flagsText(uint64(e.Flags), rowsFlagNames.of(f)))
	}
	e.Partition, e.SourcePartition = NoPartition, NoPartition
	if t.Uncompressed() >= WriteRows {
		// The length counts its own two bytes.
		if size := int(c.U16("Extra data length")) - 2; size != 0 {
			e.readExtra(&c, size)
		}
	}
	columns := c.Packed("Column count")
	if columns > uint64(c.Left())*8 {
		c.Fail("Column bitmap", "is cut short")
		columns = 0
	}
	e.Columns = int(columns)
	e.readBitmaps(&c, t)
	e.RowsOffset = c.Pos()
	e.Rows = data[e.RowsOffset:]
	return c.Err()
}

// Whole reports whether each image has every column.
func (e *RowsEvent) Whole() bool {
	last, missing := e.Columns/8, byte(0)
	for i, b := range e.Before {
		missing |= ^b & columnMask(i == last, e.Columns)
	}
	for i, b := range e.After {
		missing |= ^b & columnMask(i == last, e.Columns)
	}
	return missing == 0
}

// columnMask has the bits of a bitmap's byte that stand for columns. Servers may set the others, or not.
func columnMask(isLast bool, columns int) byte {
	if isLast {
		return 1<<(columns&7) - 1
	}
	return 0xff
}

func (f *Format) tableIDSize(t Type) int {
	if f.PostHeader[t] == shortPostHeader {
		return shortTableIDSize
	}
	return tableIDSize
}

// tableID decodes an id of either size.
func tableID(b []byte) uint64 {
	id := uint64(le.Uint32(b))
	if len(b) == tableIDSize {
		id |= uint64(b[4])<<32 | uint64(b[5])<<40
	}
	return id
}

func (e *RowsEvent) readExtra(c *wire.Cursor, size int) {
	if size < 0 || size > c.Left() {
		c.Reject("Extra data length", 2, "does not fit the event")
		return
	}
	end := c.Pos() + size
	c.Begin("Extra data")
	for c.Pos() < end {
		switch readEnum(c, "Kind", 1, "NDB partition") {
		case extraNDB:
			size := int(c.U8("Length")) - 2 // counts itself and the format
			c.U8("NDB format")
			c.Bytes("NDB data", size)
		case extraPartition:
			e.Partition = int(c.U16("Partition"))
			if e.Op == Update {
				e.SourcePartition = int(c.U16("Source partition"))
			}
		default:
			c.Bytes("Unknown data", end-c.Pos())
		}
	}
	c.End()
	if c.Pos() > end {
		c.Fail("Extra data", "runs past its length")
	}
}

func (e *RowsEvent) readBitmaps(c *wire.Cursor, t Type) {
	size := (e.Columns + 7) / 8
	e.Before, e.After = nil, nil
	if e.Op != Insert {
		e.Before = c.Bytes("Columns in before image", size)
		if c.Tracing() {
			c.Show(bitmapText(e.Before, e.Columns))
		}
	}
	if t == UpdateRowsV0 {
		e.After = e.Before
	} else if e.Op != Delete {
		e.After = c.Bytes("Columns in after image", size)
		if c.Tracing() {
			c.Show(bitmapText(e.After, e.Columns))
		}
	}
}

// bitmapText lists the set bits as column numbers, such as "@1-@3, @7".
func bitmapText(bitmap []byte, columns int) string {
	has := func(i int) bool { return 0 <= i && i < columns && bitmap[i/8]>>(i%8)&1 != 0 }
	var text []byte
	for i := range columns {
		switch {
		case !has(i) || has(i-1) && has(i+1):
			continue
		case has(i - 1):
			text = append(text, '-')
		case len(text) > 0:
			text = append(text, ", "...)
		}
		text = strconv.AppendInt(append(text, '@'), int64(i+1), 10)
	}
	if len(text) == 0 {
		return "none"
	}
	return string(text)
}

// TableID returns the id that a Table_map event gives its table, and the
// offset just past the post-header.
func TableID(f *Format, data []byte) (id uint64, rest int, ok bool) {
	size := f.tableIDSize(TableMap)
	rest = HeaderSize + size + 2
	if len(data) < rest {
		return 0, 0, false
	}
	return tableID(data[HeaderSize : HeaderSize+size]), rest, true
}

// TableMapEvent is the start of a Table_map event, up to its columns.
type TableMapEvent struct {
	TableID       uint64
	Flags         uint16
	DB, Name      []byte
	ColumnsOffset int // where the column count is
}

// Parse decodes the event as far as the table's name.
func (e *TableMapEvent) Parse(f *Format, data []byte, tr *wire.Trace) error {
	c := wire.NewCursor(data, HeaderSize, tr)
	e.TableID = c.Uint("Table id", f.tableIDSize(TableMap))
	e.Flags = uint16(readFlags(&c, "Table flags", 2, tableMapFlagNames.of(f)))
	e.DB = c.Text("Database", readNameLength(&c, f, "Database length"))
	c.U8("Terminator")
	e.Name = c.Text("Table", readNameLength(&c, f, "Table length"))
	c.U8("Terminator")
	e.ColumnsOffset = c.Pos()
	return c.Err()
}

// readNameLength reads one byte, or the packed integer that MySQL 8 writes.
func readNameLength(c *wire.Cursor, f *Format, field string) int {
	if f.MariaDB || f.Version < 80000 {
		return int(c.U8(field))
	}
	return int(c.Packed(field))
}
