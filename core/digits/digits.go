// Package digits writes decimal digits eight at a time. In WebAssembly, where
// every call and branch is slow, that is much faster than strconv.
package digits

import (
	"encoding/binary"
	"math/bits"
)

const zeros = 0x3030303030303030

// eight returns the digits of n < 1e8 as bytes of 0 to 9, the first in the lowest.
// Each step splits all the numbers in the word at once.
func eight(n uint64) uint64 {
	fours := n/1e4 | n%1e4<<32
	high := fours * 10486 >> 20 & 0x7f0000007f // divides by 100
	twos := high | (fours-100*high)<<16
	high = twos * 103 >> 10 & 0xf000f000f000f // divides by 10
	return high | (twos-10*high)<<8
}

// Append appends n in decimal.
func Append(dst []byte, n uint64) []byte {
	if n >= 1e8 {
		return binary.LittleEndian.AppendUint64(Append(dst, n/1e8), eight(n%1e8)+zeros)
	}
	word := eight(n)
	leading := bits.TrailingZeros64(word|1<<56) & 56
	dst = binary.LittleEndian.AppendUint64(dst, (word+zeros)>>leading)
	return dst[:len(dst)-leading>>3]
}

// AppendPadded appends n in exactly width digits, from 1 to 9, that must hold it.
func AppendPadded(dst []byte, n uint64, width int) []byte {
	if width > 8 {
		dst, n, width = append(dst, '0'+byte(n/1e8)), n%1e8, 8
	}
	dst = binary.LittleEndian.AppendUint64(dst, (eight(n)+zeros)>>(uint(64-8*width)&63))
	return dst[:len(dst)-8+width]
}
