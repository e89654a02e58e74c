package caveats

import (
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// findingsAtFirst keeps a long list from pushing the rest of the plan out of sight.
const findingsAtFirst = 4

// Findings lists the obstacles or warnings of a script.
type Findings struct {
	state.Ref
	Of   []model.UndoFinding
	Tone kit.Tone

	all bool
}

func (c *Findings) shown() []model.UndoFinding {
	if c.all {
		return c.Of
	}
	return c.Of[:min(len(c.Of), findingsAtFirst)]
}

func findingText(f model.UndoFinding) string {
	const longest = 600
	text := format.Line(f.Text, longest)
	if f.Where != "" && f.Count > 1 {
		text += " (" + format.Count(f.Count) + " times)"
	}
	return text
}
