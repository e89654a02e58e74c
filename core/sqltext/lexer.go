// Package sqltext reads SQL text as MySQL and MariaDB log it: it splits a
// statement into tokens, and tells its kind, its shape and the tables it writes.
//
// Text must be in an encoding where ASCII bytes stand for themselves, such as
// UTF-8 or latin1. Any bytes are accepted.
package sqltext

import "bytes"

// Mode is a server's sql_mode, as a Query event logs it.
type Mode uint64

// The sql_mode bits that change how a statement is read.
const (
	RealAsFloat        Mode = 1 << 0
	ANSIQuotes         Mode = 1 << 2
	Oracle             Mode = 1 << 9
	MaxDB              Mode = 1 << 12
	NoBackslashEscapes Mode = 1 << 20
)

// Dialect says how to read text. The zero value suits both vendors' defaults.
type Dialect struct {
	Mode  Mode
	MySQL bool // /*M! ... */ is a plain comment
}

// Lexer splits SQL text into tokens without allocating.
//
// The content of a conditional comment is read as SQL, whatever its version:
// a server blanks the "!" of those it skipped before it logs the statement.
type Lexer struct {
	sql         []byte
	pos         int
	dialect     Dialect
	conditional bool // inside /*! ... */
	nameEnd     int  // end of the last name, or of the dot that follows one
}

// NewLexer returns a lexer at the start of sql. A copy of it is a bookmark.
func NewLexer(sql []byte, d Dialect) Lexer {
	return Lexer{sql: sql, dialect: d, nameEnd: -1}
}

// Next returns the next token, skipping spaces and comments.
func (l *Lexer) Next() Token {
	l.skipBlank()
	start := l.pos
	kind := l.scan()
	if kind == Word || kind == QuotedName || start == l.nameEnd && kind == Symbol && l.sql[start] == '.' {
		l.nameEnd = l.pos
	}
	return Token{Type: kind, Start: start, Text: l.sql[start:l.pos], raw: l.dialect.Mode&NoBackslashEscapes != 0}
}

// at returns the byte n places ahead, or 0 past the end.
func (l *Lexer) at(n int) byte {
	if l.pos+n < len(l.sql) {
		return l.sql[l.pos+n]
	}
	return 0
}

func (l *Lexer) skipBlank() {
	for l.pos < len(l.sql) {
		switch c := l.sql[l.pos]; {
		case c == ' ' || '\t' <= c && c <= '\r':
			l.pos++
		case c == '#' || c == '-' && l.at(1) == '-' && l.at(2) <= ' ':
			l.skipPast("\n")
		case c == '/' && l.at(1) == '*':
			l.pos += 2
			l.openComment()
		case c == '*' && l.conditional && l.at(1) == '/':
			l.pos += 2
			l.conditional = false
		default:
			return
		}
	}
}

func (l *Lexer) skipPast(end string) {
	if i := bytes.Index(l.sql[l.pos:], []byte(end)); i >= 0 {
		l.pos += i + len(end)
	} else {
		l.pos = len(l.sql)
	}
}

// neverVersion marks the conditional comment that mariadb-dump addresses to the client.
const neverVersion = "999999"

// openComment skips a plain comment, or enters a conditional one.
func (l *Lexer) openComment() {
	if l.at(0) == 'M' && l.at(1) == '!' && !l.dialect.MySQL {
		l.pos++
	}
	if l.at(0) != '!' || bytes.HasPrefix(l.sql[l.pos+1:], []byte(neverVersion)) {
		l.skipPast("*/")
		return
	}
	l.pos++
	digits := 0
	for digits < len(neverVersion) && isDigit(l.at(digits)) {
		digits++
	}
	if digits >= 5 {
		l.pos += digits
	}
	l.conditional = true
}

func (l *Lexer) scan() TokenType {
	if l.pos == len(l.sql) {
		return EOF
	}
	switch c := l.sql[l.pos]; {
	case c == '`' || c == '"' && l.dialect.Mode&ANSIQuotes != 0:
		return l.scanQuoted(QuotedName)
	case c == '\'' || c == '"':
		return l.scanQuoted(String)
	case l.at(1) == '\'' && (c|0x20 == 'x' || c|0x20 == 'b'):
		l.pos++
		return l.scanQuoted(Binary)
	case (isDigit(c) || c == '.' && isDigit(l.at(1))) && l.pos != l.nameEnd:
		return l.scanNumber()
	case isWordByte(c):
		l.skipWhile(isWordByte)
		return Word
	}
	l.pos++
	return Symbol
}

func (l *Lexer) skipWhile(match func(byte) bool) {
	for l.pos < len(l.sql) && match(l.sql[l.pos]) {
		l.pos++
	}
}

func (l *Lexer) scanQuoted(kind TokenType) TokenType {
	quote := l.sql[l.pos]
	escapes := kind == String && l.dialect.Mode&NoBackslashEscapes == 0
	for i := l.pos + 1; i < len(l.sql); i++ {
		switch c := l.sql[i]; {
		case c == '\\' && escapes, c == quote && i+1 < len(l.sql) && l.sql[i+1] == quote:
			i++
		case c == quote:
			l.pos = i + 1
			return kind
		}
	}
	l.pos = len(l.sql)
	return Unclosed
}

// scanNumber reads a number, or a name that starts with digits such as 2fa.
func (l *Lexer) scanNumber() TokenType {
	if base := l.at(1); l.at(0) == '0' && (base == 'x' && isHex(l.at(2)) || base == 'b' && isBit(l.at(2))) {
		l.pos += 2
		if base == 'x' {
			l.skipWhile(isHex)
		} else {
			l.skipWhile(isBit)
		}
		return l.unlessWord(Binary)
	}
	l.skipWhile(isDigit)
	fraction := l.at(0) == '.'
	if fraction {
		l.pos++
		l.skipWhile(isDigit)
	}
	signed := l.at(1) == '+' || l.at(1) == '-'
	if l.at(0)|0x20 == 'e' && (isDigit(l.at(1)) || signed && isDigit(l.at(2))) {
		l.pos += 2
		l.skipWhile(isDigit)
		return Number
	}
	if fraction {
		return Number
	}
	return l.unlessWord(Number)
}

func (l *Lexer) unlessWord(kind TokenType) TokenType {
	if !isWordByte(l.at(0)) {
		return kind
	}
	l.skipWhile(isWordByte)
	return Word
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isBit(c byte) bool   { return c == '0' || c == '1' }
func isHex(c byte) bool   { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '$' || c >= 0x80
}
