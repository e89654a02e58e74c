// Package detail is the pane that shows the selected event.
package detail

import (
	"slices"
	"time"

	"github.com/vugu/vugu"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/detail/fields"
	"binlens/ui/detail/images"
	"binlens/ui/detail/pictures"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// The tabs after the first, whose name depends on the event.
const (
	reassemblyTab = "Reassembly"
	bytesTab      = "Bytes"
	firstTab      = "first"
)

// Pane shows the selected event.
type Pane struct {
	state.Ref
	detail state.Query[model.EventDetail]
	chosen string // the tab that the user last chose, if any

	summary  Summary
	images   images.View
	fields   fields.View
	pictures pictures.View
}

// Compute is called by Vugu before each build.
func (c *Pane) Compute() {
	c.detail.Get(c.App, "/event", "seq", format.ID(c.App.Selected))
	d := &c.detail.Value
	c.summary.Of, c.images.Of, c.fields.Of, c.pictures.Of, c.pictures.Rows = d, d, d, d, &c.images
	c.App.Bind("d", "Next tab of the detail pane", func() {
		tabs := c.tabs()
		c.choose(tabs[(slices.Index(tabs, c.tab())+1)%len(tabs)])
	})
}

func (c *Pane) event() *model.EventRow { return &c.detail.Value.Event }

func (c *Pane) tabs() []string {
	d := &c.detail.Value
	tabs := []string{"Summary"}
	switch {
	case d.Rows != nil:
		tabs[0] = "Rows"
	case d.Table != nil && d.Table.Columns != nil:
		tabs[0] = "Columns"
	case d.Statement != nil && d.Table == nil:
		tabs[0] = "Statement"
	}
	if len(d.Pictures) > 0 {
		tabs = append(tabs, reassemblyTab)
	}
	if len(d.Buffers) > 0 {
		tabs = append(tabs, bytesTab)
	}
	return tabs
}

func (c *Pane) tab() string {
	tabs := c.tabs()
	switch {
	case slices.Contains(tabs, c.chosen):
		return c.chosen
	case c.chosen == "" && slices.Contains(c.detail.Value.Pictures, model.PictureFragments):
		return reassemblyTab
	}
	return tabs[0]
}

func (c *Pane) choose(tab string) {
	if c.chosen = tab; tab == c.tabs()[0] {
		c.chosen = firstTab
	}
}

func (c *Pane) body() vugu.Builder {
	switch tab := c.tab(); {
	case tab == reassemblyTab:
		return &c.pictures
	case tab == bytesTab:
		return &c.fields
	case c.detail.Value.Rows != nil:
		return &c.images
	}
	return &c.summary
}

func (c *Pane) place() string { return format.Place(c.event().File, c.event().Position) }

func (c *Pane) when() string {
	if c.event().Time == 0 {
		return ""
	}
	return c.App.ZonedTime(time.Unix(c.event().Time, 0))
}

func (c *Pane) outcomeTone() kit.Tone {
	switch c.event().Outcome {
	case model.Committed:
		return kit.Good
	case model.RolledBack:
		return kit.Bad
	}
	return kit.Warn
}

func (c *Pane) showTransaction() { c.App.Show(state.TransactionsView, format.ID(c.event().Txn)) }

func (c *Pane) close() { c.App.Select(model.NoEvent) }
