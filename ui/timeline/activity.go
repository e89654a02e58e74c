package timeline

import (
	"strings"
	"time"

	"binlens/core/filter/term"
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// measure is what the height of a bar stands for.
type measure int

const (
	byRows measure = iota
	byBytes
	byTransactions
)

func measures() []string { return []string{"Rows", "Bytes", "Transactions"} }

// Activity charts rows, bytes or transactions. Dragging across it narrows the filter.
type Activity struct {
	state.Ref
	Of    *model.Timeline
	Marks []Mark
	Empty string // said when there is nothing to chart

	chosen  *measure
	measure measure
	plot    *Plot
	plotted *model.Bucket // the first of the buckets in plot
	dragged string        // the term that the last drag added
}

// Compute is called by Vugu before each build.
func (c *Activity) Compute() {
	var first *model.Bucket
	if len(c.Of.Buckets) > 0 {
		first = &c.Of.Buckets[0]
	}
	if c.plot != nil && first == c.plotted {
		return
	}
	switch total := c.sum(0, len(c.Of.Buckets)-1); {
	case c.chosen != nil:
		c.measure = *c.chosen
	case total.Rows() == 0 && total.Transactions > 0:
		c.measure = byTransactions
	default:
		c.measure = byRows
	}
	c.plot, c.plotted = NewPlot(c.Of.Start, max(c.Of.Step, 1), c.series()...), first
}

func (c *Activity) show(m measure) { c.chosen, c.plot = &m, nil }

func (c *Activity) series() []Series {
	of := func(tone kit.Tone, value func(b *model.Bucket) int64) Series {
		s := Series{Tone: tone}
		for i := range c.Of.Buckets {
			s.Values = append(s.Values, value(&c.Of.Buckets[i]))
		}
		return s
	}
	switch c.measure {
	case byBytes:
		return []Series{of(kit.Info, func(b *model.Bucket) int64 { return b.Bytes })}
	case byTransactions:
		return []Series{of(kit.Info, func(b *model.Bucket) int64 { return b.Transactions })}
	}
	return []Series{
		of(kit.Insert, func(b *model.Bucket) int64 { return b.Inserts }),
		of(kit.Update, func(b *model.Bucket) int64 { return b.Updates }),
		of(kit.Delete, func(b *model.Bucket) int64 { return b.Deletes }),
	}
}

func (c *Activity) legend() []kit.Tone {
	if c.measure != byRows || c.plot.steps == 0 {
		return nil
	}
	return []kit.Tone{kit.Insert, kit.Update, kit.Delete}
}

func (c *Activity) sum(first, last int) (total model.Bucket) {
	for _, b := range c.Of.Buckets[first : last+1] {
		total.Transactions += b.Transactions
		total.Add(b.Activity)
	}
	return total
}

func (c *Activity) hint() string {
	if c.plot.steps == 0 {
		return c.Empty
	}
	peak := [...]string{format.Plural(c.plot.Peak, "row"), format.Size(c.plot.Peak), format.Plural(c.plot.Peak, "transaction")}[c.measure]
	return "Peak " + peak + " in " + length(c.plot.Step) + " · " + c.App.ZoneName() + " · drag to filter"
}

func (c *Activity) describe(first, last int) string {
	b := c.sum(first, last)
	return format.Plural(b.Inserts, "insert") + ", " + format.Plural(b.Updates, "update") + ", " + format.Plural(b.Deletes, "delete") +
		" · " + format.Plural(b.Transactions, "transaction") + " · " + format.Size(b.Bytes)
}

// choose zooms in: a second drag takes the place of the first in the filter.
func (c *Activity) choose(first, last int) {
	from, to := c.plot.Seconds(first, last)
	stretch := term.Time(time.Unix(from, 0).In(c.App.Zone()), time.Unix(to, 0).In(c.App.Zone()))
	if rest, found := strings.CutSuffix(c.App.Filter, c.dragged); found && c.dragged != "" {
		c.App.SetFilter(rest + stretch)
	} else {
		c.App.Narrow(stretch)
	}
	c.dragged = stretch
}

// Strip is the Activity under the page's filter, low enough to sit above a list.
type Strip struct {
	state.Ref
	// Wait holds it back while the list has work to do, which comes first.
	Wait bool

	timeline state.Query[model.Timeline]
	filter   string
}

// Compute is called by Vugu before each build.
func (c *Strip) Compute() {
	if !c.App.Ready() {
		c.timeline.Reset()
	} else if !c.Wait || c.filter == c.App.Filter {
		c.filter = c.App.Filter
		c.timeline.Get(c.App, "/timeline", "mask", "")
	}
}

func (c *Strip) stale() bool { return c.timeline.Loading || c.filter != c.App.Filter }

func (c *Strip) empty() string {
	if !c.App.Ready() {
		return "The timeline appears once the logs are read to their end."
	}
	return kit.When(c.timeline.Loaded, "No transactions.")
}
