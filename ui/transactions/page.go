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

const stepsID = "transaction-steps"

// Page shows the whole of one transaction, whatever the filter.
type Page struct {
	state.Ref
	about   state.Query[model.TransactionPage]
	steps   state.Pages[model.TransactionStep]
	grid    kit.Grid
	subject string
}

// Init is called by Vugu whenever the page comes on screen.
func (c *Page) Init() {
	c.grid.ID, c.grid.Label, c.grid.Row, c.grid.Choose = stepsID, "Statements and rows", c.row, c.choose
	c.App.Focus(stepsID)
}

// Compute is called by Vugu before each build.
func (c *Page) Compute() {
	if c.subject != c.App.Subject {
		c.subject = c.App.Subject
		c.about.Reset()
		c.grid.Rewind()
	}
	c.about.Get(c.App, "/transaction", "seq", c.subject, "filter", "")
	c.steps.Get(c.App, "/transaction/steps", "seq", c.subject, "filter", "")
	c.grid.Count, c.grid.Columns = c.steps.Total, []kit.Column{
		{Title: "Time (" + c.App.ZoneName() + ")", Width: "156px"}, {Title: "Step", Width: "84px"},
		{Title: "Table", Width: "200px"}, {Title: "Statement or row", Width: "minmax(300px,1fr)"},
	}
}

func (c *Page) txn() *model.Transaction { return &c.about.Value.Transaction }

func (c *Page) title() string {
	if t := c.txn(); t.GTID != "" {
		return "Transaction " + t.GTID
	}
	return "Transaction at " + place(c.txn())
}

func (c *Page) outcome() kit.Badge {
	if text, tone := trouble(c.txn()); text != "" {
		return kit.Badge{Text: text, Tone: tone}
	}
	return kit.Badge{Text: model.Committed.String(), Tone: kit.Good}
}

// fact is one thing about the transaction. Filter, if any, selects those that share it.
type fact struct{ name, text, filter string }

func (c *Page) facts() (facts []fact) {
	t := &c.about.Value
	add := func(known bool, name, text, filter string) {
		if known {
			facts = append(facts, fact{name, text, filter})
		}
	}
	add(true, "At", place(&t.Transaction), "")
	add(t.Time != 0, "Began", c.App.ZonedTime(time.Unix(t.Time, 0)), "")
	add(true, "Duration", seconds(t.Seconds), "")
	add(true, "Size", format.Size(t.Bytes), "")
	add(true, "Rows", format.Count(t.Rows()), "")
	add(t.Writes > 0, "Writes without rows", format.Count(t.Writes), "")
	add(true, "Server", format.ID(t.ServerID), term.Server(t.ServerID))
	add(t.ThreadID != 0, "Thread", format.ID(t.ThreadID), term.Thread(t.ThreadID))
	add(t.XID != "", "XID", t.XID, "")
	add(t.Committed != 0, "Committed", c.App.ZonedTime(time.UnixMicro(t.Committed)), "")
	add(t.FirstCommitted != 0 && t.FirstCommitted != t.Committed, "Delay", micros(t.Committed-t.FirstCommitted), "")
	add(t.SequenceNumber != 0, "Logical clock", format.ID(t.SequenceNumber)+", after "+format.ID(t.LastCommitted), "")
	add(t.CommitID != 0, "Commit id", format.ID(t.CommitID), "")
	return facts
}

func (c *Page) showAll() { c.App.Show(state.TransactionsView, "") }

func (c *Page) showEvents() { showEvents(c.App, c.txn(), "") }

func (c *Page) showTable(t model.TableActivity) {
	showEvents(c.App, c.txn(), term.Table(t.DB, t.Table))
}

func (c *Page) undo() { undo.Open(c.App, term.Txn(c.txn().Seq)) }

func (c *Page) menu() []state.Action { return copyActions(c.App, c.txn()) }

func (c *Page) choose(i int64) {
	if step := c.steps.Row(i); step != nil {
		c.App.SelectRow(step.Seq, step.Row)
	}
}

func (c *Page) row(i int64) kit.Row {
	s := c.steps.Row(i)
	if s == nil {
		return failedRow(c.steps.Failure(i))
	}
	kind := kit.Cell{Badge: s.Kind, Tone: kit.Tone(s.Kind)}
	switch s.Kind {
	case "statement":
		kind = kit.Cell{}
	case "damage":
		kind.Tone = kit.Bad
	}
	text := kit.Cell{Text: format.Line(s.Text, lineRunes)}
	if s.Outcome != c.txn().Outcome {
		text.Badge, text.Tone = s.Outcome.String(), kit.Warn
	}
	return kit.Row{
		Class: kit.When(s.Kind == "statement", "statement"),
		Cells: []kit.Cell{{Text: kit.When(s.Time != 0, c.App.Time(s.Time)), Class: "muted"}, kind, {Text: format.Line(format.Table(s.DB, s.Table), lineRunes)}, text},
		Menu:  func() []state.Action { return c.stepActions(s) },
	}
}

func (c *Page) stepActions(s *model.TransactionStep) []state.Action {
	items := []state.Action{{Label: "Show in the event table", Do: func() { c.App.Reveal(s.Seq) }}}
	if row := term.Row(s.Seq, s.Row); s.Table != "" {
		items = append(items,
			state.Action{Label: "Show this row's history", Do: func() { c.App.Show(state.HistoryView, row) }},
			state.Action{Label: "Undo this row…", Do: func() { undo.OpenRow(c.App, s.Seq, s.Row) }})
	}
	return items
}

// scope names the transaction's tables, which the index cannot tell from others in its blocks.
func (c *Page) scope() string {
	t := c.txn()
	tables := "op:ddl"
	for _, table := range t.Tables {
		tables += " or " + term.Table(table.DB, table.Table)
	}
	return term.And(term.Txn(t.Seq), tables)
}
