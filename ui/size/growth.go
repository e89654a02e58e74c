package size

import (
	"time"

	"binlens/core/filter/term"
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
	"binlens/ui/timeline"
)

// Growth charts when the bytes were written, by table, and says where they rose.
type Growth struct {
	state.Ref
	Of *model.SizeTimeline

	plot    *timeline.Plot
	plotted *model.SizeSeries // the first of those in plot
}

// Compute is called by Vugu before each build.
func (c *Growth) Compute() {
	if len(c.Of.Series) == 0 {
		c.plot, c.plotted = nil, nil
	} else if c.plotted != &c.Of.Series[0] {
		var series []timeline.Series
		for i, s := range c.Of.Series {
			series = append(series, timeline.Series{Tone: c.tone(i), Values: s.Bytes})
		}
		c.plot, c.plotted = timeline.NewPlot(c.Of.Start, c.Of.Step, series...), &c.Of.Series[0]
	}
}

func (c *Growth) tone(series int) kit.Tone {
	if series == len(c.Of.Series)-1 {
		return "series-rest"
	}
	return kit.Tone("series-" + format.ID(series))
}

func (c *Growth) hint() string {
	return "Peak " + format.Size(c.plot.Peak) + " in " + format.Duration(time.Duration(c.Of.Step)*time.Second) + " · " + c.App.ZoneName() + " · drag to filter"
}

func (c *Growth) describe(first, last int) string {
	var total, most int64
	largest := ""
	for _, s := range c.Of.Series {
		var bytes int64
		for _, n := range s.Bytes[first : last+1] {
			bytes += n
		}
		if total += bytes; bytes > most {
			most, largest = bytes, ", "+s.Name+" "+format.Size(bytes)
		}
	}
	return format.Size(total) + largest
}

func (c *Growth) during(from, to int64) string {
	return term.Time(time.Unix(from, 0).In(c.App.Zone()), time.Unix(to, 0).In(c.App.Zone()))
}

func (c *Growth) choose(first, last int) { c.App.Narrow(c.during(c.plot.Seconds(first, last))) }

// finding is a sentence about a rise.
type finding struct {
	label, text string
	rise        *model.SizeRise
}

func (c *Growth) findings() (found []finding) {
	growth, peak := format.Rises(c.Of, c.App.Time)
	for _, f := range []finding{{"Growth", growth, c.Of.Growth}, {"Peak", peak, c.Of.Peak}} {
		if f.text != "" {
			found = append(found, f)
		}
	}
	return found
}

func (c *Growth) open(r *model.SizeRise) {
	c.App.ShowEvents(term.And(c.Of.Series[r.Series].Filter, c.during(r.From, r.To)))
}
