package app

import (
	"cmp"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/state"
)

// StatusLine shows the progress of reading and saving, and the count of problems.
type StatusLine struct {
	state.Ref
}

func (c *StatusLine) loading() bool { return c.App.Status.State == model.StateLoading }

func (c *StatusLine) progress() string {
	status := c.App.Status
	if status.Total == 0 {
		return "Opening"
	}
	return cmp.Or(status.Phase, "Reading") + " " + format.Size(status.Done) + " of " + format.Size(status.Total)
}

func (c *StatusLine) totals() string {
	events := format.Plural(c.App.Status.Events, "event")
	if !c.App.Ready() {
		return events + " so far"
	}
	logs, size := c.App.Inputs(model.InputLog), int64(0)
	for _, log := range logs {
		size += log.Size
	}
	return events + " in " + format.Plural(len(logs), "log") + ", " + format.Size(size) + " on disk"
}
