package loaddata

import (
	"bytes"
	"errors"
)

// format is how a file separates its fields and lines.
type format struct{ fieldEnd, lineStart, lineEnd, quote, escape string }

func (f *format) check() error {
	if f.fieldEnd == "" || f.lineEnd == "" || f.lineEnd == f.fieldEnd {
		return errors.New("only the table's definition tells where its fields or lines end")
	}
	return nil
}

// field is one value of a line.
type field struct {
	text []byte
	null bool
}

// file reads lines as a server does.
type file struct {
	format
	rest []byte
}

func (f *file) accept(text string) bool {
	found := text != "" && len(f.rest) >= len(text) && string(f.rest[:len(text)]) == text
	if found {
		f.rest = f.rest[len(text):]
	}
	return found
}

func (f *file) take() byte {
	c := f.rest[0]
	f.rest = f.rest[1:]
	return c
}

// skipLine heeds escapes but not quotes.
func (f *file) skipLine() {
	for len(f.rest) > 0 && !f.accept(f.lineEnd) {
		if f.accept(f.escape); len(f.rest) > 0 {
			f.take()
		}
	}
}

// readLine returns up to so many fields of the next line, or all of them for 0. There are none at the end.
func (f *file) readLine(wanted int) (fields []field) {
	_, f.rest, _ = bytes.Cut(f.rest, []byte(f.lineStart))
	for ended := false; len(f.rest) > 0 && !ended; {
		if len(fields) == wanted && wanted > 0 {
			f.skipLine()
			break
		}
		var next field
		next, ended = f.readField()
		fields = append(fields, next)
	}
	return fields
}

func (f *file) readField() (_ field, lineEnded bool) {
	var text []byte
	quoted, escapedN := f.accept(f.quote), false
	finish := func() field {
		return field{text, escapedN && len(text) == 1 || !quoted && f.quote != "" && string(text) == "NULL"}
	}
	for len(f.rest) > 0 {
		switch {
		case f.escape != f.quote && len(f.rest) > 1 && f.accept(f.escape):
			escapedN = escapedN || f.rest[0] == 'N'
			text = append(text, unescape(f.take()))
		case !quoted && f.accept(f.lineEnd):
			return finish(), true
		case !quoted && f.accept(f.fieldEnd):
			return finish(), false
		case f.escape == f.quote && f.accept(f.quote+f.quote), quoted && f.accept(f.quote+f.quote):
			text = append(text, f.quote...)
		case quoted && f.accept(f.quote):
			if len(f.rest) == 0 || f.accept(f.lineEnd) {
				return finish(), true
			}
			if f.accept(f.fieldEnd) {
				return finish(), false
			}
			text = append(text, f.quote...)
		default:
			text = append(text, f.take())
		}
	}
	if quoted { // never closed, so the quote is text
		text, quoted = append([]byte(f.quote), text...), false
	}
	return finish(), true
}

func unescape(c byte) byte {
	const letters, meanings = "ntrb0Z", "\n\t\r\b\x00\x1a"
	if i := bytes.IndexByte([]byte(letters), c); i >= 0 {
		return meanings[i]
	}
	return c
}
