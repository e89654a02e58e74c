package size

import (
	"binlens/core/filter/term"
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// Cuts shows the sizes of rows events, how often they are split and fragmented,
// and what other settings would do.
type Cuts struct {
	state.Ref
	Of *model.SizeReport
}

func (c *Cuts) events(selected string) func() {
	if selected == "" {
		return nil
	}
	return func() { c.App.ShowEvents(selected) }
}

func sizeColumns() []kit.Column {
	return []kit.Column{{Title: "From", Class: "num"}, {Title: "Events", Width: "minmax(0,1fr)", Class: "num"}, {Title: "Size", Width: "minmax(0,1fr)", Class: "num"}}
}

func (c *Cuts) sizeRows() (rows []kit.Row) {
	var most model.SizeClass
	for _, class := range c.Of.Batching.Sizes {
		most.Events, most.Bytes = max(most.Events, class.Events), max(most.Bytes, class.Bytes)
	}
	for _, class := range c.Of.Batching.Sizes {
		rows = append(rows, kit.Row{Cells: []kit.Cell{
			{Text: format.Size(class.From)},
			{Text: format.Count(class.Events), Bar: format.Share(class.Events, most.Events), Do: c.events(class.Filter)},
			{Text: format.Size(class.Bytes), Bar: format.Share(class.Bytes, most.Bytes), Do: c.events(class.Filter)},
		}})
	}
	return rows
}

// cut is one of the two ways in which a server cuts rows into events.
type cut struct {
	title, note string
	stats       []kit.Stat
	headings    [3]string
	settings    []model.SizeSetting
}

func (c *Cuts) cuts() []cut {
	b := &c.Of.Batching
	cuts := []cut{{
		title: "Split statements", note: "A batch is what one statement did to one table. It is split between rows.",
		headings: [3]string{"binlog_row_event_max_size", "Split", "Events"}, settings: b.Settings,
		stats: []kit.Stat{
			{Label: "Split", Value: format.Count(b.Split), Note: "of " + format.Count(b.Batches) + " batches"},
			{Label: "Most events for one", Value: format.Count(max(b.MostEvents, 1)), Note: "of " + format.Count(b.Events), Do: c.events(b.MostFilter)},
			{Label: "Largest row", Value: format.Size(b.LargestRow), Do: func() { c.App.Select(b.LargestSeq) }},
		},
	}}
	f := c.Of.Fragments
	if f == nil {
		return cuts
	}
	fragments := c.events(kit.When(f.Fragments > 0, term.Type("Partial_rows")))
	stats := []kit.Stat{{Label: "Fragmented", Value: format.Count(f.Groups), Note: "in " + format.Plural(f.Fragments, "fragment"), Do: fragments}}
	if f.Groups > 0 {
		stats = append(stats, kit.Stat{Label: "Largest event", Value: format.Size(f.Largest), Do: fragments}, kit.Stat{Label: "Largest fragment", Value: format.Size(f.Threshold), Do: fragments})
	}
	return append(cuts, cut{
		title: "Fragmented events", note: "MariaDB 12.3 and later cut a large rows event at any byte.", stats: stats,
		headings: [3]string{"binlog_row_event_fragment_threshold", "Cut", "Fragments"}, settings: f.Settings,
	})
}

func (c cut) columns() []kit.Column {
	return []kit.Column{
		{Title: c.headings[0], Width: "minmax(0,1fr)"}, {Title: c.headings[1], Class: "num"}, {Title: c.headings[2], Class: "num"},
		{Title: "Change", Class: "num", Help: "To the size of the logs"},
	}
}

func (c cut) rows() (rows []kit.Row) {
	for _, s := range c.settings {
		rows = append(rows, kit.Row{Cells: []kit.Cell{
			{Text: format.Size(s.Value), Help: format.ID(s.Value)}, {Text: format.Count(s.Cut)}, {Text: format.Count(s.Events)}, {Text: format.SizeChange(s.Change)},
		}})
	}
	return rows
}
