package value

import (
	"bytes"
	"slices"

	"binlens/core/digits"
	"binlens/core/value/floats"
)

// Display is how a definition has a number shown. The zero value adds nothing.
type Display struct {
	Width     int  // that ZEROFILL pads to
	Decimals  int  // the D of FLOAT(M,D) or DOUBLE(M,D)
	Fixed     bool // it has a D
	ShortYear bool // a YEAR(2)
}

// appendDisplayed appends a number as its column's Display says.
func (v *Value) appendDisplayed(dst []byte) ([]byte, Reading) {
	start, d, reading := len(dst), v.Col.Display, Exact
	if d.ShortYear {
		return digits.AppendPadded(dst, v.Ordinal()%100, 2), Exact
	}
	if d.Fixed {
		f, size := v.float()
		dst = floats.AppendFixed(dst, f, size, d.Decimals)
	} else {
		dst, reading = v.appendText(dst, false)
	}
	if missing := d.Width - (len(dst) - start); missing > 0 && reading == Exact && dst[start] != '-' {
		dst = slices.Insert(dst, start, bytes.Repeat([]byte{'0'}, missing)...)
	}
	return dst, reading
}
