package secrets

import (
	"bytes"
	"slices"

	"binlens/core/sqltext"
)

// scanner reads tokens and remembers enough to tell which literals are secret.
// It has no grammar, so it also works inside routines and on a clipped statement.
type scanner struct {
	sql    []byte
	cursor sqltext.Cursor
	last   sqltext.Token
	hid    bool // the last token was a secret
	findings
	statement
}

// statement is the state that ends at a semicolon.
type statement struct {
	depth       int
	defines     bool // DDL, where password(10) is the prefix of an index
	grants      bool // GRANT or REVOKE, where UPDATE is a privilege
	writes      bool // DML
	identified  bool // after IDENTIFIED or SET PASSWORD
	setPassword bool // after SET PASSWORD, up to its =
	concatenate bool // after CONCAT, which may put a statement together
	everything  bool // every string from here on is secret

	// inValue is set in the expression after a secret's name, which began at valueDepth.
	inValue    bool
	valueDepth int

	inRows  bool  // after VALUES or SELECT
	selects bool  // the values are not in parentheses
	place   int   // in the current list of columns or values
	columns []int // the places of secret columns
}

func (s *scanner) run() {
	for {
		t := s.cursor.Take()
		s.comments(s.last.End(), t)
		switch t.Type {
		case sqltext.EOF:
			return
		case sqltext.Symbol:
			s.symbol(t)
			s.hid = false
		case sqltext.Word, sqltext.QuotedName:
			if s.isIntroducer(t) {
				s.last.Start = t.End() - len(s.last.Text) // the token before it still counts
				continue
			}
			s.name(t)
			s.hid = false
		default:
			s.literal(t)
		}
		s.last = t
	}
}

func (s *scanner) isIntroducer(t sqltext.Token) bool {
	return (t.Text[0] == '_' || t.Is("N")) && s.cursor.Token.Type >= sqltext.String && s.cursor.Token.Type != sqltext.Symbol
}

// comments looks at what lies between an offset and a token.
func (s *scanner) comments(from int, next sqltext.Token) {
	if next.Start-from > len("/**/") {
		text := bytes.TrimRight(s.sql[from:next.Start], " \t\r\n")
		text, closed := bytes.CutSuffix(text, []byte("*/"))
		s.text(from, text, next.Type == sqltext.EOF && !closed)
	}
}

func (s *scanner) text(offset int, text []byte, clipped bool) (found bool) {
	spans := inText(text, clipped)
	for _, inner := range spans {
		s.spans = append(s.spans, span{offset + inner.start, offset + inner.end})
	}
	return len(spans) > 0
}

func (s *scanner) symbol(t sqltext.Token) {
	switch t.Text[0] {
	case ';':
		s.statement = statement{}
	case '(':
		if s.depth++; s.depth == 1 && !s.selects {
			s.place = 0
		}
	case ')':
		s.depth--
		s.inValue = s.inValue && s.depth >= s.valueDepth
	case ',':
		s.inValue = s.inValue && s.depth > s.valueDepth
		if s.depth == 0 || s.depth == 1 && !s.selects {
			s.place++
		}
	case '=':
		s.everything = s.everything || s.setPassword
	case '@':
		// After a name or a string, it joins a user to a host.
		variable := s.last.Type == sqltext.Symbol || s.last.End() < t.Start
		s.variables = s.variables || variable && s.expectsSecret()
	}
}

func (s *scanner) name(t sqltext.Token) {
	switch {
	case t.Is("IDENTIFIED"):
		s.identified = true
	case t.Is("PASSWORD") && s.last.Is("SET") && s.cursor.Token.Is("FOR"):
		s.identified, s.setPassword = true, true
	case t.IsAny("CREATE", "ALTER"):
		s.defines = true
	case t.IsAny("INSERT", "REPLACE", "UPDATE", "DELETE") && !s.last.IsAny("ON", "OR"):
		s.writes, s.defines = !s.grants, false
	case t.IsAny("GRANT", "REVOKE"):
		s.grants = true
	case t.IsAny("CONCAT", "CONCAT_WS"):
		s.concatenate = true
	case t.IsAny("VALUES", "VALUE", "SELECT") && !s.inRows:
		s.inRows, s.selects, s.place = true, t.Is("SELECT"), 0
	case t.IsAny("WHERE", "AND", "OR", "FROM", "ON") && s.depth <= s.valueDepth:
		s.inValue, s.columns = false, nil
	default:
		s.identifier(bytes.Trim(t.Text, "`"))
	}
}

// identifier handles the name of a table, column, option, function or variable.
func (s *scanner) identifier(name []byte) {
	next := s.cursor.Token
	switch {
	case isSecretName(name):
		s.secretName(next)
	case !s.writes:
	case len(name) == len(systemDB) && hasPrefix(name, systemDB) && next.Is("."):
		s.everything = s.everything || isCredentialTable(s.cursor.Peek().Value())
	case s.last.IsAny("INTO", "UPDATE", "INSERT", "REPLACE", "IGNORE"):
		s.everything = s.everything || looksLikeCredentialTable(string(name), s.sql[next.Start:])
	}
}

func (s *scanner) secretName(next sqltext.Token) {
	switch {
	case s.inValue:
	case next.IsAny(",", ")"):
		if s.writes && !s.inRows && s.depth == 1 && len(s.columns) < maxColumns {
			s.columns = append(s.columns, s.place)
		}
	case next.Is("("):
		s.inValue, s.valueDepth = true, s.depth+1
	case next.Is(".") || s.identified:
	case next.Type != sqltext.Word || next.Is("LIKE") || s.last.Is("DECLARE"):
		s.inValue, s.valueDepth = true, s.depth
	}
}

// maxColumns is the most password columns of one statement, which keeps the search for them short.
const maxColumns = 64

func (s *scanner) expectsSecret() bool {
	return s.everything || s.inValue || s.inRows && slices.Contains(s.columns, s.place) ||
		s.identified && s.last.IsAny("BY", "AS", "USING", "REPLACE", "PASSWORD")
}

func (s *scanner) literal(t sqltext.Token) {
	switch {
	case t.Type == sqltext.Number:
		s.hid = s.inValue && !s.defines
	case s.hid || s.expectsSecret(): // strings side by side are one
		s.hid = true
	case t.Type == sqltext.Binary:
		s.hid = startsHash([]byte(t.Value()))
	default:
		s.quoted(t)
	}
	// An empty password is worth seeing.
	if s.hid && string(t.Text) != "''" {
		s.spans = append(s.spans, span{t.Start, t.End()})
	}
}

// quoted looks at a string that is not a secret by its place.
func (s *scanner) quoted(t sqltext.Token) {
	text, clipped := t.Text[1:], t.Type == sqltext.Unclosed
	if !clipped {
		text = text[:len(text)-1]
	}
	if s.text(t.Start+1, text, clipped) {
		s.everything = s.everything || s.concatenate
	} else if t.Text[0] == '"' && !s.cursor.Token.IsAny(",", ")") {
		s.identifier(text) // as it is under ANSI_QUOTES
	}
}
