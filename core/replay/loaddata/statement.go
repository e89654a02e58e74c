// Package loaddata turns a logged LOAD DATA statement and its file into one
// INSERT or REPLACE, so that a script needs no file beside it.
package loaddata

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"binlens/core/sqltext"
)

var errSyntax = errors.New("it has a clause that has no equivalent in INSERT")

// Statement is what a LOAD DATA statement says. Its SQL is as logged.
type Statement struct {
	// Charset is that of the file, or "" for that of the default database.
	Charset string

	verb, table string
	format      format
	ignoreLines int
	targets     []target
	assignments []assignment
}

// target takes one field: a column, or else a user variable.
type target struct{ column, variable string }

// assignment is one item of the SET clause.
type assignment struct {
	column string
	parts  []part
}

// part is some text of an expression, then the field of that number unless it is negative.
type part struct {
	text  string
	field int
}

// Parse reads a statement as servers log it.
func Parse(sql []byte, dialect sqltext.Dialect) (*Statement, error) {
	c := sqltext.NewCursor(sql, dialect)
	s := &Statement{verb: "INSERT", format: format{fieldEnd: "\t", lineEnd: "\n", escape: `\`}}
	if !c.Accept("LOAD", "DATA") {
		return nil, errors.New("it loads XML")
	}
	for !c.Done() && !c.Accept("INTO", "TABLE") {
		switch word := c.Take(); {
		case word.Is("REPLACE"):
			s.verb = "REPLACE"
		case word.IsAny("IGNORE", "LOCAL") && s.verb == "INSERT":
			s.verb = "INSERT IGNORE"
		}
	}
	start := c.Token.Start
	c.SkipTo("CHARACTER", "FIELDS", "COLUMNS")
	s.table = strings.TrimSpace(string(sql[min(start, c.Token.Start):c.Token.Start]))
	if c.Accept("CHARACTER", "SET") {
		s.Charset = c.Take().Value()
	}
	s.readFormat(&c)
	if c.Accept("(") {
		s.readTargets(&c)
	}
	if c.Accept("SET") {
		s.readAssignments(&c, sql)
	}
	if !c.Done() || s.table == "" || s.assignsTwice() {
		return nil, errSyntax
	}
	return s, s.format.check()
}

func (s *Statement) readFormat(c *sqltext.Cursor) {
	f := &s.format
	terminator := &f.fieldEnd
	for {
		switch {
		case c.AcceptAny("FIELDS", "COLUMNS", "OPTIONALLY"):
		case c.Accept("LINES"):
			terminator = &f.lineEnd
		case c.Accept("TERMINATED", "BY"):
			*terminator = c.Take().Value()
		case c.Accept("ENCLOSED", "BY"):
			f.quote = c.Take().Value()
		case c.Accept("ESCAPED", "BY"):
			f.escape = c.Take().Value()
		case c.Accept("STARTING", "BY"):
			f.lineStart = c.Take().Value()
		case c.Accept("IGNORE"):
			s.ignoreLines, _ = strconv.Atoi(c.Take().Value()) // too large a number gives the largest
		default:
			return
		}
	}
}

func (s *Statement) readTargets(c *sqltext.Cursor) {
	for !c.Done() && !c.Accept(")") {
		if c.Accept("@") {
			s.targets = append(s.targets, target{variable: c.Take().Value()})
		} else {
			s.targets = append(s.targets, target{column: string(c.Take().Text)})
		}
		c.Accept(",")
	}
}

func (s *Statement) readAssignments(c *sqltext.Cursor, sql []byte) {
	for !c.Done() {
		a := assignment{column: string(c.Take().Text)}
		if !c.Accept("=") && !c.Accept(":", "=") {
			return
		}
		start, end := c.Token.Start, c.Token.Start
		for depth := 0; !c.Done() && (depth > 0 || !c.Accept(",")); {
			t := c.Take()
			switch end = t.End(); {
			case t.Is("("):
				depth++
			case t.Is(")"):
				depth--
			case t.Is("@") && s.fieldOf(c.Token.Value()) >= 0:
				name := c.Take()
				a.parts = append(a.parts, part{string(sql[start:t.Start]), s.fieldOf(name.Value())})
				start, end = name.End(), name.End()
			}
		}
		a.parts = append(a.parts, part{string(sql[start:end]), -1})
		s.assignments = append(s.assignments, a)
	}
}

func (s *Statement) assignsTwice() bool {
	return slices.ContainsFunc(s.assignments, func(a assignment) bool {
		return len(s.targets) == 0 || slices.ContainsFunc(s.targets, func(t target) bool { return strings.EqualFold(t.column, a.column) })
	})
}

// fieldOf returns the last field that is read into a variable, or -1.
func (s *Statement) fieldOf(variable string) int {
	found := -1
	for i, t := range s.targets {
		if t.column == "" && strings.EqualFold(t.variable, variable) {
			found = i
		}
	}
	return found
}
