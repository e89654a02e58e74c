// Package client tells how the mysql and mariadb command-line clients read a
// statement in a script. They split it at delimiters, rewrite some bytes and
// run backslash commands, a shell escape among them, before a server sees it.
package client

import (
	"bytes"
	"unicode/utf8"

	"binlens/core/sqltext"
)

// delimiter ends a statement that has semicolons of its own.
const delimiter = ";;"

// Append appends a statement and its terminator, so that every client passes
// it on as one statement with the same meaning. If that is not certain, it
// returns dst as it was and false. The first word must not be a client command.
func Append(dst, sql []byte, mode sqltext.Mode) ([]byte, bool) {
	r := reader{sql: sql, mode: mode}
	if !r.read() {
		return dst, false
	}
	end := ";\n"
	if r.semicolons {
		dst, end = append(dst, "DELIMITER "+delimiter+"\n"...), delimiter+"\nDELIMITER ;\n"
	}
	if dst = append(dst, sql...); r.semicolons || r.endsInComment || bytes.HasSuffix(sql, []byte("-")) {
		dst = append(dst, '\n')
	}
	return append(dst, end...), true
}

type reader struct {
	sql                       []byte
	mode                      sqltext.Mode
	semicolons, endsInComment bool
}

func (r *reader) read() bool {
	sql := r.sql
	for i := 0; i < len(sql); {
		n := 1
		switch c := sql[i]; {
		case c >= 'a' || c == ' ' || c > ';' && c < '\\':
			if c == 0x7f {
				return false
			}
		case c == '\'' || c == '"' || c == '`':
			n = r.quoted(sql[i:])
		case c == '#' || c == '-' && i+2 < len(sql) && sql[i+1] == '-' && sql[i+2] <= ' ':
			n = r.lineComment(sql[i:])
		case c == '/' && i+1 < len(sql) && sql[i+1] == '*':
			n = comment(sql[i:])
		case c == ';':
			if r.semicolons = true; bytes.HasPrefix(sql[i:], []byte(delimiter)) {
				return false
			}
		case c == '\\' || isControl(c) && c != '\r' || c == '$' && (i == 0 || !isWordByte(sql[i-1])):
			return false // MySQL 9 takes a leading $ for a quote
		}
		if n == 0 {
			return false
		}
		i += n
	}
	return utf8.Valid(sql)
}

func isControl(c byte) bool { return c < ' ' && c != '\n' && c != '\t' }

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c >= utf8.RuneSelf
}

// quoted returns the length of the quoted text at the start of sql. Like the
// two functions after it, it returns 0 for what a client may misread.
func (r *reader) quoted(sql []byte) int {
	quote := sql[0]
	for i := 1; i < len(sql); i++ {
		switch c := sql[i]; {
		case c == quote:
			return i + 1
		case c == '\\':
			// Clients do not all know where a backslash is an ordinary character.
			escapes := r.mode&sqltext.NoBackslashEscapes == 0 && (quote == '\'' || quote == '"' && r.mode&sqltext.ANSIQuotes == 0)
			if i++; !escapes || i == len(sql) || sql[i] < ' ' || sql[i] >= utf8.RuneSelf {
				return 0
			}
		case isControl(c):
			return 0
		}
	}
	return 0
}

func (r *reader) lineComment(sql []byte) int {
	line, _, found := bytes.Cut(sql, []byte("\n"))
	if r.endsInComment = !found; !isInert(line) {
		return 0
	}
	return len(line)
}

func comment(sql []byte) int {
	if bytes.HasPrefix(sql, []byte("/*!")) { // code to every client
		return len("/*!")
	}
	text, _, closed := bytes.Cut(sql[2:], []byte("*/"))
	// Hints and MariaDB's conditional comments are code to one vendor's client only.
	disputed := bytes.HasPrefix(text, []byte("+")) || bytes.HasPrefix(text, []byte("M!"))
	if !closed || !isInert(text) || bytes.Contains(text, []byte("/*")) ||
		disputed && (bytes.ContainsAny(text, "'\"`#;$") || bytes.Contains(text, []byte("--"))) {
		return 0
	}
	return len(text) + len("/**/")
}

func isInert(comment []byte) bool {
	return !bytes.ContainsFunc(comment, func(r rune) bool { return r == '\\' || r < ' ' && r != '\r' && isControl(byte(r)) })
}
