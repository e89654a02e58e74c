// Package overview is the view that says what happened in the open logs.
package overview

import (
	"time"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// cardRows is how many rows a card shows before "Show more".
const cardRows = 8

// View is the overview.
type View struct {
	state.Ref
	overview state.Query[model.Overview]
	hotspots state.Query[model.Hotspots]
	tablesBy string
}

// Compute is called by Vugu before each build.
func (c *View) Compute() {
	if !c.App.Ready() {
		return
	}
	c.overview.Get(c.App, "/overview", "by", c.tablesBy)
	if !c.overview.Loading { // it comes first, and the two would share the workers
		c.hotspots.Get(c.App, "/overview/hotspots")
	}
}

// hotspotsProgress counts the wait for the overview as loading.
func (c *View) hotspotsProgress() state.Progress {
	p := c.hotspots.Progress
	p.Loading = p.Loading || c.overview.Loading
	return p
}

func (c *View) noMatch() bool {
	return c.App.Filter != "" && c.overview.Value.Transactions == 0 && c.overview.Value.Bytes == 0
}

// hasRows is false for logs of statements alone, where the cards about rows would be empty.
func (c *View) hasRows() bool { return len(c.overview.Value.Tables) > 0 }

func (c *View) stats() []kit.Stat {
	o := &c.overview.Value
	count := func(label string, n int64, filter string) kit.Stat {
		if n == 0 {
			return kit.Stat{Label: label, Value: "0"}
		}
		return kit.Stat{Label: label, Value: format.Count(n), Do: func() { c.App.ShowEvents(filter) }}
	}
	span := kit.Stat{Label: "Time span", Value: "none"}
	if o.First != 0 {
		span.Value = format.Duration(time.Duration(o.Last-o.First) * time.Second)
		span.Note = c.App.Time(o.First) + " to " + c.App.Time(o.Last) + " " + c.App.ZoneName()
	}
	return []kit.Stat{
		span,
		{Label: "Transactions", Value: format.Count(o.Transactions), Do: func() { c.App.Show(state.TransactionsView, "") }},
		count("Rows inserted", o.Inserts, "op:insert"), count("Rows updated", o.Updates, "op:update"),
		count("Rows deleted", o.Deletes, "op:delete"), count("DDL statements", int64(o.DDLCount), "op:ddl"),
		{Label: "Size of the changes", Value: format.Size(o.Bytes), Do: func() { c.App.ShowEvents("") }},
	}
}
