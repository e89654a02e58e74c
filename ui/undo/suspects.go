package undo

import (
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// withoutWhere selects the likeliest mistakes among writes that were logged as statements.
const withoutWhere = "type:Query op:update,delete not sql:where"

// Suspects is the dialog while nothing is selected: it offers the mass changes.
type Suspects struct {
	state.Ref
	Choose func(filter string)
	All    func()

	overview   state.Query[model.Overview]
	statements state.Query[[]model.Caveat]
}

// Compute is called by Vugu before each build.
func (c *Suspects) Compute() {
	c.overview.Get(c.App, "/overview")
	c.statements.Get(c.App, "/caveats", "kinds", string(model.CaveatStatements))
}

func (c *Suspects) columns() []kit.Column {
	return []kit.Column{
		{Title: "Time (" + c.App.ZoneName() + ")", Class: "mono"}, {Title: "Change"}, {Title: "Rows", Class: "num"},
		{Title: "Table", Width: "fit-content(280px)", Class: "mono"}, {Title: "Statement", Width: "minmax(0,1fr)", Class: "mono"}, {Title: "Next"},
	}
}

func (c *Suspects) rows() (rows []kit.Row) {
	for _, out := range c.overview.Value.Callouts {
		if out.Rows == 0 || out.Outcome != model.Committed {
			continue
		}
		choose := func() { c.Choose(out.Filter) }
		rows = append(rows, kit.Row{Do: choose, Cells: []kit.Cell{
			{Text: c.App.Time(out.Time)}, {Badge: out.Kind, Tone: kit.Tone(out.Kind)}, {Text: format.Count(out.Rows)},
			{Text: format.Table(out.DB, out.Table)}, kit.StatementCell(out.SQL), {Text: "Review…", Do: choose},
		}})
	}
	return rows
}

func (c *Suspects) findStatements() {
	c.App.Dialog = nil
	c.App.ShowEvents(withoutWhere)
}
