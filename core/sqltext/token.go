package sqltext

import (
	"bytes"
	"strconv"
	"strings"
)

// TokenType is the lexical class of a token.
type TokenType uint8

// The token types.
const (
	EOF        TokenType = iota
	Word                 // keyword or unquoted name
	QuotedName           // `name`, or "name" under ANSI_QUOTES
	String               // 'text' or "text"
	Binary               // x'1f', 0x1f, b'01' or 0b01
	Number               // without its sign
	Symbol               // one byte of punctuation
	Unclosed             // a quote that is never closed, to the end of the text
)

// Token is a piece of a statement.
type Token struct {
	Text  []byte // as written, quotes included: a view into the statement
	Start int    // byte offset of Text
	Type  TokenType
	raw   bool // backslashes are plain characters
}

// End returns the offset just past the token.
func (t Token) End() int { return t.Start + len(t.Text) }

// Is reports whether the token is the given symbol or upper-case keyword.
func (t Token) Is(s string) bool {
	if len(t.Text) != len(s) || t.Type != Word && t.Type != Symbol {
		return false
	}
	for i, c := range t.Text {
		if upper(c) != s[i] {
			return false
		}
	}
	return true
}

// IsAny reports whether the token is one of the symbols or upper-case keywords.
func (t Token) IsAny(options ...string) bool {
	for _, s := range options {
		if t.Is(s) {
			return true
		}
	}
	return false
}

// IsName reports whether the token can be an identifier.
func (t Token) IsName() bool { return t.Type == Word || t.Type == QuotedName }

// keywordBuffer holds the longest word that this package switches on.
type keywordBuffer [16]byte

// keyword returns a word in upper case, or nil if it cannot be a keyword.
func (t Token) keyword(buf *keywordBuffer) []byte {
	if t.Type != Word || len(t.Text) > len(buf) {
		return nil
	}
	for i, c := range t.Text {
		buf[i] = upper(c)
	}
	return buf[:len(t.Text)]
}

func upper(c byte) byte {
	if 'a' <= c && c <= 'z' {
		return c - 'a' + 'A'
	}
	return c
}

// Value returns what the token stands for: a name or string without quotes and
// escapes, the bytes of a binary literal, or else the text itself.
func (t Token) Value() string {
	switch t.Type {
	case QuotedName, String:
		return unquote(t.Text, t.Type == String && !t.raw)
	case Binary:
		return binaryValue(t.Text)
	}
	return string(t.Text)
}

func unquote(text []byte, escapes bool) string {
	quote, body := text[0], text[1:len(text)-1]
	var out strings.Builder
	out.Grow(len(body))
	for i := 0; i < len(body); i++ {
		c := body[i]
		if c == quote {
			i++
		} else if c == '\\' && escapes {
			i++
			c = body[i]
			if k := strings.IndexByte("0bnrtZ", c); k >= 0 {
				c = "\x00\b\n\r\t\x1a"[k]
			} else if c == '%' || c == '_' {
				out.WriteByte('\\')
			}
		}
		out.WriteByte(c)
	}
	return out.String()
}

func binaryValue(text []byte) string {
	base, perByte := 2, 8
	if text[0]|0x20 == 'x' || text[1] == 'x' {
		base, perByte = 16, 2
	}
	digits := bytes.TrimSuffix(text[2:], []byte("'"))
	out := make([]byte, (len(digits)+perByte-1)/perByte)
	for i := len(out) - 1; i >= 0; i-- {
		cut := max(0, len(digits)-perByte)
		n, err := strconv.ParseUint(string(digits[cut:]), base, 8)
		if err != nil {
			return string(text)
		}
		out[i], digits = byte(n), digits[:cut]
	}
	return string(out)
}

// AppendIdent appends name in backticks, safe in any sql_mode.
func AppendIdent(dst []byte, name string) []byte {
	dst = append(dst, '`')
	for i := range len(name) {
		if name[i] == '`' {
			dst = append(dst, '`')
		}
		dst = append(dst, name[i])
	}
	return append(dst, '`')
}
