// Package health is the view that says whether the logs can be trusted, and
// what a server would make of them after a crash.
package health

import (
	"github.com/vugu/vugu"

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
			{"Crash recovery", &Recovery{}},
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
