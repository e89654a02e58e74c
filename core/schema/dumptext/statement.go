package dumptext

import (
	"bytes"
	"fmt"

	"binlens/core/ddl"
)

// statement reads up to the delimiter, keeping the text if asked, and reports whether it kept any.
func (s *Scanner) statement(keep bool) bool {
	var sp splitter
	for done := false; !done && s.fill(); {
		end, next := sp.split(s.rest, s.delimiter)
		if done = end < len(s.rest); keep {
			keep = s.keep(s.rest[:end])
		}
		s.rest = s.rest[next:]
		// Pasted definitions have no delimiter.
		done = done || s.ends && sp.atRest() && string(s.delimiter) == ";" && s.fill() && startsAnother(s.rest, sp.code)
	}
	if sp.quote != 0 && sp.quote != '\n' && !keep && !s.tool && s.err == nil {
		s.err = ErrUnclosed
	}
	return keep && sp.code
}

// keep adds to the item's text, and reports whether there is reason to go on doing so.
func (s *Scanner) keep(text []byte) bool {
	s.item.Text = append(s.item.Text, text...)
	if body, ok := bytes.CutSuffix(s.item.Text, []byte("\r\n")); ok {
		s.item.Text = append(body, '\n')
	}
	if len(s.item.Text) <= MaxStatement {
		return true
	}
	if ddl.Concerns(s.item.Text) {
		s.err = fmt.Errorf("line %d: the definition is longer than %d MiB", s.item.Line, MaxStatement>>20)
	}
	return false
}

// splitter finds the end of a statement that comes in pieces.
type splitter struct {
	quote   byte // the open quote; '*' in a comment, '\n' in one that ends with the line
	escaped bool
	depth   int  // of parentheses
	code    bool // there has been more than comments
}

func (sp *splitter) atRest() bool { return sp.quote == 0 && sp.depth <= 0 }

// split returns where in a piece the statement ends and the next starts, or its length twice.
func (sp *splitter) split(piece, delimiter []byte) (end, next int) {
	for i := 0; i < len(piece); i++ {
		if sp.quote != 0 {
			i += sp.skipQuoted(piece[i:]) - 1
			continue
		}
		switch c := piece[i]; {
		case c == delimiter[0] && bytes.HasPrefix(piece[i:], delimiter):
			return i, i + len(delimiter)
		case c == '#', c == '-' && len(piece) > i+2 && piece[i+1] == '-' && piece[i+2] <= ' ':
			sp.quote = '\n'
		case c == '/' && isPlainComment(piece[i:]):
			sp.quote = '*'
			i++
		case c > ' ':
			sp.note(c)
		}
	}
	return len(piece), len(piece)
}

func (sp *splitter) note(c byte) {
	sp.code = true
	switch c {
	case '\'', '"', '`':
		sp.quote = c
	case '(':
		sp.depth++
	case ')':
		sp.depth--
	}
}

// isPlainComment tells /* from the conditional comments that hold SQL.
func isPlainComment(text []byte) bool {
	body, ok := bytes.CutPrefix(text, []byte("/*"))
	body = bytes.TrimPrefix(body, []byte("M"))
	return ok && (!bytes.HasPrefix(body, []byte("!")) || bytes.HasPrefix(body, []byte("!999999")))
}

// skipQuoted returns how many bytes of text are inside the open quote or comment.
func (sp *splitter) skipQuoted(text []byte) int {
	if sp.quote == '*' {
		if i := bytes.Index(text, []byte("*/")); i >= 0 {
			sp.quote = 0
			return i + 2
		}
		return len(text)
	}
	quote, escapes, i := sp.quote, sp.quote == '\'' || sp.quote == '"', 0
	if sp.escaped {
		i++
	}
	for ; i < len(text); i++ {
		if c := text[i]; c == quote {
			sp.quote, sp.escaped = 0, false
			return i + 1
		} else if c == '\\' && escapes {
			i++
		}
	}
	sp.escaped = i > len(text)
	return len(text)
}
