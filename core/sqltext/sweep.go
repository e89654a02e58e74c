package sqltext

import "bytes"

// Sweeps reports whether a statement is an UPDATE or DELETE with neither WHERE
// nor LIMIT of its own, nor a join condition that could pick rows. The WHERE 1
// that tools and query builders write counts as none.
func Sweeps(sql []byte) bool {
	if hasPlainWhere(sql) {
		return false
	}
	for _, d := range Dialects(sql) {
		c := NewCursor(sql, d)
		c.SkipPrefixes()
		if !c.AcceptAny("UPDATE", "DELETE") || c.SkipTo("WHERE", "LIMIT", "ON", "NATURAL", "JOIN", "BEFORE") && !c.acceptWhereTrue() {
			return false
		}
	}
	return true
}

func (c *Cursor) acceptWhereTrue() bool {
	one := func() bool { return string(c.Take().Text) == "1" }
	return c.Accept("WHERE") && (c.Accept("TRUE") || one() && (!c.Accept("=") || one())) && c.Done()
}

// hasPlainWhere finds the WHERE of an ordinary statement without the lexer, since
// indexing asks about each one. It gives up at an escaped quote, or a comment that may be more than a tag.
func hasPlainWhere(sql []byte) bool {
	const where = "where"
	depth := 0
	for i := 0; i+len(where) < len(sql); i++ {
		switch c := sql[i]; c {
		case '\'', '"', '`':
			length := bytes.IndexByte(sql[i+1:], c)
			if i += length + 1; length < 0 || sql[i-1] == '\\' {
				return false
			}
		case '(':
			depth++
		case ')':
			depth--
		case '#', '-':
			if c == '#' || sql[i+1] == '-' {
				return false
			}
		case '/':
			if sql[i+1] != '*' {
				continue
			}
			text, _, closed := bytes.Cut(sql[i+2:], []byte("*/"))
			if i += len(text) + len("/**/") - 1; !closed || bytes.IndexByte(text[:min(len(text), len("M!"))], '!') >= 0 {
				return false
			}
		case 'w', 'W':
			if end := i + len(where); depth == 0 && i > 0 && sql[i-1] <= ' ' && sql[end] <= ' ' && bytes.EqualFold(sql[i:end], []byte(where)) {
				condition := bytes.TrimSpace(sql[end:])
				return len(condition) > 0 && condition[0] != '1' && condition[0] != '/' && !bytes.EqualFold(condition[:min(len(condition), 4)], []byte("true"))
			}
		}
	}
	return false
}
