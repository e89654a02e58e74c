package dumptext

import (
	"bytes"
	"strings"

	"binlens/core/sqltext"
)

// paste is what a copied terminal session has shown so far.
type paste struct {
	promptDB  string // the current database, from a prompt or a USE typed at one
	commandDB string // the one in the last SHOW CREATE TABLE db.name
}

// pasted deals with a line that a client printed, if that is what comes next. It leaves any statement in the item.
func (s *Scanner) pasted() bool {
	if command, ok := s.paste.prompt(s.rest); ok {
		if firstWord(command) == "CREATE" {
			s.rest = command
			s.pastedStatement()
		} else {
			s.paste.command(command)
			s.skipLine()
		}
		return true
	}
	start, batch := definitionStart(s.rest)
	if start < 0 {
		return false
	}
	s.rest = s.rest[start:]
	if batch && bytes.Contains(s.rest, []byte(` (\n`)) {
		s.batchLine()
	} else {
		s.pastedStatement()
	}
	s.item.DB, s.paste.commandDB = s.paste.database(), ""
	return true
}

func (s *Scanner) pastedStatement() {
	s.item.DB = s.paste.promptDB
	if !s.statement(true) {
		s.item.Text = s.item.Text[:0]
	}
}

func (p *paste) database() string {
	if p.commandDB != "" {
		return p.commandDB
	}
	return p.promptDB
}

// maxLead is more than a prompt, or a name with its frame, can take.
const maxLead = 512

// prompt returns what was typed after "mysql>" or "MariaDB [db]>".
func (p *paste) prompt(line []byte) (command []byte, ok bool) {
	lead, _, found := bytes.Cut(line[:min(len(line), maxLead)], []byte("> "))
	if !found {
		return nil, false
	}
	client, db, bracketed := strings.Cut(string(lead), " [")
	if !strings.EqualFold(client, "mysql") && client != "MariaDB" {
		return nil, false
	}
	if bracketed {
		p.promptDB = strings.TrimSuffix(strings.TrimSuffix(db, "]"), "(none)")
	}
	return bytes.TrimLeft(line[len(lead)+1:], " "), true
}

func (p *paste) command(text []byte) {
	c := sqltext.NewCursor(text, sqltext.Dialect{})
	if c.Accept("USE") {
		p.promptDB = c.Token.Value()
	} else if c.Accept("SHOW", "CREATE", "TABLE") {
		name, _ := c.Table("")
		p.commandDB = name.DB
	}
}

// definitionStart returns where CREATE starts in a result row, or -1.
func definitionStart(line []byte) (start int, batch bool) {
	lead := line[:min(len(line), maxLead)]
	before := "\t"
	switch {
	case bytes.HasPrefix(lead, []byte("| ")):
		before = " | "
	case bytes.HasPrefix(lead, []byte("Create Table: ")), bytes.HasPrefix(lead, []byte("Create Database: ")):
		before = ": "
	}
	i := bytes.Index(lead, []byte(before+"CREATE "))
	if i < 0 || before == "\t" && !repeatsName(lead[:i], lead[i:]) {
		return -1, false
	}
	return i + len(before), before == "\t"
}

// repeatsName tells a batch row, whose first cell is the name in its second, from SQL with a tab in it.
func repeatsName(name, definition []byte) bool {
	if i := bytes.IndexAny(name, "`\""); i >= 0 {
		name = name[:i] // quotes are doubled in the definition
	}
	return len(name) > 0 && bytes.Contains(definition, name)
}

// batchLine reads a definition that the client printed on one line, with escapes.
func (s *Scanner) batchLine() {
	for s.keep(s.rest) && !s.ends {
		if s.rest = nil; !s.fill() {
			break
		}
	}
	s.skipLine()
	unescape := strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\0`, "\x00", `\\`, `\`)
	s.item.Text = []byte(unescape.Replace(string(s.item.Text)))
}

// startsAnother reports whether a line cannot continue the statement before it.
func startsAnother(line []byte, afterCode bool) bool {
	if _, isPrompt := new(paste).prompt(line); isPrompt || !afterCode {
		return true
	}
	if start, _ := definitionStart(line); start >= 0 {
		return true
	}
	for _, lead := range []string{"CREATE TABLE ", "CREATE DATABASE ", "+--", "***", "Table\t", "USE `", "1 row in set", "```"} {
		if bytes.HasPrefix(line, []byte(lead)) {
			return true
		}
	}
	return false
}
