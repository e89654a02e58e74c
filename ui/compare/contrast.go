package compare

import (
	"slices"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
	"binlens/ui/values"
)

// longestStep is the most text shown of one row change or statement.
const longestStep = 600

// Contrast shows one difference with the two servers side by side.
type Contrast struct {
	state.Ref
	Of    *model.Difference
	First bool

	steps      state.Query[model.Contrast]
	allColumns bool
}

// Compute is called by Vugu before each build.
func (c *Contrast) Compute() {
	c.steps.Get(c.App, "/compare/contrast", "filter", "", "a", format.ID(c.Of.Spots[0].Seq), "b", format.ID(c.Of.Spots[1].Seq))
}

func (c *Contrast) title() string {
	if c.First {
		return "First difference"
	}
	return "Difference"
}

func (c *Contrast) has(side int) bool { return c.Of.Spots[side].Seq != model.NoEvent }

// after says what follows the steps that are shown, or stands in for them.
func (c *Contrast) after(side int) string {
	switch v := &c.steps.Value; {
	case !c.has(side):
		return "Not in these logs."
	case v.More[side]:
		return "More changes follow."
	case len(v.Sides[side]) == 0 && v.Skipped == 0:
		return "An empty transaction."
	case c.Of.Count > 1:
		return "This is the first of " + format.Plural(c.Of.Count, "transaction") + "."
	}
	return ""
}

func stepTone(step model.ContrastStep) kit.Tone {
	if step.Table == "" {
		return kit.Neutral
	}
	return kit.Tone(step.Kind)
}

func valueColumns() []kit.Column {
	return []kit.Column{
		{Title: "Column", Class: "mono", Width: "minmax(120px,max-content)"},
		{Title: "Image", Class: "muted"},
		{Title: "On A", Class: "mono wrap", Width: "minmax(0,1fr)"},
		{Title: "On B", Class: "mono wrap", Width: "minmax(0,1fr)"},
	}
}

func (c *Contrast) valueRows() (rows []kit.Row) {
	for _, column := range c.steps.Value.Columns {
		if column.Differs || c.allColumns {
			rows = append(rows, kit.Row{Class: kit.When(column.Differs, "differs"), Cells: []kit.Cell{
				{Text: column.Name}, {Text: column.Image}, values.Cell(&column.Values[0]), values.Cell(&column.Values[1]),
			}})
		}
	}
	return rows
}

func (c *Contrast) hasValues() bool {
	return slices.ContainsFunc(c.steps.Value.Columns, func(column model.ContrastColumn) bool { return column.Differs })
}
