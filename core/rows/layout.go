package rows

import (
	"fmt"

	"binlens/core/decimal"
	"binlens/core/value"
	"binlens/core/value/temporal"
)

// layout is a table reduced to what it takes to step over its row images.
type layout struct {
	columns []step // one for each column
	runs    []step // for an image with every column and no NULL: fixed widths merged
	err     error  // why no row can be read

	jsonColumns int
	compressed  bool
}

// step is a number of fixed bytes, and then a value behind a length prefix
// unless prefix is 0.
type step struct {
	fixed  int32
	prefix uint8
	// The column's bit in the NULL bitmap of a whole image. A run has no mask.
	nullMask uint8
	nullByte uint16
}

func (t *Table) compile() {
	l := layout{columns: make([]step, len(t.Columns))}
	var run step
	for i := range t.Columns {
		c := &t.Columns[i]
		c.Prepare(t.serverVersion)
		fixed, prefix, ok := widths(c)
		if !ok {
			l.err = fmt.Errorf("column %d has a type whose width is unknown: %s", i+1, c.TypeName())
		} else if c.Type.IsOldTemporal() && !c.FractionKnown && l.err == nil {
			l.err = ErrNeedsDefinition
		}
		l.columns[i] = step{fixed: int32(fixed), prefix: uint8(prefix), nullMask: 1 << (i % 8), nullByte: uint16(i / 8)}
		run.fixed, run.prefix = run.fixed+int32(fixed), uint8(prefix)
		if prefix > 0 || i == len(t.Columns)-1 {
			l.runs, run = append(l.runs, run), step{}
		}
		if c.Type == value.TypeJSON {
			l.jsonColumns++
		}
		l.compressed = l.compressed || c.Compressed
	}
	t.layout = l
}

// widths returns the size of a column's values, or that of their length prefix.
func widths(c *value.Column) (fixed, prefix int, ok bool) {
	switch c.Type {
	case value.TypeNull:
		return 0, 0, true
	case value.TypeTiny, value.TypeYear:
		return 1, 0, true
	case value.TypeShort:
		return 2, 0, true
	case value.TypeInt24:
		return 3, 0, true
	case value.TypeLong, value.TypeFloat:
		return 4, 0, true
	case value.TypeLongLong, value.TypeDouble:
		return 8, 0, true
	case value.TypeDecimal:
		fixed = decimal.Size(c.Precision, c.Scale)
		return fixed, 0, fixed > 0
	case value.TypeBit:
		return (c.Length + 7) / 8, 0, c.Length >= 1 && c.Length <= 64
	case value.TypeEnum, value.TypeSet:
		return c.Length, 0, c.Length >= 1 && c.Length <= 8
	case value.TypeVarchar, value.TypeChar:
		if c.Length > 255 || c.Length == 255 && c.Compressed { // which adds a header byte
			return 0, 2, true
		}
		return 0, 1, true
	}
	if c.Type.IsLarge() {
		return 0, c.Length, c.Length >= 1 && c.Length <= 4
	}
	fixed = temporalWidth(c.Type, c.Scale)
	return fixed, 0, fixed > 0
}

func temporalWidth(t value.Type, digits int) int {
	if digits < 0 || digits > temporal.MaxDigits {
		return 0
	}
	switch t {
	case value.TypeDate:
		return temporal.DateSize
	case value.TypeTime2:
		return temporal.TimeSize(digits)
	case value.TypeDatetime2:
		return temporal.DatetimeSize(digits)
	case value.TypeTimestamp2, value.TypeTimestamp:
		return temporal.TimestampSize(digits)
	case value.TypeTime:
		return temporal.OldTimeSize(digits)
	case value.TypeDatetime:
		return temporal.OldDatetimeSize(digits)
	}
	return 0
}
