// Package events is the event table and the dialog that goes to a place in it.
package events

import (
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
)

const gridID = "events"

// View is the event table.
type View struct {
	state.Ref
	grid    kit.Grid
	rows    state.Pages[model.EventRow]
	layout  layout
	landing state.Query[model.Landing]
	shown   position
	seeking bool // the selected event's row has been asked for
}

// position is what decides the table's current row.
type position struct {
	logSet, selected int64
	filter           string
	reveals          int
}

// Init is called by Vugu whenever the view comes on screen.
func (c *View) Init() {
	c.grid.ID, c.grid.Label, c.grid.Row, c.grid.Choose = gridID, "Events", c.row, c.choose
	c.App.Focus(gridID)
}

// Compute is called by Vugu before each build.
func (c *View) Compute() {
	c.rows.Get(c.App, "/events", c.App.SearchParams()...)
	if c.App.Filter == "" { // the status is a round trip ahead, and the count must be true at "ready"
		c.rows.Total = max(c.rows.Total, c.App.Status.Events)
	}
	c.follow()
	c.grid.Count, c.grid.Columns = c.rows.Total, c.layout.arrange(c.App, c.grid.Width())
	c.App.Bind("c", "Copy the file and position", func() {
		if event := c.rows.Row(c.grid.Current()); event != nil {
			c.App.Copy("the file and position", fileAndPosition(event))
		}
	})
}

// follow scrolls to the selected event when something else has selected it, or
// a filter has moved it.
func (c *View) follow() {
	app := c.App
	now := position{app.LogSet(), app.Selected, app.Filter, app.Reveals}
	if now.logSet != c.shown.logSet || now.filter != c.shown.filter {
		c.grid.Rewind()
	}
	if now.logSet != c.shown.logSet {
		c.layout = layout{}
	}
	if now != c.shown {
		c.landing.Reset()
		c.shown, c.seeking = now, now.selected != model.NoEvent
	}
	if !c.seeking {
		return
	}
	if app.Filter == "" {
		c.grid.Jump(now.selected)
		c.seeking = false
		return
	}
	c.landing.Get(app, "/events/locate", app.SearchParams("seq", format.ID(now.selected))...)
	if c.seeking = !c.landing.Loaded; c.landing.Loaded && !c.hidden() {
		c.grid.Jump(c.landing.Value.Row)
	}
}

func (c *View) choose(i int64) {
	event := c.rows.Row(i)
	if event == nil {
		return // a row that only says why it could not be read
	}
	c.App.Select(event.Seq)
	c.shown.selected, c.seeking = c.App.Selected, false
	c.landing.Reset()
}

func (c *View) hidden() bool { return c.landing.Value.Hidden }

func (c *View) clearFilter() { c.App.SetFilter("") }

func (c *View) working() bool {
	return !c.rows.Loaded || c.rows.Growing || c.App.Status.State == model.StateLoading
}

func (c *View) row(i int64) kit.Row {
	event := c.rows.Row(i)
	if event == nil {
		if err := c.rows.Failure(i); err != nil {
			return kit.Row{Class: "waiting damaged", Cells: []kit.Cell{{Text: format.Sentence(err)}}}
		}
		return kit.Row{}
	}
	if event.Unnamed && !c.App.Unnamed {
		c.App.Unnamed = true
		c.App.Rebuild()
	}
	return kit.Row{
		Cells: c.layout.cells(c.App, event),
		Class: rowClass(event, c.rows.Row(i-1), c.App.Filter != ""),
		Menu:  func() []state.Action { return actions(c.App, event) },
	}
}
