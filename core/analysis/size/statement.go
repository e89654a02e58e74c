package size

import (
	"bytes"
	"strings"

	"binlens/core/filter/compare"
	"binlens/core/rows"
	"binlens/core/sqltext"
)

// statement is what the text of an INSERT, REPLACE or UPDATE says it assigns.
type statement struct {
	seq  int64
	verb sqltext.Kind // Other if the text does not tell
	// all says that it lists no columns and so assigns every one, and upsert
	// that it has ON DUPLICATE KEY UPDATE.
	all, upsert     bool
	tables, columns []name

	text      []byte // of the names
	duplicate *compare.Needle
}

type name struct{ from, to int }

// read takes in a statement, which may be only the start of one.
func (s *statement) read(seq int64, sql []byte, whole bool) {
	s.seq, s.verb, s.all, s.upsert = seq, sqltext.Other, false, false
	s.tables, s.columns, s.text = s.tables[:0], s.columns[:0], s.text[:0]
	if len(sql) == 0 {
		return
	}
	c := sqltext.NewCursor(sql, sqltext.Dialect{})
	c.SkipPrefixes()
	switch verb := c.Take(); {
	case verb.Is("INSERT"):
		s.readInsert(&c, sqltext.Insert, sql)
	case verb.Is("REPLACE"):
		s.readInsert(&c, sqltext.Replace, nil)
	case verb.Is("UPDATE"):
		for !c.Done() && !c.Token.Is("SET") {
			s.tables = s.keep(s.tables, c.Take())
		}
		if c.Accept("SET") && (s.readAssignments(&c) || whole) {
			s.verb = sqltext.Update
		}
	}
}

func (s *statement) readInsert(c *sqltext.Cursor, verb sqltext.Kind, sql []byte) {
	for c.Token.IsAny("LOW_PRIORITY", "HIGH_PRIORITY", "DELAYED", "IGNORE", "INTO") {
		c.Take()
	}
	s.tables = s.keep(s.tables, lastOfPath(c))
	if c.Accept("PARTITION") {
		c.Skip()
	}
	switch {
	case c.Accept("SET"):
		s.readAssignments(c)
	case c.Token.Is("(") && !c.Peek().IsAny("SELECT", "WITH", "("):
		for c.AcceptAny("(", ",") && !c.Token.Is(")") {
			s.columns = s.keep(s.columns, lastOfPath(c))
		}
		if !c.Accept(")") {
			return
		}
	default:
		s.all = !c.Accept("VALUES", "(", ")")
	}
	s.verb = verb
	if s.duplicate == nil {
		s.duplicate = compare.NewNeedle("duplicate")
	}
	// Searching is far quicker than reading all the values.
	for more := s.duplicate.In(sql); more && c.SkipTo("ON"); c.Take() {
		if s.upsert = c.Accept("ON", "DUPLICATE", "KEY", "UPDATE"); s.upsert {
			s.readAssignments(c)
			return
		}
	}
}

// readAssignments reads "a = …, b = …", and reports whether something follows.
func (s *statement) readAssignments(c *sqltext.Cursor) bool {
	for {
		s.columns = s.keep(s.columns, lastOfPath(c))
		if found := c.SkipTo(",", "WHERE", "ORDER", "LIMIT", "ON"); !c.Accept(",") {
			return found
		}
	}
}

// lastOfPath consumes a name such as db.table.column, and returns its last part.
func lastOfPath(c *sqltext.Cursor) sqltext.Token {
	last := c.Take()
	for c.Accept(".") {
		last = c.Take()
	}
	return last
}

func (s *statement) keep(names []name, t sqltext.Token) []name {
	from := len(s.text)
	// Value allocates, and is needed only for a name with a quote in it.
	if bare := bytes.Trim(t.Text, "`\""); len(bare)+2 < len(t.Text) || bytes.ContainsAny(bare, "`\"") {
		s.text = append(s.text, t.Value()...)
	} else {
		s.text = append(s.text, bare...)
	}
	return append(names, name{from, len(s.text)})
}

func (s *statement) is(n name, other string) bool {
	return n.to-n.from == len(other) && strings.EqualFold(string(s.text[n.from:n.to]), other)
}

// writes reports whether the statement itself writes a table, and not through a trigger or view.
func (s *statement) writes(t *rows.Table) bool {
	for _, n := range s.tables {
		if s.verb != sqltext.Other && s.is(n, t.Name) {
			return true
		}
	}
	return false
}

// mark sets which columns of a table are assigned, and reports whether that can be told.
func (s *statement) mark(t *rows.Table, uses []use) bool {
	if len(s.columns) > 0 && !s.all && t.NamesFrom == rows.NoNames {
		return false
	}
	for i := range uses {
		uses[i].assigned = s.all && !t.Columns[i].Invisible
	}
	// Statements tend to name columns in the table's order, so each search starts after the last.
	i := 0
	for _, n := range s.columns {
		for range uses {
			if i = (i + 1) % len(uses); s.is(n, t.Columns[i].Name) {
				uses[i].assigned = true
				break
			}
		}
	}
	return true
}
