package undo

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"binlens/core/dml"
	"binlens/core/model"
	"binlens/core/rows"
	"binlens/core/value"
)

// What would remove an obstacle.
const (
	helpDump      = "Add the table's CREATE TABLE statement, or a dump made with --no-data."
	helpFullImage = "Only binlog_row_image=FULL logs old values. Take them from a backup, or from a replica's logs."
	helpBackup    = "Restore a backup and replay the logs up to it, or leave it out of the selection."
	helpCompare   = "A partial script still checks each row when it runs, but cannot tell if a later write stored the same value."
	helpLogs      = "Open intact copies of all the logs, or those of a replica."
)

// findings holds each different text once. It travels by gob.
type findings []model.UndoFinding

func (f *findings) add(at place, count int64, text, help string) {
	*f = model.AddFindings(*f, model.UndoFinding{Text: text, Help: help, Count: count, Seq: at.Seq, Where: at.String()})
}

// merge adds findings from later in the logs.
func (f *findings) merge(later findings) { *f = model.AddFindings(*f, later.list()...) }

func (f *findings) list() []model.UndoFinding {
	return slices.SortedFunc(slices.Values(*f), func(a, b model.UndoFinding) int {
		return cmp.Or(cmp.Compare(a.Seq, b.Seq), cmp.Compare(a.Text, b.Text))
	})
}

// addUnwritable reports rows that have no statement.
func (f *findings) addUnwritable(at place, count int64, t *rows.Table, err error) {
	help := helpBackup
	switch {
	case errors.Is(err, dml.ErrNoNames):
		help = cmp.Or(t.Note, helpDump)
	case errors.Is(err, value.ErrNotLogged), errors.Is(err, value.ErrOnlyChanges):
		help = helpFullImage
	case errors.Is(err, value.ErrUnknownSign), errors.Is(err, value.ErrUnknownCharset):
		help = helpDump
	}
	f.add(at, count, fmt.Sprintf("Rows of %s.%s cannot be undone: %v.", t.DB, t.Name, err), help)
}

// Describe writes a finding as a line of text.
func Describe(f model.UndoFinding) string {
	text := f.Text
	switch {
	case f.Where != "" && f.Count > 1:
		text += fmt.Sprintf(" (%d times, first at %s)", f.Count, f.Where)
	case f.Where != "":
		text += fmt.Sprintf(" (%s)", f.Where)
	}
	if f.Help != "" {
		text += " " + f.Help
	}
	return text
}
