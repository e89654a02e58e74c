package filterbar

import (
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/state"
)

const undecidedHelp = "These rows or events are left out because the log does not tell whether they match: " +
	"a column's name or sign is unknown, a value or statement was not logged, or the event is damaged. Click to include them."

// Tally counts what the event table's search has found, and can stop it.
type Tally struct {
	state.Ref
	found  state.Query[model.Search]
	filter string // that found is about; empty while there is no search
}

// Compute is called by Vugu before each build.
func (c *Tally) Compute() {
	filter := c.App.Filter
	if c.App.View != state.EventsView {
		filter = ""
	}
	if filter != c.filter {
		c.filter = filter
		c.found.Reset()
	}
	if c.searching() {
		c.found.Refresh()
	}
	if c.found.Live = true; filter != "" {
		c.found.Get(c.App, "/filter/search", c.App.SearchParams()...)
	}
}

func (c *Tally) unfinished() bool { return c.found.Value.Done < c.found.Value.Total }
func (c *Tally) searching() bool  { return c.unfinished() && !c.App.SearchPaused() }
func (c *Tally) stopped() bool    { return c.unfinished() && c.App.SearchPaused() }
func (c *Tally) undecided() int64 { return c.found.Value.Undecided }

func (c *Tally) text() string {
	found := c.found.Value
	if !c.found.Loaded {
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
