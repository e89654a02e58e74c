package sqltext

import "bytes"

// foldedList stands for one or more lists that hold only literals.
const foldedList = "(...)"

// AppendShape appends the statement with what varies between its runs removed:
// literals become ?, lists of them (...), comments go, and spacing and the case
// of common keywords are made uniform.
func AppendShape(dst, sql []byte) []byte {
	s := shaper{out: dst, base: len(dst), list: -1}
	for c := unambiguous(sql); c.Token.Type != EOF; {
		t := c.Take()
		switch {
		case isLiteral(t) || t.IsAny("NULL", "TRUE", "FALSE") && !s.endsWith(" IS") && !s.endsWith(" NOT"):
			s.literal(t)
		case isIntroducer(t, c.Token), t.IsAny("-", "+") && c.Token.Type == Number && !s.operand:
		case t.Is(";") && c.Token.Type == EOF:
		default:
			s.token(t)
		}
	}
	return s.out
}

func isLiteral(t Token) bool { return t.Type >= String && t.Type != Symbol }

// isIntroducer recognises the character set in _utf8'text' and N'text'.
func isIntroducer(t, next Token) bool {
	return t.Type == Word && (next.Type == String || next.Type == Binary) && (t.Text[0] == '_' || t.Is("N"))
}

type shaper struct {
	out     []byte
	base    int  // where the shape starts in out
	list    int  // start of the open list if it holds only literals so far, else -1
	operand bool // the last token was a value, so a sign after it is an operator
}

func (s *shaper) endsWith(suffix string) bool {
	return bytes.HasSuffix(s.out[s.base:], []byte(suffix))
}

func (s *shaper) literal(t Token) {
	if t.Type != String || !s.endsWith("?") {
		s.space('?')
		s.out = append(s.out, '?')
	}
	s.operand = true
}

func (s *shaper) token(t Token) {
	if t.Is(")") && s.list >= 0 && s.endsWith("?") {
		s.foldList()
		return
	}
	var buf keywordBuffer
	text := t.Text
	word := t.keyword(&buf)
	keyword := isKeyword(word) && !s.endsWith(".")
	if keyword {
		text = word
	}
	s.space(text[0])
	if t.Is("(") {
		s.list = len(s.out)
	} else if !t.Is(",") {
		s.list = -1
	}
	s.out = append(s.out, text...)
	s.operand = t.Is(")") || t.IsName() && !keyword
}

func (s *shaper) foldList() {
	s.out, s.list, s.operand = s.out[:s.list], -1, true
	if s.endsWith(foldedList + ", ") {
		s.out = s.out[:len(s.out)-len(", ")]
	} else {
		s.out = append(s.out, foldedList...)
	}
}

// space separates the last token from one that starts with next.
func (s *shaper) space(next byte) {
	if len(s.out) == s.base {
		return
	}
	last := s.out[len(s.out)-1]
	if last == '(' || last == '.' || last == '@' || next == ')' || next == '.' || next == ',' ||
		isComparison(last) && isComparison(next) || last == next && (last == '|' || last == '&') {
		return
	}
	s.out = append(s.out, ' ')
}

func isComparison(c byte) bool { return c == '<' || c == '>' || c == '=' || c == '!' || c == ':' }

func isKeyword(word []byte) bool {
	switch string(word) {
	case "ADD", "ALTER", "AND", "AS", "ASC", "BETWEEN", "BY", "CALL", "CASE", "COLUMN", "CREATE", "DATABASE",
		"DEFAULT", "DELETE", "DESC", "DISTINCT", "DROP", "DUPLICATE", "ELSE", "EXISTS", "FROM", "GROUP", "HAVING",
		"IF", "IGNORE", "IN", "INDEX", "INNER", "INSERT", "INTERVAL", "INTO", "IS", "JOIN", "KEY", "LEFT", "LIKE",
		"LIMIT", "LOAD", "NOT", "NULL", "ON", "OR", "ORDER", "PRIMARY", "RENAME", "REPLACE", "RIGHT", "SELECT",
		"SET", "TABLE", "THEN", "TO", "TRUNCATE", "UNION", "UPDATE", "USING", "VALUES", "WHEN", "WHERE", "WITH":
		return true
	}
	return false
}
