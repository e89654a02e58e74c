package overview

import (
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// Definitions is the dialog that shows what a table looked like over time.
type Definitions struct {
	state.Ref
	DB, Table string

	all    state.Query[[]model.Definition]
	chosen int // counted from the latest
}

// Compute is called by Vugu before each build.
func (c *Definitions) Compute() {
	c.all.Get(c.App, "/overview/definitions", "db", c.DB, "table", c.Table, "filter", "")
}

func (c *Definitions) current() *model.Definition {
	if i := len(c.all.Value) - 1 - c.chosen; i >= 0 {
		return &c.all.Value[i]
	}
	return &model.Definition{}
}

func (c *Definitions) versionColumns() []kit.Column {
	return []kit.Column{{Title: "From (" + c.App.ZoneName() + ")", Class: "mono"}, {Title: "Server", Class: "num"}, {Title: "Statement", Class: "mono", Width: "minmax(0,1fr)"}, {Title: "Open"}}
}

func (c *Definitions) versions() (rows []kit.Row) {
	for i := range c.all.Value {
		d := &c.all.Value[len(c.all.Value)-1-i]
		from, event := "before the logs", kit.Cell{}
		if d.Seq != model.NoEvent {
			from, event = "event "+format.ID(d.Seq), kit.Cell{Text: "Event", Do: func() {
				c.App.Dialog = nil
				c.App.Reveal(d.Seq)
			}}
		}
		if d.Time != 0 {
			from = c.App.Time(d.Time)
		}
		rows = append(rows, kit.Row{Selected: i == c.chosen, Do: func() { c.chosen = i }, Cells: []kit.Cell{
			{Text: from}, {Text: format.ID(d.Server)}, {Text: format.Line(d.SQL, statementRunes), Badge: kit.When(d.Dropped, "gone"), Tone: kit.Tone(kit.When(d.Dropped, string(kit.Bad)))}, event,
		}})
	}
	return rows
}

func definedColumns() []kit.Column {
	return []kit.Column{{Title: "Column", Class: "mono"}, {Title: "Type", Class: "mono", Width: "fit-content(60%)"}, {Title: "Key"}, {Title: "Change", Width: "minmax(0,1fr)"}}
}

func (c *Definitions) columns() (rows []kit.Row) {
	tones := map[string]kit.Tone{"added": kit.Insert, "changed": kit.Update, "removed": kit.Delete}
	for _, column := range c.current().Columns {
		rows = append(rows, kit.Row{Cells: []kit.Cell{
			{Text: format.Line(column.Name, nameRunes)}, {Text: format.Line(column.Type, statementRunes)},
			{Badge: kit.When(column.Key, "key")}, {Badge: column.Change, Tone: tones[column.Change]},
		}})
	}
	return rows
}
