// Package report offers to save the overview and the findings as an HTML file.
package report

import (
	"binlens/ui/bridge"
	"binlens/ui/state"
)

// Button opens a menu of the two kinds of report.
type Button struct{ state.Ref }

func (c *Button) choices() []state.Action {
	with := state.Action{Label: "With row keys and literals"}
	if !c.App.Masked {
		with.Do = func() { c.save("1") }
	}
	return []state.Action{{Label: "Without values, to pass on", Do: func() { c.save("") }}, with}
}

func (c *Button) save(values string) {
	c.App.Save("binlens-report.html", bridge.Get(c.App.Path("/report", "values", values)))
}
