package finding

import (
	"cmp"
	"errors"
	"fmt"

	"binlens/core/dml"
	"binlens/core/model"
	"binlens/core/rows"
	"binlens/core/value"
)

// What would remove a finding.
const (
	HelpDump = "Add the table's CREATE TABLE statement, or a dump made with --no-data."
	HelpLogs = "Open intact copies of all the logs, or those of a replica."

	helpFullImage = "Only binlog_row_image=FULL logs old values. Take them from a backup, or from a replica's logs."
)

// Unwritable words why rows have no statement. The help is empty if nothing that the user can add would give them one.
func Unwritable(t *rows.Table, err error) (text, help string) {
	switch {
	case errors.Is(err, dml.ErrNoNames):
		help = cmp.Or(t.Note, HelpDump)
	case errors.Is(err, value.ErrNotLogged), errors.Is(err, value.ErrOnlyChanges):
		help = helpFullImage
	case errors.Is(err, value.ErrUnknownSign), errors.Is(err, value.ErrUnknownCharset):
		help = HelpDump
	}
	return fmt.Sprintf("Rows of %s.%s have no exact SQL: %v.", t.DB, t.Name, err), help
}

// AddUndecided reports changes that the filter can neither take nor rule out.
func (l *List) AddUndecided(at Place, count int64) {
	l.Add(at, count, "The log does not tell whether some changes match the filter.",
		"Name a table in the filter, add table definitions, or select by transaction.")
}

// AddUnknownOutcome reports a selected change that may or may not have lasted.
func (l *List) AddUnknownOutcome(at Place) {
	l.Add(at, 1, "The logs do not tell whether some selected changes were committed.", HelpLogs)
}

// AddUncommitted reports selected changes that are known not to have been committed in the logs.
func (l *List) AddUncommitted(at Place, count int64, outcome model.Outcome) {
	help := "If they were committed afterwards, add the later logs."
	if outcome == model.RolledBack {
		help = ""
	}
	l.Add(at, count, "Changes that are "+outcome.String()+" are left out.", help)
}

// AddSeveralServers reports a selection in which a change may occur twice. Partial says what a partial result does about it.
func (l *List) AddSeveralServers(partial string) {
	l.Add(Nowhere(), 1, "The selection has changes in the logs of several servers, which may be the same changes. "+partial,
		"Open the logs of one server, or add file: to the filter.")
}

// AddDamage reports a problem that lies where it matters to the selection.
func (l *List) AddDamage(p model.Problem) {
	l.Add(Of(p), 1, "Damage may hide changes that matter here: "+p.Message, HelpLogs)
}

// AddOmittedProblems reports that the index has not kept every problem.
func (l *List) AddOmittedProblems() {
	l.Add(Nowhere(), 1, "The logs have more problems than can be assessed.", HelpLogs)
}

// AddUndefined reports a table whose names come from its table map alone.
func (l *List) AddUndefined(table string) {
	l.Add(Nowhere(), 1, "Only the column names of "+table+" are known, not its triggers, foreign keys, unique keys, generated columns or engine. "+
		"If the script would assign a generated column, it stops before it changes anything.", HelpDump)
}
