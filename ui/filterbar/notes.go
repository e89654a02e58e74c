package filterbar

import "binlens/ui/state"

// Notes says what in the filter the open logs do not have.
type Notes struct {
	state.Ref
	notes state.Query[[]string]
}

// Compute is called by Vugu before each build.
func (c *Notes) Compute() {
	if c.App.Filter == "" {
		c.notes.Reset()
		return
	}
	c.notes.Get(c.App, "/filter/notes")
}
