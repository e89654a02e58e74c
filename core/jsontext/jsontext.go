// Package jsontext appends JSON strings as MySQL prints them. The standard
// library has no way to append one without allocating.
package jsontext

import (
	"encoding/binary"
	"slices"
)

const (
	wordSize = 8
	// room holds a word of the longest escapes, such as \u0001.
	room = 64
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
		if c := dst[start]; c < ' ' || c == '"' || c == '\\' {
			end := len(dst)
			dst = appendEscaped(dst, dst[start:])
			return append(dst[:start], dst[end:]...)
		}
	}
	return dst
}

func appendEscaped(dst, text []byte) []byte {
	// The letter that follows the backslash, for each control character.
	const letters, digits = "uuuuuuuubtnufruuuuuuuuuuuuuuuuuu", "0123456789abcdef"
	for len(text) > 0 {
		if cap(dst)-len(dst) < room {
			dst = slices.Grow(dst, len(text)+room)
		}
		out, n := (*[room]byte)(dst[len(dst):cap(dst)]), uint(0)
		some := text[:min(len(text), wordSize)]
		if text = text[len(some):]; len(some) == wordSize && isPlain(binary.LittleEndian.Uint64(some)) {
			dst = binary.LittleEndian.AppendUint64(dst, binary.LittleEndian.Uint64(some))
			continue
		}
		for _, c := range some {
			// Quotes come at any distance in documents, so a branch for them would mostly be mispredicted.
			switch out[n%room] = '\\'; {
			case c >= ' ':
				n += uint(backslashes[c])
			case letters[c] == 'u':
				*(*[4]byte)(out[n+1:]) = [4]byte{'u', '0', '0', digits[c>>4]}
				n, c = n+5, digits[c&15]
			default:
				n, c = n+1, letters[c]
			}
			out[n%room] = c
			n++
		}
		dst = dst[:len(dst)+int(n)]
	}
	return dst
}

var backslashes = [256]uint8{'"': 1, '\\': 1}
