package dml

import (
	"unicode"
	"unicode/utf8"
)

// AppendComment appends text as a comment of one line, whatever it holds.
func AppendComment(dst []byte, text string) []byte {
	return append(AppendInert(append(dst, "-- "...), []byte(text)), '\n')
}

// AppendInert appends log text so that it cannot end a "-- " comment or a string
// in single quotes, or be a command to the client. What could is replaced, so
// the result is for people to read.
func AppendInert(dst, text []byte) []byte {
	for {
		plain := 0
		for plain < len(text) && text[plain]-' ' < 0x7f-' ' && text[plain] != '\'' && text[plain] != '\\' {
			plain++
		}
		if dst, text = append(dst, text[:plain]...), text[plain:]; len(text) == 0 {
			return dst
		}
		c, size := text[0], 1
		switch {
		case c >= utf8.RuneSelf:
			var r rune
			if r, size = utf8.DecodeRune(text); !unicode.IsGraphic(r) {
				r = utf8.RuneError
			}
			dst = utf8.AppendRune(dst, r)
		case c == '\'':
			dst = append(dst, "’"...)
		case c == '\\':
			dst = append(dst, "∖"...)
		default:
			dst = append(dst, ' ')
		}
		text = text[size:]
	}
}
