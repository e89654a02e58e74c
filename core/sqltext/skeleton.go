package sqltext

import "bytes"

// AppendSkeleton appends the statement with its simple strings emptied and its
// simple numbers as 0. It is far quicker than AppendShape, and statements with
// equal skeletons have equal shapes. It reports false for a statement that needs
// the lexer: one with a comment, a backslash, a double quote or an open quote.
func AppendSkeleton(dst, sql []byte) (out []byte, ok bool) {
	if bytes.IndexByte(sql, '\\') >= 0 {
		return dst, false
	}
	copied := 0
	for i := 0; i < len(sql); i++ {
		switch c := sql[i]; {
		case c > '9' && c != '`' || c == ' ':
		case c >= '0' && c <= '9':
			end := endOfNumber(sql, i)
			if (i == 0 || !joinsNumber(sql[i-1])) && (end == len(sql) || !joinsNumber(sql[end])) {
				dst, copied = append(append(dst, sql[copied:i]...), '0'), end
			}
			i = end - 1
		case c == '\'' || c == '`':
			length := bytes.IndexByte(sql[i+1:], c)
			if length < 0 {
				return dst, false
			}
			if c == '\'' && (i == 0 || sql[i-1] != '@') {
				dst, copied = append(dst, sql[copied:i+1]...), i+1+length
			}
			i += 1 + length
		case c == '"' || c == '#', i > 0 && (c == '*' && sql[i-1] == '/' || c == '-' && sql[i-1] == '-'):
			return dst, false
		}
	}
	return append(dst, sql[copied:]...), true
}

// endOfNumber returns the end of digits with at most one point inside them.
func endOfNumber(sql []byte, i int) int {
	digitAt := func(i int) bool { return i < len(sql) && sql[i] >= '0' && sql[i] <= '9' }
	for digitAt(i) {
		i++
	}
	if digitAt(i+1) && sql[i] == '.' {
		for i++; digitAt(i); {
			i++
		}
	}
	return i
}

// joinsNumber reports whether digits beside a byte may be part of something else: t1, 0x1f, t.1, @1, 1e-5.
func joinsNumber(c byte) bool {
	return isWordByte(c) || c == '.' || c == '@' || c == '`' || c == '+' || c == '-'
}
