package charset

import (
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

// These are not the decoders of x/text, which replace a bad code with U+FFFD:
// that could not be told from a stored U+FFFD.

func decodeUCS2(_ []uint16, src []byte) (rune, int) {
	if len(src) < 2 {
		return 0, 0
	}
	return checked(rune(binary.BigEndian.Uint16(src)), 2)
}

func decodeUTF32(_ []uint16, src []byte) (rune, int) {
	if len(src) < 4 {
		return 0, 0
	}
	return checked(rune(binary.BigEndian.Uint32(src)), 4)
}

func utf16Decoder(order binary.ByteOrder) func([]uint16, []byte) (rune, int) {
	return func(_ []uint16, src []byte) (rune, int) {
		if len(src) < 2 {
			return 0, 0
		}
		r := rune(order.Uint16(src))
		if utf16.IsSurrogate(r) && len(src) >= 4 {
			if pair := utf16.DecodeRune(r, rune(order.Uint16(src[2:]))); pair != utf8.RuneError {
				return pair, 4
			}
		}
		return checked(r, 2)
	}
}

func checked(r rune, size int) (rune, int) {
	if !utf8.ValidRune(r) {
		return 0, 0
	}
	return r, size
}
