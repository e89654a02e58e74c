package overview

import (
	"slices"
	"strings"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/export"
	"binlens/ui/kit"
	"binlens/ui/timeline"
	"binlens/ui/transactions"
	"binlens/ui/undo"
)

const (
	// statementRunes is more than the engine sends of a statement.
	statementRunes = 400
	// firstCallouts is how many of each sort are shown before "Show more".
	firstCallouts = 3
)

func (c *View) calloutColumns() []kit.Column {
	return []kit.Column{
		{Title: "Time (" + c.App.ZoneName() + ")", Class: "mono"}, {Title: "Change"}, {Title: "Rows", Class: "num"},
		{Title: "Table", Width: "fit-content(280px)", Class: "mono"}, {Title: "Statement", Class: "mono", Width: "minmax(0,1fr)"},
		{Title: "Open"}, {Title: "Recover"},
	}
}

// mixedCallouts puts a few of each sort first, so that none hides the others.
func (c *View) mixedCallouts() (rows []kit.Row) {
	var counted, uncounted, ddl, rest []kit.Row
	for _, out := range c.overview.Value.Callouts {
		sort := &ddl
		if out.Rows > 0 {
			sort = &counted
		} else if out.RowsUnknown {
			sort = &uncounted
		}
		if len(*sort) == firstCallouts {
			sort = &rest
		}
		*sort = append(*sort, c.callout(out))
	}
	return slices.Concat(counted, uncounted, ddl, rest)
}

func (c *View) callout(out model.Callout) kit.Row {
	open := func() { transactions.Open(c.App, out.Seq) }
	rows, recovery := kit.Cell{}, kit.Cell{
		Text: "From a backup…", Help: "The log does not hold the data that DDL destroys.", Do: func() { export.OpenRecovery(c.App, out.Filter) },
	}
	if out.Rows > 0 {
		rows = kit.Cell{Text: format.Count(out.Rows), Do: func() { c.App.ShowEvents(out.Filter) }}
		recovery = kit.Cell{Text: "Undo…", Do: func() { undo.Open(c.App, out.Filter) }}
	} else if out.RowsUnknown {
		rows = kit.Cell{Text: "unknown", Help: "It has no WHERE and was logged as a statement.", Class: "muted"}
		recovery.Help = "The log does not hold the rows that it changed."
	}
	if out.Outcome != model.Committed {
		recovery = kit.Cell{Text: out.Outcome.String(), Class: "muted"}
	}
	return kit.Row{Do: open, Cells: []kit.Cell{
		{Text: c.App.Time(out.Time)}, {Badge: out.Kind, Tone: calloutTone(out)}, rows,
		c.tableCell(out.DB, out.Table), kit.StatementCell(out.SQL), {Text: "Transaction", Do: open}, recovery,
	}}
}

func calloutTone(out model.Callout) kit.Tone {
	if out.Rows > 0 || out.RowsUnknown {
		return kit.Tone(out.Kind)
	}
	return kit.DDL
}

func (c *View) marks() (marks []timeline.Mark) {
	for _, out := range c.overview.Value.Callouts {
		marks = append(marks, timeline.Mark{
			Time: out.Time, Tone: calloutTone(out), Do: func() { transactions.Open(c.App, out.Seq) },
			Help: strings.ToUpper(out.Kind) + " " + format.Table(out.DB, out.Table) + kit.When(out.Rows > 0, ", "+format.Plural(out.Rows, "row")),
		})
	}
	return marks
}
