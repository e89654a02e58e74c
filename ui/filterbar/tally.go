package filterbar

import (
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
)

const undecidedHelp = "These rows or events are left out because the log does not tell whether they match: " +
	"a column's name or sign is unknown, a value or statement was not logged, or the event is damaged. Click to include them."

// Tally counts what the event table's search has found, and can stop it.
// Beside other answers it counts only what the filter cannot decide.
type Tally struct {
	state.Ref
	found  state.Query[model.Search]
	filter string // that found is about; empty while there is no search
	aside  bool   // the view is not the event table
}

// Compute is called by Vugu before each build.
func (c *Tally) Compute() {
	filter, view := c.App.Filter, c.App.View
	if view == state.HistoryView || view == state.HealthView || view == state.CompareView {
		filter = ""
	}
	if aside := view != state.EventsView; filter != c.filter || aside != c.aside {
		c.filter, c.aside = filter, aside
		c.found.Reset()
	}
	if c.searching() {
		c.found.Refresh()
	}
	if c.found.Live = true; filter != "" {
		c.found.Get(c.App, "/filter/search", c.App.SearchParams("undecided", kit.When(c.aside, "1"))...)
	}
}

func (c *Tally) unfinished() bool { return c.found.Value.Done < c.found.Value.Total }
func (c *Tally) searching() bool  { return c.unfinished() && !c.App.SearchPaused() }
func (c *Tally) stopped() bool    { return c.unfinished() && c.App.SearchPaused() }
func (c *Tally) undecided() int64 { return c.found.Value.Undecided }

func (c *Tally) text() string {
	found := c.found.Value
	if !c.found.Loaded || c.aside {
		return ""
	}
	text := format.Plural(found.Events, "event")
	if found.Rows > 0 {
		text += ", " + format.Plural(found.Rows, "row")
	}
	if c.stopped() {
		return text + " in the first " + format.Percent(found.Done, found.Total)
	}
	if c.unfinished() || !c.App.Ready() {
		return text + " so far"
	}
	return text
}
