package detail

import (
	"slices"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/detail/fields"
	"binlens/ui/kit"
	"binlens/ui/state"
	"binlens/ui/values"
)

// Summary shows an event that has no rows: its statement, columns or bytes, and its facts.
type Summary struct {
	state.Ref
	Of *model.EventDetail

	bytes fields.View
}

// Compute is called by Vugu before each build.
func (c *Summary) Compute() { c.bytes.Of = c.Of }

// isGap reports whether the bytes are all there is to show.
func (c *Summary) isGap() bool {
	return c.Of.Event.Damaged && len(c.Of.Facts) == 0 && len(c.Of.Buffers) > 0
}

func (c *Summary) hasColumns() bool { return c.Of.Table != nil && c.Of.Table.Columns != nil }

func (c *Summary) openStatement() { values.StatementOf(c.Of.StatementSeq).Open(c.App) }

func (c *Summary) copyStatement() { values.StatementOf(c.Of.StatementSeq).Copy(c.App, "the statement") }

func (c *Summary) facts() []model.Fact {
	event := &c.Of.Event
	var facts []model.Fact
	add := func(name, text string) {
		if text != "" && !slices.ContainsFunc(c.Of.Facts, func(f model.Fact) bool { return f.Name == name }) {
			facts = append(facts, model.Fact{Name: name, Value: text})
		}
	}
	add("Table", event.Table)
	add("GTID", event.GTID)
	add("Server id", kit.When(event.ServerID != 0, format.ID(event.ServerID)))
	add("On the source", kit.When(event.SourceFile != "", event.SourceFile+":"+format.ID(event.SourcePosition)))
	return append(facts, c.Of.Facts...)
}

func columnTitles() []kit.Column {
	return []kit.Column{
		{Title: "#", Class: "num muted"}, {Title: "Column", Class: "mono", Width: "fit-content(35%)"}, {Title: "Type", Class: "mono", Width: "fit-content(35%)"},
		{Title: "Character set"}, {Title: "Attributes", Class: "muted", Width: "minmax(0,1fr)"},
	}
}

func (c *Summary) columnRows() []kit.Row {
	var rows []kit.Row
	for i, column := range c.Of.Table.Columns {
		rows = append(rows, kit.Row{Cells: []kit.Cell{
			{Text: format.ID(i + 1)}, {Text: column.Name}, {Text: column.Type, Help: column.Type}, {Text: column.Charset}, {Text: column.Attributes},
		}})
	}
	return rows
}
