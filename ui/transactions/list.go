package transactions

import (
	"time"

	"binlens/core/filter/term"
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
	"binlens/ui/undo"
)

const (
	listID = "transactions"
	// lineRunes is more than the engine sends of a statement or a row.
	lineRunes = 1024
	// wideList is the width from which the list has room for GTIDs.
	wideList = 1500
)

// List is all transactions in log order, or one of their rankings.
type List struct {
	state.Ref
	grid  kit.Grid
	rows  state.Pages[model.Transaction]
	shown listed
	most  int64 // the score at the top of a ranking
}

// listed is what decides the rows of the list.
type listed struct {
	logSet int64
	filter string
	order  model.TransactionOrder
}

// Init is called by Vugu whenever the list comes on screen.
func (c *List) Init() {
	c.grid.ID, c.grid.Label, c.grid.Row, c.grid.Choose = listID, "Transactions", c.row, func(int64) {}
}

// Compute is called by Vugu before each build.
func (c *List) Compute() {
	if now := (listed{c.App.LogSet(), c.App.Filter, model.TransactionOrder(c.App.Subject)}); now != c.shown {
		c.shown, c.most = now, 0
		c.grid.Rewind()
	}
	c.rows.Get(c.App, "/transactions", "order", c.App.Subject)
	c.grid.Count, c.grid.Columns = c.rows.Total, []kit.Column{
		{Title: "Time (" + c.App.ZoneName() + ")", Width: "156px", Help: "Its earliest timestamp"}, {Title: "Position", Width: "224px"},
		{Title: "Duration", Width: "88px", Class: "num", Help: "In whole seconds. MariaDB and MySQL 5 may not log how long the last statement ran"},
		{Title: "Rows", Width: "96px", Class: "num"}, {Title: "Size", Width: "92px", Class: "num"},
		{Title: "Tables", Width: "minmax(160px,1fr)"}, {Title: "First statement", Width: "minmax(200px,2fr)"},
	}
	if c.grid.Width() >= wideList {
		c.grid.Columns = append(c.grid.Columns, kit.Column{Title: "GTID", Width: "360px", Class: "muted"})
	}
}

func (c *List) row(i int64) kit.Row {
	t := c.rows.Row(i)
	if t == nil {
		return failedRow(c.rows.Failure(i))
	}
	open := func() { Open(c.App, t.Seq) }
	ranked := func(order model.TransactionOrder, score int64, text string) kit.Cell {
		cell := kit.Cell{Text: text, Class: kit.When(score == 0, "muted")}
		if order == c.shown.order {
			c.most = max(c.most, score)
			cell.Bar = format.Share(score, c.most)
		}
		return cell
	}
	cells := []kit.Cell{
		{Text: c.App.Time(t.Time)}, {Text: place(t), Help: "Open the transaction at " + place(t), Do: open, Class: "place"},
		ranked(model.ByDuration, t.Seconds, seconds(t.Seconds)), ranked(model.ByRows, t.Rows(), format.LoggedRows(t.Rows(), t.Writes)), ranked(model.ByBytes, t.Bytes, format.Size(t.Bytes)),
		tablesCell(t), statementCell(t), {Text: t.GTID},
	}
	return kit.Row{Cells: cells[:len(c.grid.Columns)], Do: open, Menu: func() []state.Action { return actions(c.App, t) }}
}

// failedRow is a row that has not arrived, with the reason if it will not.
func failedRow(err error) kit.Row {
	if err == nil {
		return kit.Row{}
	}
	return kit.Row{Class: "waiting", Cells: []kit.Cell{{Text: format.Sentence(err)}}}
}

func place(t *model.Transaction) string { return format.Place(t.File, t.Position) }

func seconds(n int64) string { return format.Duration(time.Duration(n) * time.Second) }

func tablesCell(t *model.Transaction) kit.Cell {
	if len(t.Tables) == 0 {
		return kit.Cell{}
	}
	first := t.Tables[0]
	cell := kit.Cell{Text: format.Line(format.Table(first.DB, first.Table), lineRunes), Filter: term.Table(first.DB, first.Table)}
	cell.Text += kit.When(t.TableCount > 1, " +"+format.Count(t.TableCount-1))
	for _, table := range t.Tables {
		cell.Help += format.Table(table.DB, table.Table) + ": " + format.Plural(table.Rows(), "row") + "\n"
	}
	return cell
}

func statementCell(t *model.Transaction) kit.Cell {
	cell := kit.Cell{Text: format.Line(t.SQL, lineRunes)}
	if t.SQL == "" {
		cell.Text, cell.Class = changes(t.Activity), "muted"
	}
	if cell.Badge, cell.Tone = trouble(t); cell.Badge == "" && t.DDL {
		cell.Badge, cell.Tone = "DDL", kit.DDL
	}
	return cell
}

// trouble names what is unusual about a transaction, if anything.
func trouble(t *model.Transaction) (string, kit.Tone) {
	switch {
	case t.Damaged:
		return "damaged" + kit.When(t.Outcome != model.Committed, ", "+t.Outcome.String()), kit.Bad
	case t.Outcome != model.Committed:
		return t.Outcome.String(), kit.Warn
	}
	return "", kit.Neutral
}

// changes writes "2 inserts, 1 delete".
func changes(a model.Activity) (text string) {
	for i, n := range []int64{a.Inserts, a.Updates, a.Deletes} {
		if n > 0 {
			text += kit.When(text != "", ", ") + format.Plural(n, []string{"insert", "update", "delete"}[i])
		}
	}
	return text
}

// showEvents opens the event table on a part of a transaction, whatever the filter.
func showEvents(app *state.State, t *model.Transaction, part string) {
	app.Go(state.Place{View: state.EventsView, Filter: term.And(term.Txn(t.Seq), part), Selected: model.NoEvent})
}

func actions(app *state.State, t *model.Transaction) []state.Action {
	return append([]state.Action{
		{Label: "Open the transaction", Do: func() { Open(app, t.Seq) }},
		{Label: "Show its events", Do: func() { showEvents(app, t, "") }},
		{Label: "Undo it…", Do: func() { undo.Open(app, term.Txn(t.Seq)) }},
	}, copyActions(app, t)...)
}

func copyActions(app *state.State, t *model.Transaction) []state.Action {
	items := []state.Action{{Label: "Copy file and position", Do: func() { app.Copy("the file and position", place(t)) }}}
	if t.GTID != "" {
		items = append(items, state.Action{Label: "Copy GTID", Do: func() { app.Copy("the GTID", t.GTID) }})
	}
	return items
}

func (c *List) empty() string {
	none := "No transaction" + kit.When(c.App.Filter != "", " that matches the filter")
	switch c.shown.order {
	case model.ByRows:
		return none + " has logged rows."
	case model.ByDuration:
		return none + " is known to have taken a second or more."
	}
	return none + " was logged."
}
