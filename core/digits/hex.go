package digits

import (
	"encoding/binary"
	"slices"
)

// eightHex returns the hex digits of four bytes, the first in the lowest.
func eightHex(four uint32) uint64 {
	const lowHalves, ones = 0x000f000f000f000f, 0x0101010101010101
	w := uint64(four)
	w = (w | w<<16) & 0x0000ffff0000ffff
	w = (w | w<<8) & 0x00ff00ff00ff00ff
	w = w>>4&lowHalves | w&lowHalves<<8
	letters := (w + 6*ones) >> 4 & ones
	return w + zeros + letters*('A'-'9'-1)
}

// AppendHex appends b in upper-case hex.
func AppendHex(dst, b []byte) []byte {
	start := len(dst)
	dst = slices.Grow(dst, 2*len(b))[:start+2*len(b)]
	out := dst[start:]
	for ; len(b) >= 4 && len(out) >= 8; b, out = b[4:], out[8:] {
		binary.LittleEndian.PutUint64(out, eightHex(binary.LittleEndian.Uint32(b)))
	}
	for i, c := range b {
		binary.LittleEndian.PutUint16(out[2*i:], uint16(eightHex(uint32(c))))
	}
	return dst
}
