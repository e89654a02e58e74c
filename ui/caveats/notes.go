// Package caveats shows, beside an answer, what keeps it from being the whole truth.
package caveats

import (
	"cmp"

	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// Notes lists the caveats of an answer. It takes no room when there is none.
type Notes struct {
	state.Ref
	Kinds  string // the model.CaveatKinds that affect the answer, between spaces; empty for all
	Filter string // what the answer is about; empty for the page's filter
	// Of, if set, are the caveats that an answer brought with it, and none are asked for.
	Of *[]model.Caveat

	found state.Query[[]model.Caveat]
}

// Compute is called by Vugu before each build.
func (c *Notes) Compute() {
	if c.Of != nil {
		c.found.Value = *c.Of
		return
	}
	if c.App.Status.State == model.StateLoading {
		c.found.Reset()
		return
	}
	c.found.Get(c.App, "/caveats", "kinds", c.Kinds, "filter", cmp.Or(c.Filter, c.App.Filter))
}

func tone(caveat model.Caveat) kit.Tone {
	if caveat.Kind == model.CaveatDamage {
		return kit.Bad
	}
	return kit.Warn
}

// open leads to the events concerned, or else to the list of all problems.
func (c *Notes) open(caveat model.Caveat) {
	if caveat.Filter == "" {
		c.App.Show(state.HealthView, "")
		return
	}
	c.App.ShowEvents(caveat.Filter)
}
