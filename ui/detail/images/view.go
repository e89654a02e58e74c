// Package images shows the rows of a rows event: a list of them, and the images of one.
package images

import (
	"binlens/core/filter/term"
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/bridge"
	"binlens/ui/files"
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
	shown       list
	number      int   // of the row whose images are shown
	all         bool  // list the rows that the filter leaves out too
	changedOnly *bool // nil until the user decides
}

// list is what tells one list of rows from another.
type list struct {
	logSet, seq     int64
	first, matching int
	selected        int
}

// Compute is called by Vugu before each build.
func (c *View) Compute() {
	rows := c.Of.Rows
	if now := (list{c.App.LogSet(), rows.Seq, rows.First.Row, rows.Matching, c.App.SelectedRow(rows.Seq)}); now != c.shown {
		c.shown = now
		c.number = now.selected
		c.listAll(now.selected != state.NoRow)
	}
	if c.number == rows.First.Row {
		c.row.Reset()
	} else {
		c.row.Get(c.App, "/event/row", c.params()...)
	}
	if rows.Count == 1 {
		return
	}
	filter, count, title := "", rows.Count, format.Plural(rows.Count, "row")
	if rows.Matching > 0 && !c.all {
		filter, count, title = c.App.Filter, rows.Matching, format.Count(rows.Matching)+" matching, of "+title
	}
	c.lines.Get(c.App, "/event/rows", "seq", format.ID(rows.Seq), "filter", filter)
	c.grid.ID, c.grid.Label, c.grid.Count, c.grid.Row, c.grid.Choose = "event-rows", "Rows of the event", int64(count), c.line, c.choose
	c.grid.Columns = []kit.Column{
		{Title: "#", Width: format.ID(20+8*len(format.ID(rows.Count))) + "px", Class: "num muted"}, {Title: title, Width: "minmax(0,1fr)"},
	}
}

// listAll switches between every row and the matching ones.
func (c *View) listAll(all bool) {
	c.grid.Rewind()
	if c.all = all; all {
		c.grid.Jump(int64(c.number))
		return
	}
	c.number = c.shown.first
	c.grid.Jump(0)
}

func (c *View) choose(i int64) {
	if line := c.lines.Row(i); line != nil {
		c.number = line.Row
	}
}

func (c *View) params() []string {
	return []string{"seq", format.ID(c.shown.seq), "row", format.ID(c.number), "filter", ""}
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
	return kit.Row{Cells: []kit.Cell{{Text: format.ID(line.Row + 1)}, cell}}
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

func (c *View) filterTable() { c.App.Narrow(term.Table(c.change().DB, c.change().Table)) }

func (c *View) showHistory() { c.App.Show(state.HistoryView, term.Row(c.shown.seq, c.number)) }

func (c *View) undoRow() { undo.OpenRow(c.App, c.shown.seq, c.number) }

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
