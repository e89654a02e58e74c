// Package jsontext appends JSON strings as MySQL prints them. The standard
// library has no way to append one without allocating.
package jsontext

import (
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"

	"binlens/core/wire"
)

const (
	wordSize = 8
	// A stretch of the longest escapes, such as \u0001, takes under 256 bytes. A word is written for each.
	stretch, room = 40, 256 + wordSize
)

// isPlain reports whether none of a word's bytes needs an escape.
func isPlain(w uint64) bool {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	// Subtracting sets the top bit of each byte that is below ' ', or that the XOR made 0.
	return ((w-ones*' ')|(w^(ones*'"')-ones)|(w^(ones*'\\')-ones))&^w&tops == 0
}

// AppendString quotes UTF-8 text.
func AppendString(dst, text []byte) []byte { return append(appendEscaped(append(dst, '"'), text), '"') }

// EscapeTail escapes the UTF-8 text in dst[start:]. Most text needs nothing, so it is best formatted in place.
func EscapeTail(dst []byte, start int) []byte {
	for start+wordSize <= len(dst) && isPlain(binary.LittleEndian.Uint64(dst[start:])) {
		start += wordSize
	}
	for ; start < len(dst); start++ {
		if spellings[dst[start]]>>56 > 1 {
			end := len(dst)
			dst = appendEscaped(dst, dst[start:])
			return append(dst[:start], dst[end:]...)
		}
	}
	return dst
}

func appendEscaped(dst, text []byte) []byte {
	for len(text) > 0 {
		for len(text) >= wordSize && isPlain(binary.LittleEndian.Uint64(text)) {
			dst, text = binary.LittleEndian.AppendUint64(dst, binary.LittleEndian.Uint64(text)), text[wordSize:]
		}
		// Escapes come at any distance, so a branch for each would mostly be mispredicted.
		some := text[:min(len(text), stretch)]
		dst = slices.Grow(dst, room)
		out, n := (*[room]byte)(dst[len(dst):cap(dst)]), uint8(0)
		for _, c := range some {
			binary.LittleEndian.PutUint64(out[n:], spellings[c])
			n += uint8(spellings[c] >> 56)
		}
		dst, text = dst[:len(dst)+int(n)], text[len(some):]
	}
	return dst
}

// spellings holds how each byte is written, with the length of that in the top byte.
var spellings = func() (all [256]uint64) {
	const escaped, letters = "\b\t\n\f\r\"\\", `btnfr"\`
	for c := range all {
		text := []byte{byte(c)}
		if i := strings.IndexByte(escaped, byte(c)); i >= 0 {
			text = []byte{'\\', letters[i]}
		} else if c < ' ' {
			text = hex.AppendEncode([]byte(`\u00`), text)
		}
		all[c] = wire.Uint(text) | uint64(len(text))<<56
	}
	return all
}()
