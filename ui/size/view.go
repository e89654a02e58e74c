// Package size is the Size view: what the bytes of the logs are spent on, and
// what other server settings would make of them.
package size

import (
	"slices"

	"binlens/core/filter/term"
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// View is the Size view.
type View struct {
	state.Ref
	report state.Query[model.SizeReport]
}

// Compute is called by Vugu before each build.
func (c *View) Compute() {
	if c.App.Status.State == model.StateLoading {
		c.report.Reset()
		return
	}
	c.report.Get(c.App, "/size", "mask", "")
}

func (c *View) events(selected string) func() { return func() { c.App.ShowEvents(selected) } }

func (c *View) stats() []kit.Stat {
	r := &c.report.Value
	stats := []kit.Stat{{Label: "Total size", Value: format.Size(r.Bytes), Do: c.events("")}}
	if r.Stored != r.Bytes {
		stats[0].Note = "compressed to " + format.Size(r.Stored)
	}
	if len(r.Tables) == 0 {
		return stats
	}
	top := r.Tables[0]
	stats = append(stats, kit.Stat{Label: "Largest table", Value: format.Percent(top.Bytes, r.Bytes), Note: top.Name, Do: c.events(top.Filter)})
	if len(r.Columns) > 0 {
		top := r.Columns[0]
		stats = append(stats, kit.Stat{Label: "Largest column", Value: format.Percent(top.Bytes, r.Bytes), Note: top.Table + "." + top.Name, Do: c.events(top.Filter)})
	}
	return append(stats, estimateStat("MINIMAL", r.Minimal, r.Bytes), estimateStat("NOBLOB", r.NoBlob, r.Bytes))
}

func estimateStat(image string, e model.SizeEstimate, now int64) kit.Stat {
	return kit.Stat{Label: "Under " + image + ", estimated", Value: format.Estimate(e), Note: format.Saving(e.Bytes, now)}
}

func tableColumns() []kit.Column {
	const even = "minmax(max-content,1fr)"
	return []kit.Column{
		{Title: "Table", Width: "fit-content(28%)", Class: "mono"}, {Title: "Size", Width: "minmax(110px,4fr)", Class: "num", Help: "Its table maps and rows events"},
		{Title: "Share", Width: even, Class: "num muted"}, {Title: "Rows", Width: even, Class: "num"},
		{Title: "Old values", Width: even, Class: "num", Help: "The values in before images"},
		{Title: "New values", Width: even, Class: "num", Help: "The values in after images"},
		{Title: "MINIMAL", Width: even, Class: "num", Help: "Estimated size with binlog_row_image = MINIMAL"}, {Title: "Effect", Class: "num muted"},
		{Title: "NOBLOB", Width: even, Class: "num", Help: "Estimated size with binlog_row_image = NOBLOB"}, {Title: "Effect", Class: "num muted"},
		{Title: "Flags", Class: "muted"},
	}
}

func (c *View) tableRows() (rows []kit.Row) {
	r := &c.report.Value
	for _, t := range r.Tables {
		only := func(ops string) func() { return c.events(term.And(t.Filter, term.Op(ops))) }
		rows = append(rows, kit.Row{Cells: []kit.Cell{
			{Text: t.Name, Filter: t.Filter}, {Text: format.Size(t.Bytes), Bar: format.Share(t.Bytes, r.Tables[0].Bytes), Do: c.events(t.Filter)},
			{Text: format.Percent(t.Bytes, r.Bytes)}, {Text: format.Count(t.Rows), Do: only("insert,update,delete")},
			{Text: format.Size(t.Before), Do: only("update,delete")}, {Text: format.Size(t.After), Do: only("insert,update")},
			{Text: format.Estimate(t.Minimal)}, {Text: format.Saving(t.Minimal.Bytes, t.Bytes)},
			{Text: format.Estimate(t.NoBlob)}, {Text: format.Saving(t.NoBlob.Bytes, t.Bytes)}, flagCell(t.Flags),
		}})
	}
	return rows
}

// flagCell has the first flag, which weighs most, as a badge.
func flagCell(flags []model.SizeFlag) (cell kit.Cell) {
	for i, f := range flags {
		if cell.Help += f.Text + "\n"; i == 0 {
			cell.Badge, cell.Tone = f.Label, flagTone(f)
		} else {
			cell.Text += kit.When(i > 1, ", ") + f.Label
		}
	}
	return cell
}

func flagTone(f model.SizeFlag) kit.Tone {
	if f.Warn {
		return kit.Warn
	}
	return kit.Neutral
}

func (c *View) flags() (flags []model.SizeFlag) {
	for _, t := range c.report.Value.Tables {
		for _, f := range t.Flags {
			if !slices.Contains(flags, f) {
				flags = append(flags, f)
			}
		}
	}
	return flags
}

// listed says how many of a count a list holds, if not all.
func listed(length, count int) string {
	return kit.When(length < count, "the largest "+format.Count(length)+" of "+format.Count(count))
}

func columnColumns() []kit.Column {
	return []kit.Column{
		{Title: "Column", Width: "fit-content(45%)", Class: "mono"}, {Title: "Type", Width: "fit-content(20%)", Class: "muted"},
		{Title: "Size", Width: "minmax(90px,1fr)", Class: "num"},
		{Title: "Unchanged", Class: "num", Help: "The part logged by updates that left the value as it was"},
	}
}

func (c *View) columnRows() (rows []kit.Row) {
	columns := c.report.Value.Columns
	for _, column := range columns {
		unchanged := kit.Cell{}
		if column.Unchanged > 0 {
			unchanged.Text = format.Percent(column.Unchanged, column.Bytes)
			unchanged.Do = c.events(term.And(column.Filter, term.Op("update"), term.Not(term.Changed(column.Name))))
		}
		rows = append(rows, kit.Row{Cells: []kit.Cell{
			{Text: column.Table + "." + column.Name, Filter: column.Filter}, {Text: column.Type},
			{Text: format.Size(column.Bytes), Bar: format.Share(column.Bytes, columns[0].Bytes), Do: c.events(column.Filter)}, unchanged,
		}})
	}
	return rows
}

func kindColumns() []kit.Column {
	return []kit.Column{{Title: "Type", Class: "mono"}, {Title: "Size", Width: "minmax(90px,1fr)", Class: "num"}, {Title: "Share", Class: "num muted"}, {Title: "Events", Class: "num"}}
}

func (c *View) kindRows() (rows []kit.Row) {
	r := &c.report.Value
	for _, k := range r.Kinds {
		rows = append(rows, kit.Row{Cells: []kit.Cell{
			{Text: k.Name, Filter: k.Filter}, {Text: format.Size(k.Bytes), Bar: format.Share(k.Bytes, r.Kinds[0].Bytes), Do: c.events(k.Filter)},
			{Text: format.Percent(k.Bytes, r.Bytes)}, {Text: format.Count(k.Events), Do: c.events(k.Filter)},
		}})
	}
	return rows
}
