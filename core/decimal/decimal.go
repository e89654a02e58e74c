// Package decimal turns the servers' binary DECIMAL into exact text.
//
// The integer and fraction digits are stored apart, big-endian, nine digits to
// four bytes. Leftover digits take fewer bytes at the far end of each part. The
// top bit is set unless the number is negative, when every bit is inverted.
package decimal

import (
	"math"

	"binlens/core/digits"
)

const (
	groupDigits = 9
	groupBytes  = 4

	// MaxPrecision is the most digits that a server holds. Columns stop at 65,
	// but the result of an expression in a user variable or in JSON may not.
	MaxPrecision = 81
)

// digitBytes gives the bytes that hold up to nine digits.
const digitBytes = "\x00\x01\x01\x02\x02\x03\x03\x04\x04\x04"

// groupLimits gives the first number that does not fit so many digits.
var groupLimits = [groupDigits + 1]uint32{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9}

// Size returns the bytes that a DECIMAL(precision, scale) takes, or 0 if there
// is no such type.
func Size(precision, scale int) int {
	if scale < 0 || scale > precision || precision > MaxPrecision {
		return 0
	}
	return partSize(precision-scale) + partSize(scale)
}

func partSize(count int) int {
	return count/groupDigits*groupBytes + int(digitBytes[count%groupDigits])
}

// Append appends the number with exactly scale digits after the point. It
// returns dst unchanged and false unless raw is a DECIMAL(precision, scale).
func Append(dst, raw []byte, precision, scale int) ([]byte, bool) {
	if len(raw) == 0 || len(raw) != Size(precision, scale) {
		return dst, false
	}
	out, invert := dst, uint32(0)
	if raw[0]&0x80 == 0 {
		out, invert = append(out, '-'), math.MaxUint32
	}
	point, signBit, isZero := precision-scale, byte(0x80), true
	for at := 0; at < precision; {
		n := min(groupDigits, precision-at)
		if at == 0 && point%groupDigits != 0 {
			n = point % groupDigits
		}
		group := invert
		for _, b := range raw[:digitBytes[n]] {
			group, signBit = group<<8|uint32(b^signBit), 0
		}
		if raw, group = raw[digitBytes[n]:], group^invert; group >= groupLimits[n] {
			return dst, false
		}
		if at == point {
			if isZero {
				out = append(out, '0')
			}
			out = append(out, '.')
		}
		if at >= point || !isZero {
			out = digits.AppendPadded(out, uint64(group), n)
		} else if group != 0 {
			out = digits.Append(out, uint64(group))
		}
		at, isZero = at+n, isZero && group == 0
	}
	switch {
	case isZero && scale == 0:
		return append(dst, '0'), true
	case isZero && invert != 0:
		return append(dst, out[len(dst)+1:]...), true
	}
	return out, true
}
