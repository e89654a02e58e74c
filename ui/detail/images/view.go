// Package images shows the rows of a rows event: a list of them, and the images of one.
package images

import (
	"binlens/core/filter/term"
	"binlens/core/model"
	"binlens/ui/bridge"
	"binlens/ui/files"
	"binlens/ui/format"
	"binlens/ui/kit"
	"binlens/ui/state"
	"binlens/ui/undo"
	"binlens/ui/values"
)

// wideTable is the number of columns above which an update shows only its changes at first.
const wideTable = 8

// View shows the rows of an event that has some.
type View struct {
	state.Ref
	Of *model.EventDetail

	grid        kit.Grid
	lines       state.Pages[model.RowLine]
	row         state.Query[model.RowChange]
	seq, logSet int64
	number      int64
	changedOnly *bool // nil until the user decides
}

// Compute is called by Vugu before each build.
func (c *View) Compute() {
	rows := c.Of.Rows
	if rows.Seq != c.seq || c.App.LogSet() != c.logSet {
		c.seq, c.logSet, c.number = rows.Seq, c.App.LogSet(), 0
		c.grid.Rewind()
		c.grid.Jump(0)
	}
	if c.number == 0 {
		c.row.Reset()
	} else {
		c.row.Get(c.App, "/event/row", c.params()...)
	}
	if rows.Count == 1 {
		return
	}
	c.lines.Get(c.App, "/event/rows", "seq", format.ID(rows.Seq), "filter", "")
	c.grid.ID, c.grid.Label, c.grid.Count = "event-rows", "Rows of the event", int64(rows.Count)
	c.grid.Row, c.grid.Choose = c.line, func(i int64) { c.number = i }
	c.grid.Columns = []kit.Column{
		{Title: "#", Width: format.ID(16+8*len(format.ID(rows.Count))) + "px", Class: "num muted"},
		{Title: format.Plural(rows.Count, "row"), Width: "minmax(0,1fr)"},
	}
}

func (c *View) params() []string {
	return []string{"seq", format.ID(c.seq), "row", format.ID(c.number), "filter", ""}
}

func (c *View) line(i int64) kit.Row {
	line := c.lines.Row(i)
	if line == nil {
		return kit.Row{}
	}
	cell := kit.Cell{Text: format.Line(line.Text, 200)}
	if line.Op != c.Of.Event.Change {
		cell.Badge, cell.Tone = line.Op, kit.Tone(line.Op)
	}
	return kit.Row{Cells: []kit.Cell{{Text: format.ID(i + 1)}, cell}}
}

func (c *View) change() *model.RowChange {
	if c.row.Loaded {
		return &c.row.Value
	}
	return &c.Of.Rows.First
}

func (c *View) onlyChanged() bool {
	if c.changedOnly == nil {
		return len(c.change().Columns) > wideTable
	}
	return *c.changedOnly
}

func (c *View) toggleChanged() { c.changedOnly = new(!c.onlyChanged()) }

func (c *View) changedLabel() string {
	changed := 0
	for _, column := range c.change().Columns {
		if column.Changed {
			changed++
		}
	}
	return "Changed only (" + format.Count(changed) + " of " + format.Count(len(c.change().Columns)) + ")"
}

func (c *View) imageHelp() string {
	if c.Of.Rows.Image == "FULL" {
		return "Every column is logged, as with binlog_row_image=FULL."
	}
	return "Some columns are not logged, as with binlog_row_image=" + c.Of.Rows.Image + "."
}

func (c *View) rowTerm() string { return term.Row(c.seq, int(c.number)) }

func (c *View) filterTable() { c.App.Narrow(term.Table(c.change().DB, c.change().Table)) }

func (c *View) showHistory() { c.App.Show(state.RowsView, c.rowTerm()) }

func (c *View) undoRow() { undo.OpenRow(c.App, c.seq, int(c.number)) }

func (c *View) openStatement() { values.StatementOf(c.Of.StatementSeq).Open(c.App) }

func (c *View) copyRow() {
	state.Run(c.App, bridge.Get(c.App.Path("/event/row/json", c.params()...)), func(text string, err error) {
		if err != nil {
			c.App.Fail("Cannot copy the row", err)
			return
		}
		c.App.Copy("the row as JSON", text)
	})
}

// Names says where a table's column names come from, or invites a schema.
type Names struct {
	state.Ref
	Of *model.TableDetail
}

func (c *Names) addSchema() { files.Open(c.App) }
