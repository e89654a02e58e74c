// Package floats prints floating-point numbers as the servers do.
package floats

import (
	"bytes"
	"math"
	"strconv"

	"binlens/core/digits"
)

// Append appends the fewest digits that read back as the same number of 32 or
// 64 bits. Like a server, it uses an exponent only below 1e-15 and for whole
// numbers from 1e15, and writes it without a plus sign or leading zero.
func Append(dst []byte, f float64, bits int) []byte {
	// Most doubles are amounts. One that six decimals give back exactly has no
	// shorter text, as 15 digits always name a double of their own.
	if micros := math.RoundToEven(f * 1e6); bits == 64 && f > 0 && f < 1e9 && micros/1e6 == f {
		return appendMicros(dst, uint64(int64(micros)))
	}
	small, large := 1e-15, 1e15
	if bits == 32 {
		small, large = float64(float32(small)), float64(float32(large))
	}
	size := math.Abs(f)
	if size == 0 || size >= small && (size < large || size != math.Trunc(size)) {
		return strconv.AppendFloat(dst, f, 'f', -1, bits)
	}
	start := len(dst)
	dst = strconv.AppendFloat(dst, f, 'e', -1, bits)
	if plus := bytes.IndexByte(dst[start:], '+'); plus > 0 {
		dst = append(dst[:start+plus], dst[start+plus+1:]...)
	}
	return dst
}

func appendMicros(dst []byte, n uint64) []byte {
	if dst = digits.Append(dst, n/1e6); n%1e6 == 0 {
		return dst
	}
	dst = digits.AppendPadded(append(dst, '.'), n%1e6, 6)
	for dst[len(dst)-1] == '0' {
		dst = dst[:len(dst)-1]
	}
	return dst
}

// AppendFixed appends a number with so many decimals, as a server shows a FLOAT(M,D).
// One that has more than the column could hold keeps them, since the definition must be wrong.
func AppendFixed(dst []byte, f float64, bits, decimals int) []byte {
	start := len(dst)
	dst = strconv.AppendFloat(dst, f, 'f', -1, 64)
	_, fraction, hasPoint := bytes.Cut(dst[start:], []byte{'.'})
	if missing := decimals - len(fraction); missing >= 0 {
		if !hasPoint && missing > 0 {
			dst = append(dst, '.')
		}
		return append(dst, bytes.Repeat([]byte{'0'}, missing)...)
	}
	dst = strconv.AppendFloat(dst[:start], f, 'f', decimals, 64)
	// A server rounds the fraction apart from the whole part, and adding them is not exact.
	const slack = 0x1p-51
	if shown, _ := strconv.ParseFloat(string(dst[start:]), bits); math.Abs(shown-f) > slack*max(1, math.Abs(f)) {
		return Append(dst[:start], f, bits)
	}
	return dst
}
