// Package undo is the dialog that plans an undo and saves its script.
package undo

import (
	"binlens/core/filter/term"
	"binlens/core/model"
	"binlens/ui/state"
)

// What can be undone, as the dialog names it.
const (
	theTransaction = "Transaction"
	theEvent       = "Event"
	theRow         = "Row"
	theSelection   = "Selection"
	theFilter      = "Filter"
	everything     = "Everything"
)

// target is one thing that the dialog offers to undo.
type target struct{ name, filter string }

// Action is the button in the header.
type Action struct{ state.Ref }

// Compute is called by Vugu before each build.
func (c *Action) Compute() { c.App.Bind("u", "Undo the selected transaction, or the filter", c.open) }

func (c *Action) open() { OpenEvent(c.App, c.App.Selected) }

// Open offers to undo the changes that a filter selects.
func Open(app *state.State, filter string) {
	app.Dialog = &Dialog{seq: model.NoEvent, given: &target{theSelection, filter}, chosen: theSelection}
}

// OpenEvent offers to undo an event's transaction, the event alone, or the page's filter.
func OpenEvent(app *state.State, seq int64) { app.Dialog = &Dialog{seq: seq} }

// OpenRow is OpenEvent, starting with one row of the event.
func OpenRow(app *state.State, seq int64, row int) {
	app.Dialog = &Dialog{seq: seq, given: &target{theRow, term.Row(seq, row)}, chosen: theRow}
}
