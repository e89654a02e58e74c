package decimal

import (
	"bytes"
	"slices"
)

// Encode returns the bytes in which a DECIMAL(precision, scale) stores a number,
// given as the digits before and after its point, or false if they do not fit.
func Encode(negative bool, whole, fraction []byte, precision, scale int) ([]byte, bool) {
	if len(whole) > precision-scale || len(fraction) > scale || precision == 0 {
		return nil, false
	}
	zeros := func(n int) []byte { return bytes.Repeat([]byte{'0'}, n) }
	digits := slices.Concat(zeros(precision-scale-len(whole)), whole, fraction, zeros(scale-len(fraction)))
	first := (precision - scale) % groupDigits
	var stored []byte
	for _, group := range slices.AppendSeq([][]byte{digits[:first]}, slices.Chunk(digits[first:], groupDigits)) {
		n := uint32(0)
		for _, digit := range group {
			n = n*10 + uint32(digit-'0')
		}
		if negative {
			n = ^n
		}
		for i := partSize(len(group)) - 1; i >= 0; i-- {
			stored = append(stored, byte(n>>(8*i)))
		}
	}
	stored[0] ^= 0x80
	return stored, true
}
