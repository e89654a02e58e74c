package health

import (
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/spots"
	"binlens/ui/state"
)

// Sensitive lists where the logs hold credentials, card numbers and e-mail addresses.
type Sensitive struct {
	state.Ref
	found state.Query[model.Sensitive]
}

// Compute is called by Vugu before each build.
func (c *Sensitive) Compute() {
	// It is whole files that are passed on, so the filter does not apply.
	if c.App.Ready() {
		c.found.Get(c.App, "/sensitive", "filter", "")
	}
}

func (c *Sensitive) tone() string {
	if len(c.found.Value.Findings) > 0 {
		return string(kit.Warn)
	}
	return string(kit.Good)
}

func (c *Sensitive) headline() string {
	if len(c.found.Value.Findings) > 0 {
		return "These files hold sensitive data"
	}
	return "No passwords, card numbers or e-mail addresses were found"
}

func (c *Sensitive) stats() (stats []kit.Stat) {
	for kind, total := range c.found.Value.Totals {
		stats = append(stats, kit.Stat{Label: model.SensitiveKind(kind).String(), Value: format.Count(total)})
	}
	return stats
}

func (c *Sensitive) limits() string {
	text := "Counts are of the rows and events that hold such data, in all the open files, whatever the filter. Names, addresses and other personal data are not looked for."
	if c.found.Value.Unnamed {
		text += " Some columns have no names, so a password in them is found only if it is a MySQL hash."
	}
	if n := c.found.Value.Unsearched; n > 0 {
		text += " " + format.Size(n) + " could not be decoded, and was not searched."
	}
	return text
}

func findingColumns() []kit.Column {
	return []kit.Column{
		{Title: "Kind", Width: "170px"},
		{Title: "Table", Width: "minmax(0,1fr)", Class: "mono"},
		{Title: "Where", Width: "minmax(0,1.4fr)"},
		{Title: "Rows or events", Class: "num"},
		{Title: "First at", Width: "minmax(120px,230px)", Class: "mono"},
		{Title: "Next", Width: "130px"},
	}
}

func (c *Sensitive) rows() (rows []kit.Row) {
	const longest = 140
	for _, f := range c.found.Value.Findings {
		tone, next := kit.Warn, "Show events"
		if f.Kind != model.EmailAddresses {
			tone = kit.Bad
		}
		if f.Source == "" {
			next = "Show the table"
		} else if int64(f.Listed) < f.Count {
			next = "Show the first " + format.Count(f.Listed)
		}
		rows = append(rows, kit.Row{Cells: []kit.Cell{
			{Badge: f.Kind.String(), Tone: tone},
			{Text: format.Table(f.DB, f.Table)},
			{Text: format.Line(f.Where(), longest)},
			{Text: format.Count(f.Count)},
			spots.Cell(c.App, f.First),
			{Text: next, Do: func() { spots.Filter(c.App, f.Filter) }},
		}})
	}
	return rows
}
