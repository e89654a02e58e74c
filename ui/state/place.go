package state

import (
	"strings"

	"binlens/core/filter/term"
	"binlens/core/model"
)

// View names one of the page's views. It is the label of its tab.
type View string

// The views.
const (
	EventsView       View = "Events"
	OverviewView     View = "Overview"
	TransactionsView View = "Transactions"
	HistoryView      View = "History"
	SizeView         View = "Size"
	HealthView       View = "Health"
	CompareView      View = "Compare"
)

// Views returns the views in the order of their tabs.
func Views() []View {
	return []View{EventsView, OverviewView, TransactionsView, HistoryView, SizeView, HealthView, CompareView}
}

// Place is where the user is. Back and Forward restore it.
type Place struct {
	View View
	// Subject is what the view was opened on, in a form of the view's own
	// choosing: a tab, a transaction, a row's key. Empty for its front page.
	Subject  string
	Filter   string
	Selected int64 // the Seq shown in the detail pane, or model.NoEvent
}

// history keeps the places in memory. The browser's history gets only their
// numbers, since a filter or a subject may quote a log.
type history struct {
	places  []Place
	first   int // the browser's number for places[0]
	current int
	left    map[View]Place // where each view was left
}

// Go moves to a place, as one step that Back undoes.
func (s *State) Go(place Place) {
	if place == s.Place {
		return
	}
	h := &s.history
	h.places[h.current], h.left[s.View] = s.Place, s.Place
	h.current++
	h.places = append(h.places[:h.current], place)
	s.Place = place
	s.window.PushHistory(h.first + h.current)
}

// Show opens a view on a subject, which may be empty.
func (s *State) Show(view View, subject string) {
	s.Go(Place{View: view, Subject: subject, Filter: s.Filter, Selected: model.NoEvent})
}

// Switch returns to a view as it was left, or to the front page of the current one.
func (s *State) Switch(view View) {
	place, ok := s.history.left[view]
	if !ok || view == s.View {
		s.Show(view, "")
		return
	}
	place.Filter = s.Filter
	s.Go(place)
}

// SetFilter replaces the filter.
func (s *State) SetFilter(filter string) {
	place := s.Place
	place.Filter = strings.TrimSpace(filter)
	s.Go(place)
}

// Narrow adds a term to the filter.
func (s *State) Narrow(by string) { s.SetFilter(both(s.Filter, by)) }

// ShowEvents opens the event table on the events behind a figure: those that
// match both the filter and a term.
func (s *State) ShowEvents(selected string) {
	s.Go(Place{View: EventsView, Filter: both(s.Filter, selected), Selected: model.NoEvent})
}

// both joins two filters so that each must match.
func both(a, b string) string {
	if a == b {
		return a
	}
	return term.And(a, b)
}

// Select shows an event in the detail pane; model.NoEvent closes the pane.
func (s *State) Select(seq int64) { s.SelectRow(seq, NoRow) }

// NoRow leaves it to the detail pane which row of an event to show first.
const NoRow = -1

// SelectRow is Select for one row of a rows event, counted from 0.
func (s *State) SelectRow(seq int64, row int) { s.Selected, s.row = seq, selectedRow{seq, row, s.View} }

// SelectedRow returns the row that the current view has selected in an event, or NoRow.
func (s *State) SelectedRow(seq int64) int {
	if s.row.seq != seq || s.row.view != s.View {
		return NoRow
	}
	return s.row.number
}

type selectedRow struct {
	seq    int64
	number int
	view   View
}

// Reveal opens the event table, scrolled to an event and with it selected.
func (s *State) Reveal(seq int64) {
	s.Go(Place{View: EventsView, Filter: s.Filter, Selected: seq})
	s.Reveals++
}

// LeaveFor closes the dialog and shows an event, without the filter, which might hide it.
func (s *State) LeaveFor(seq int64) {
	s.Dialog = nil
	s.Go(Place{View: EventsView, Selected: seq})
	s.Reveals++
}

// CanStep reports whether there is a place one step back (-1) or forward (1).
func (s *State) CanStep(step int) bool {
	entry := s.history.current + step
	return entry >= 0 && entry < len(s.history.places)
}

// Step goes back (-1) or forward (1), as the browser's own buttons do.
func (s *State) Step(step int) {
	if s.CanStep(step) {
		s.window.MoveHistory(step)
	}
}

// Revisit returns to the place that the browser's history has moved to.
func (s *State) Revisit(entry int) {
	h := &s.history
	if entry -= h.first; !s.CanStep(entry - h.current) { // from before a reload, or from other logs
		s.window.ReplaceHistory(h.first + h.current)
		return
	}
	h.places[h.current] = s.Place
	h.current, s.Place = entry, h.places[entry]
	s.Reveals++
}

// startOver forgets every place, whose events and subjects belong to other logs.
func (s *State) startOver(view View, filter string) {
	s.Place = Place{View: view, Filter: filter, Selected: model.NoEvent}
	first := s.history.first + len(s.history.places)
	s.pausedFilter, s.Revealed = "", false
	s.history = history{places: []Place{s.Place}, first: first, left: map[View]Place{}}
	s.window.ReplaceHistory(first)
}
