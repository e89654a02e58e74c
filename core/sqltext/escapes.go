package sqltext

import "bytes"

// Dialects returns the ways to read a statement whose sql_mode is not known:
// with backslash escapes, without them, or both if the text cannot tell.
func Dialects(sql []byte) []Dialect {
	escaping, plain := Dialect{}, Dialect{Mode: NoBackslashEscapes}
	if escapedQuote(sql) < 0 {
		return []Dialect{escaping}
	}
	switch a, b := oddities(sql, escaping), oddities(sql, plain); {
	case a < b:
		return []Dialect{escaping}
	case b < a:
		return []Dialect{plain}
	}
	return []Dialect{escaping, plain}
}

// escapedQuote returns the offset of the first quote that a backslash escapes, or -1.
func escapedQuote(sql []byte) int {
	for at := 0; at < len(sql); at += 2 {
		i := bytes.IndexByte(sql[at:], '\\')
		if at += i; i < 0 || at+1 == len(sql) {
			break
		}
		if sql[at+1] == '\'' || sql[at+1] == '"' {
			return at + 1
		}
	}
	return -1
}

// oddities counts the signs that the insides of strings were taken for SQL:
// stray backslashes, and words that touch a quote.
func oddities(sql []byte, d Dialect) (count int) {
	var last Token
	for c := NewCursor(sql, d); c.Token.Type != EOF; last = c.Take() {
		t := c.Token
		touch := last.End() == t.Start
		opens := (t.Type == String || t.Type == Unclosed) && (last.Type == Number || last.Type == Word && !isIntroducer(last, t))
		closes := last.Type == String && (t.Type == Word || t.Type == Number)
		if t.Is(`\`) || touch && (opens || closes) {
			count++
		}
	}
	return count
}

// unambiguous returns a cursor over as much of sql as surely keeps strings apart from the rest.
func unambiguous(sql []byte) Cursor {
	quote := escapedQuote(sql)
	if quote < 0 {
		return NewCursor(sql, Dialect{})
	}
	dialects := Dialects(sql)
	if len(dialects) > 1 {
		sql = sql[:quote]
	}
	return NewCursor(sql, dialects[0])
}
