package compare

import (
	"slices"
	"strings"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/state"
)

// Matcher finds the position on one server that matches one on the other.
type Matcher struct {
	state.Ref
	Settings []string // which servers, and how they are paired

	side         int
	typed, asked string
	match        state.Query[model.Match]
}

// Compute is called by Vugu before each build.
func (c *Matcher) Compute() {
	if c.asked != "" {
		c.match.Get(c.App, "/compare/match", slices.Concat(c.Settings, []string{"side", format.ID(c.side), "place", c.asked})...)
	}
}

func (c *Matcher) ask(side int) {
	c.side, c.asked = side, strings.TrimSpace(c.typed)
	c.match.Reset()
}
