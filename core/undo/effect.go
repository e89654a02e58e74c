package undo

import (
	"strings"

	"binlens/core/ddl"
	"binlens/core/decode"
	"binlens/core/sqltext"
)

// effect is what a statement does to the rows of a table.
type effect uint8

const (
	writes    effect = iota // changes rows that the log does not show
	empties                 // removes all rows
	redefines               // may change its columns, or move rows

	// These keep every row and every value.
	tunes   // changes only keys, options, triggers or partitioning
	widens  // adds columns that a statement can leave out
	demands // adds a column that an INSERT has to name
)

type effectOn struct {
	Effect effect
	Table  tableID
}

type statement struct {
	At   place
	Verb string
}

// effectOf says what a statement does to the tables it names. Temporary tables do not matter.
func effectOf(e *decode.Event, sql []byte) (what effect, matters bool) {
	if !e.Verb.IsDDL() {
		return writes, true
	}
	c := sqltext.NewCursor(sql, sqltext.Dialect{})
	c.SkipPrefixes()
	c.Take()
	replaces := c.Accept("OR", "REPLACE")
	switch {
	case c.Accept("TEMPORARY"):
		return redefines, false
	case e.Verb == sqltext.Truncate, (e.Verb == sqltext.Drop || replaces) && c.AcceptAny("TABLE", "TABLES", "DATABASE", "SCHEMA"):
		return empties, true
	case c.Accept("IGNORE"), c.Accept("ONLINE", "IGNORE"): // deletes the rows that a new key does not allow
		return redefines, true
	}
	vars, _ := e.Query.Vars() // those before an unreadable one still hold
	// A statement that cannot be read is nil, and may have done anything.
	parsed, _ := ddl.Parse(string(sql), ddl.Context{DB: string(e.Query.DB), Mode: sqltext.Mode(vars.SQLMode), MariaDB: e.Format.MariaDB, Version: e.Format.Version})
	switch s := parsed.(type) {
	case *ddl.CreateTrigger, *ddl.CreateTable: // MySQL logs an IF NOT EXISTS that did nothing; a DROP or RENAME before it counts by itself
		return tunes, true
	case *ddl.AlterTable:
		return effectOfAlter(s), true
	}
	return redefines, true
}

func effectOfAlter(s *ddl.AlterTable) effect {
	var none sqltext.TableName
	if s.MovesRows || s.RenameTo != none || s.SplitOff != none || s.Absorbed != none || s.AddVersioning || s.DropVersioning ||
		len(s.DropColumns)+len(s.RenameColumns)+len(s.NotNull) > 0 || s.ConvertTo != "" || s.Engine != "" && !strings.EqualFold(s.Engine, "InnoDB") {
		return redefines
	}
	what := tunes
	for _, c := range s.Columns {
		switch {
		case c.Old != "":
			return redefines
		case c.AutoIncrement, c.Null == ddl.NotNull && !c.HasDefault && !c.Generated:
			what = demands
		default:
			what = max(what, widens)
		}
	}
	return what
}
