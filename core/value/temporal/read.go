package temporal

import "binlens/core/wire"

// Each Read function takes the stored bytes, of the width that the matching Size
// function gives, and 0 to MaxDigits fractional digits. It returns false when a
// part is out of range.

// DateSize is the width of a DATE.
const DateSize = 3

func fractionSize(digits int) int { return (digits + 1) / 2 }

// TimeSize returns the width of a TIME.
func TimeSize(digits int) int { return 3 + fractionSize(digits) }

// DatetimeSize returns the width of a DATETIME.
func DatetimeSize(digits int) int { return 5 + fractionSize(digits) }

// TimestampSize returns the width of a TIMESTAMP, in the old format too.
func TimestampSize(digits int) int { return 4 + fractionSize(digits) }

// OldTimeSize returns the width of a TIME in the old format.
func OldTimeSize(digits int) int { return [...]int{3, 4, 4, 5, 5, 5, 6}[digits] }

// OldDatetimeSize returns the width of a DATETIME in the old format.
func OldDatetimeSize(digits int) int { return [...]int{8, 6, 6, 7, 7, 7, 8}[digits] }

// ReadDate reads a DATE.
func ReadDate(b []byte) (Time, bool) {
	n := wire.Uint(b)
	p := parts{year: n >> 9, month: n >> 5 & 15, day: n & 31}
	return p.time(Date, 0, false)
}

// ReadTime reads a TIME.
func ReadTime(b []byte, digits int) (Time, bool) { return readOffset(Clock, b, digits) }

// ReadDatetime reads a DATETIME.
func ReadDatetime(b []byte, digits int) (Time, bool) { return readOffset(Datetime, b, digits) }

// readOffset reads bit fields and a fraction as one big-endian number, from which
// half its range is subtracted. So the sign covers the fraction too.
func readOffset(kind Kind, b []byte, digits int) (Time, bool) {
	if len(b) == 0 {
		return Time{}, false
	}
	n, negative := magnitude(int64(wire.BigUint(b) - 1<<(8*len(b)-1)))
	size := fractionSize(digits)
	return unpack(kind, n>>(8*size), n&(1<<(8*size)-1)*perDigit[2*size], digits, negative)
}

// ReadPacked reads the eight bytes in which JSON holds a time of any kind.
func ReadPacked(kind Kind, b []byte) (Time, bool) {
	n, negative := magnitude(int64(wire.Uint(b)))
	return unpack(kind, n>>24, n&(1<<24-1), MaxDigits, negative)
}

func unpack(kind Kind, fields, micro uint64, digits int, negative bool) (Time, bool) {
	p := parts{hour: fields >> 12, minute: fields >> 6 & 63, second: fields & 63, micro: micro}
	if kind != Clock {
		months := fields >> 22
		p.year, p.month, p.day, p.hour = months/13, months%13, fields>>17&31, p.hour&31
	}
	return p.time(kind, digits, negative)
}

func magnitude(n int64) (size uint64, negative bool) {
	if n < 0 {
		return uint64(-n), true
	}
	return uint64(n), false
}

// ReadTimestamp reads a TIMESTAMP.
func ReadTimestamp(b []byte, digits int) (Time, bool) {
	return readUnix(b, digits, perDigit[2*fractionSize(digits)])
}

func readUnix(b []byte, digits int, unit uint64) (Time, bool) {
	n, fractionBits := wire.BigUint(b), 8*fractionSize(digits)
	return fromUnix(n>>fractionBits, n&(1<<fractionBits-1)*unit, digits)
}

// In the old formats, whole seconds are little-endian and as in MySQL 5.5.
// Only MariaDB has fractions, which it stores big-endian in a way of its own.

// ReadOldTimestamp reads a TIMESTAMP in the old format.
func ReadOldTimestamp(b []byte, digits int) (Time, bool) {
	if digits == 0 {
		return fromUnix(wire.Uint(b), 0, 0)
	}
	return readUnix(b, digits, perDigit[digits])
}

// ReadOldTime reads a TIME in the old format.
func ReadOldTime(b []byte, digits int) (Time, bool) {
	if digits == 0 {
		n, negative := magnitude(int64(wire.Uint(b)<<40) >> 40)
		p := parts{hour: n / 1e4, minute: n / 100 % 100, second: n % 100}
		return p.time(Clock, 0, negative)
	}
	const zero = 839 * 3600 * 1e6 // microseconds
	n, negative := magnitude(int64(wire.BigUint(b)*perDigit[digits]) - zero)
	seconds := n / 1e6
	p := parts{hour: seconds / 3600, minute: seconds / 60 % 60, second: seconds % 60, micro: n % 1e6}
	return p.time(Clock, digits, negative)
}

// ReadOldDatetime reads a DATETIME in the old format.
func ReadOldDatetime(b []byte, digits int) (Time, bool) {
	if digits == 0 {
		n := wire.Uint(b)
		p := parts{n / 1e10, n / 1e8 % 100, n / 1e6 % 100, n / 1e4 % 100, n / 100 % 100, n % 100, 0}
		return p.time(Datetime, 0, false)
	}
	n := wire.BigUint(b) * perDigit[digits]
	seconds := n / 1e6
	days := seconds / 86400
	p := parts{days / 32 / 13, days / 32 % 13, days % 32, seconds / 3600 % 24, seconds / 60 % 60, seconds % 60, n % 1e6}
	return p.time(Datetime, digits, false)
}
