package rows

import (
	"binlens/core/value"
	"binlens/core/wire"
)

// yearHasSignSince is a MySQL version known to give YEAR a bit in the sign
// bitmap, as MariaDB always does. The first releases of 8.0 gave it none.
const yearHasSignSince = 80029

// readSigns reads a bitmap with one bit for each numeric column. Where it can be
// read with YEAR and without, only the signs that both readings give are known.
func (t *Table) readSigns(c *wire.Cursor) {
	bitmap := c.Bytes("Unsigned columns", c.Left())
	signs := t.signsFrom(bitmap, true)
	var other []value.Sign
	if !t.MariaDB && t.serverVersion < yearHasSignSince {
		other = t.signsFrom(bitmap, false)
	}
	if signs == nil {
		signs = other
	}
	if signs == nil {
		c.Fail("Signedness", "does not fit the numeric columns")
	}
	for i, sign := range signs {
		if other == nil || other[i] == sign {
			t.Columns[i].Sign = sign
		}
	}
	t.showColumns(c, func(col *value.Column) bool { return col.Sign == value.Unsigned })
}

// signsFrom returns the sign of each column, or nil if the bitmap cannot be one
// that gives YEAR, which is always unsigned, a bit or no bit as said.
func (t *Table) signsFrom(bitmap []byte, yearHasBit bool) []value.Sign {
	signs, bit := make([]value.Sign, len(t.Columns)), 0
	for i := range t.Columns {
		isYear := t.Columns[i].Type == value.TypeYear
		if !t.Columns[i].Type.IsNumber() && (!isYear || !yearHasBit) {
			continue
		}
		if bit == 8*len(bitmap) || isYear && !hasTopBit(bitmap, bit) {
			return nil
		}
		if signs[i] = value.Signed; hasTopBit(bitmap, bit) {
			signs[i] = value.Unsigned
		}
		bit++
	}
	if len(bitmap) != bitmapSize(bit) || bit%8 != 0 && bitmap[bit/8]<<(bit%8) != 0 {
		return nil
	}
	return signs
}

// hasTopBit is hasBit for the bitmaps that start from the top of each byte.
func hasTopBit(bitmap []byte, i int) bool { return bitmap[i>>3]&(0x80>>(i&7)) != 0 }
