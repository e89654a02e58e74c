// Package spots names places in the logs and leads to them, for views that
// speak of the whole history whatever the filter is.
package spots

import (
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// Text writes a place as file:position.
func Text(s model.Spot) string { return format.Place(s.File, s.Position) }

// End returns the place after a transaction. It leads to the transaction's first event.
func End(b *model.Boundary) model.Spot {
	return model.Spot{File: b.EndFile, Position: b.End, Seq: b.Seq}
}

// Jump opens the event table at an event, without the filter, which might hide it.
func Jump(app *state.State, seq int64) {
	app.Go(state.Place{View: state.EventsView, Selected: seq})
	app.Reveals++
}

// Filter opens the event table with a filter in place of the page's.
func Filter(app *state.State, filter string) {
	app.Go(state.Place{View: state.EventsView, Filter: filter, Selected: model.NoEvent})
}

// Cell names a place, and leads there if it has an event.
func Cell(app *state.State, s model.Spot) kit.Cell {
	if s.Seq == model.NoEvent {
		return kit.Cell{Text: s.File}
	}
	return kit.Cell{Text: Text(s), Help: Text(s), Do: func() { Jump(app, s.Seq) }}
}

// Link is a place that leads to its event, with a button that copies it.
type Link struct {
	state.Ref
	To model.Spot
}
