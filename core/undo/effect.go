package undo

import (
	"fmt"

	"binlens/core/decode"
	"binlens/core/sqltext"
)

// effect is what a statement does to the rows of a table.
type effect uint8

const (
	writes    effect = iota // changes rows that the log does not show
	redefines               // may change its columns or keys
	empties                 // removes all rows
)

type effectOn struct {
	Effect effect
	Table  tableID
}

type statement struct {
	At   place
	Verb string
}

func changesData(verb sqltext.Kind) bool {
	return verb.IsWrite() || verb.IsDDL() || verb == sqltext.Account || verb == sqltext.Other
}

func (v *surveyor) addStatement(e *decode.Event, selected bool) {
	sql := e.ClientCharset().AppendDisplay(v.scratch[:0], e.Query.SQL)
	v.scratch = sql
	what, matters := effectOf(e.Verb, sql)
	if !matters {
		return
	}
	tables := sqltext.Tables(sql, string(e.Query.DB))
	if selected {
		v.begin(e.File.Server, e.Seq)
		subject := ""
		// There can be thousands of these, each for another name.
		routine := what == redefines && (e.Verb == sqltext.Create || e.Verb == sqltext.Drop)
		if len(tables) > 0 && !routine {
			subject = " on " + tableID{DB: tables[0].DB, Name: tables[0].Name}.String()
		}
		v.Obstacles.add(placeOf(e), 1, fmt.Sprintf("%s%s is logged as a statement, without rows, and cannot be undone.", verbName(e.Verb), subject), helpBackup)
		if what != empties {
			return
		}
	}
	s := statement{placeOf(e), verbName(e.Verb)}
	if len(tables) == 0 && e.Verb.IsWrite() {
		v.Statements[effectOn{writes, tableID{Server: e.File.Server}}] = s
	}
	for _, t := range tables {
		if t.Name != "" || what == empties {
			v.Statements[effectOn{what, tableID{e.File.Server, t.DB, t.Name}.folded()}] = s
		}
	}
}

func verbName(verb sqltext.Kind) string {
	switch verb {
	case sqltext.Account:
		return "A change to an account"
	case sqltext.Other:
		return "An unknown command"
	}
	return verb.String()
}

// effectOf says what a statement does to the tables it names. Temporary tables do not matter.
func effectOf(verb sqltext.Kind, sql []byte) (what effect, matters bool) {
	if !verb.IsDDL() {
		return writes, true
	}
	c := sqltext.NewCursor(sql, sqltext.Dialect{})
	c.SkipPrefixes()
	c.Take()
	replaces := c.Accept("OR", "REPLACE")
	switch {
	case c.Accept("TEMPORARY"):
		return redefines, false
	case verb == sqltext.Truncate, (verb == sqltext.Drop || replaces) && c.AcceptAny("TABLE", "TABLES", "DATABASE", "SCHEMA"):
		return empties, true
	}
	return redefines, true
}
