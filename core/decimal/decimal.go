// Package decimal turns the servers' binary DECIMAL into exact text.
//
// The integer and fraction digits are stored apart, big-endian, nine digits to
// four bytes. Leftover digits take fewer bytes at the far end of each part. The
// top bit is set unless the number is negative, when every bit is inverted.
package decimal

const (
	groupDigits = 9
	groupBytes  = 4

	// MaxPrecision is the most digits that a server holds. Columns stop at 65,
	// but the result of an expression in a user variable or in JSON may not.
	MaxPrecision = 81
)

// digitBytes gives the bytes that hold up to nine digits.
const digitBytes = "\x00\x01\x01\x02\x02\x03\x03\x04\x04\x04"

// Size returns the bytes that a DECIMAL(precision, scale) takes, or 0 if there
// is no such type.
func Size(precision, scale int) int {
	if scale < 0 || scale > precision || precision > MaxPrecision {
		return 0
	}
	return partSize(precision-scale) + partSize(scale)
}

func partSize(digits int) int {
	return digits/groupDigits*groupBytes + int(digitBytes[digits%groupDigits])
}

// Append appends the number with exactly scale digits after the point. It
// returns dst unchanged and false unless raw is a DECIMAL(precision, scale).
func Append(dst, raw []byte, precision, scale int) ([]byte, bool) {
	if len(raw) == 0 || len(raw) != Size(precision, scale) {
		return dst, false
	}
	var buf [MaxPrecision]byte
	digits := buf[:precision]
	point := precision - scale
	if !unpack(digits, raw, point) {
		return dst, false
	}
	first := 0
	for first < precision && digits[first] == '0' {
		first++
	}
	if raw[0]&0x80 == 0 && first < precision {
		dst = append(dst, '-')
	}
	if first < point {
		dst = append(dst, digits[first:point]...)
	} else {
		dst = append(dst, '0')
	}
	if scale > 0 {
		dst = append(append(dst, '.'), digits[point:]...)
	}
	return dst, true
}

// unpack fills digits, of which the first point are the integer part. It
// reports false if a group holds more digits than it has room for.
func unpack(digits, raw []byte, point int) bool {
	var invert byte
	if raw[0]&0x80 == 0 {
		invert = 0xFF
	}
	signBit := byte(0x80)
	for at := 0; at < len(digits); {
		n := min(groupDigits, len(digits)-at)
		if at == 0 && point%groupDigits != 0 {
			n = point % groupDigits
		}
		var group uint32
		for _, b := range raw[:digitBytes[n]] {
			group = group<<8 | uint32(b^invert^signBit)
			signBit = 0
		}
		raw = raw[digitBytes[n]:]
		for i := at + n - 1; i >= at; i-- {
			digits[i] = '0' + byte(group%10)
			group /= 10
		}
		if group != 0 {
			return false
		}
		at += n
	}
	return true
}
