// Package health is the view that says whether the logs can be trusted, and
// what a server would make of them after a crash.
package health

import (
	"github.com/vugu/vugu"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// View shows one of its tabs. The place's Subject is the tab's name.
type View struct {
	state.Ref
	tabs []tab
}

type tab struct {
	name string
	page vugu.Builder
}

// Compute is called by Vugu before each build.
func (c *View) Compute() {
	if c.tabs == nil {
		c.tabs = []tab{
			{"Problems", &Problems{}},
			{"Sensitive data", &Sensitive{}},
		}
	}
}

func (c *View) names() (names []string) {
	for _, t := range c.tabs {
		names = append(names, t.name)
	}
	return names
}

func (c *View) current() tab {
	for _, t := range c.tabs {
		if t.name == c.App.Subject {
			return t
		}
	}
	return c.tabs[0]
}

func (c *View) choose(name string) { c.App.Show(state.HealthView, name) }

func spotText(s model.Spot) string { return s.File + ":" + format.ID(s.Position) }

// jump opens the event table at an event, without the filter, which might hide it.
func jump(app *state.State, seq int64) {
	app.Go(state.Place{View: state.EventsView, Selected: seq})
	app.Reveals++
}

// spotCell names a place, and leads there if it has an event.
func spotCell(app *state.State, s model.Spot) kit.Cell {
	if s.Seq == model.NoEvent {
		return kit.Cell{Text: s.File}
	}
	return kit.Cell{Text: spotText(s), Help: spotText(s), Do: func() { jump(app, s.Seq) }}
}

// showEvents opens the event table with a filter in place of the page's.
func showEvents(app *state.State, filter string) {
	app.Go(state.Place{View: state.EventsView, Filter: filter, Selected: model.NoEvent})
}
