package rowhistory

import (
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
	"binlens/ui/undo"
	"binlens/ui/values"
)

const (
	briefColumns   = 6
	briefRunes     = 48
	statementRunes = 1024 // more than the engine sends
)

// Step draws one step of a history: in brief, or whole once it is chosen.
type Step struct {
	state.Ref
	Of     *model.HistoryStep
	Chosen int // the number of the chosen step
	Choose func(number int)
}

func (c *Step) open() bool { return c.Chosen == c.Of.Number }

func (c *Step) toggle() {
	if c.open() {
		c.Choose(0)
		return
	}
	c.Choose(c.Of.Number)
}

func tone(s *model.HistoryStep) kit.Tone {
	if s.Change == nil {
		return kit.DDL
	}
	return kit.Tone(s.Op)
}

func stepClass(s *model.HistoryStep, chosen int) string {
	return string(tone(s)) + kit.When(!s.Committed(), " undone") + kit.When(s.Outside, " outside") + kit.When(s.Number == chosen, " chosen")
}

func (c *Step) badges() []kit.Badge {
	badges := []kit.Badge{{Text: c.Of.Op, Tone: tone(c.Of)}}
	add := func(when bool, badge kit.Badge) {
		if when {
			badges = append(badges, badge)
		}
	}
	add(!c.Of.Committed(), kit.Badge{Text: c.Of.Status, Tone: kit.Bad, Help: "Not part of the row's state"})
	add(c.Of.KeyChanged, kit.Badge{Text: "key changed", Tone: kit.Info})
	add(c.Of.Unexplained, kit.Badge{Text: "after an unlogged change", Tone: kit.Bad, Help: "The row was not as the step before left it"})
	add(c.Of.Outside, kit.Badge{Text: "outside the filter"})
	return badges
}

// brief is a column with its values, on the line of a step.
type brief struct {
	name          string
	before, after kit.Cell
}

// briefs returns the first few columns that an update changed, or that another change logged.
func (c *Step) briefs() (shown []brief, more int) {
	if c.Of.Change == nil {
		return nil, 0
	}
	for _, column := range c.Of.Change.Columns {
		b := brief{name: column.Name, after: values.Cell(column.After)}
		switch {
		case c.Of.Op == "delete":
			b.after = values.Cell(column.Before)
		case c.Of.Op == "update" && !column.Changed:
			continue
		case c.Of.Op == "update" && column.Before.State != model.ValueNotLogged:
			b.before = values.Cell(column.Before)
		}
		if len(shown) == briefColumns {
			more++
			continue
		}
		b.before.Text, b.after.Text = shorten(b.before.Text), shorten(b.after.Text)
		shown = append(shown, b)
	}
	return shown, more
}

// shorten does not count what it cuts, since the engine may have cut more.
func shorten(text string) string {
	if runes := []rune(text); len(runes) > briefRunes {
		return string(runes[:briefRunes]) + "…"
	}
	return text
}

func (c *Step) shown() []brief {
	shown, _ := c.briefs()
	return shown
}

func (c *Step) more() string {
	if _, more := c.briefs(); more > 0 {
		return "and " + format.Count(more) + " more"
	}
	return ""
}

// Source says where a step came from: its statement, thread, GTID and position.
type Source struct {
	state.Ref
	Step *model.HistoryStep
	Undo bool // offer to take it back
}

func (c *Source) statement() string {
	return format.Line(c.Step.Statement.Text, statementRunes) + kit.When(c.Step.Statement.Clipped, "…")
}

func (c *Source) openStatement() { values.StatementOf(c.Step.StatementSeq).Open(c.App) }

func (c *Source) transaction() string {
	if c.Step.GTID == "" {
		return "transaction"
	}
	return c.Step.GTID
}

func (c *Source) openTransaction() { c.App.Show(state.TransactionsView, format.ID(c.Step.Txn)) }

func (c *Source) canUndo() bool { return c.Undo && c.Step.Change != nil && c.Step.Committed() }

func (c *Source) undo() { undo.OpenRow(c.App, c.Step.Seq, c.Step.Change.Row) }
