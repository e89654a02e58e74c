package transactions

import (
	"strconv"
	"time"

	"binlens/core/filter/term"
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
	"binlens/ui/timeline"
)

// Lag shows what could make a replica fall behind.
type Lag struct {
	state.Ref
	lag state.Query[model.Lag]
}

// Compute is called by Vugu before each build.
func (c *Lag) Compute() { c.lag.Get(c.App, "/lag") }

func (c *Lag) suspectColumns() []kit.Column {
	return []kit.Column{
		{Title: "Time (" + c.App.ZoneName() + ")", Class: "mono"},
		{Title: "Share of cost", Class: "num", Width: "120px", Help: "Of the estimated replay cost of all transactions"},
		{Title: "Cause"}, {Title: "Reason", Class: "wrap", Width: "minmax(0,3fr)"}, {Title: "First statement", Class: "mono", Width: "minmax(0,2fr)"},
	}
}

func (c *Lag) suspects() (rows []kit.Row) {
	lag := &c.lag.Value
	tones := map[model.LagCause]kit.Tone{model.LagNoKey: kit.Bad, model.LagWeakKey: kit.Warn, model.LagUnknownKey: kit.Warn, model.LagDDL: kit.DDL}
	for i := range lag.Suspects {
		s := &lag.Suspects[i]
		open := func() { Open(c.App, s.Seq) }
		statement := statementCell(&s.Transaction)
		if statement.Tone == kit.DDL { // the cause says so
			statement.Badge, statement.Tone = "", kit.Neutral
		}
		rows = append(rows, kit.Row{Do: open, Menu: func() []state.Action { return actions(c.App, &s.Transaction) }, Cells: []kit.Cell{
			{Text: c.App.Time(s.Time), Do: open}, {Text: format.Percent(s.Cost, lag.Cost), Bar: format.Share(s.Cost, lag.Suspects[0].Cost)},
			{Badge: string(s.Cause), Tone: tones[s.Cause]}, {Text: format.Line(s.Reason, lineRunes)}, statement,
		}})
	}
	return rows
}

func (c *Lag) showScans(t model.TableActivity) {
	c.App.ShowEvents(term.And(term.Table(t.DB, t.Table), "op:update,delete"))
}

func (c *Lag) parallelism() []kit.Stat {
	p := &c.lag.Value.Parallelism
	if p.Rounds == 0 {
		return nil
	}
	return []kit.Stat{
		{Label: "At once, on average", Value: strconv.FormatFloat(format.Share(p.Transactions, p.Rounds), 'f', 2, 64)},
		{Label: "At most", Value: format.Count(p.Widest), Do: func() { c.App.Reveal(p.Widths[len(p.Widths)-1].Seq) }},
		{Label: "Alone", Value: format.Percent(p.Widths[0].Transactions, p.Transactions)},
	}
}

func widthColumns() []kit.Column {
	return []kit.Column{{Title: "At once"}, {Title: "Transactions", Class: "num", Width: "minmax(0,1fr)"}, {Title: "Share", Class: "num"}}
}

func (c *Lag) widths() (rows []kit.Row) {
	p := &c.lag.Value.Parallelism
	for _, w := range p.Widths {
		if w.Transactions > 0 {
			rows = append(rows, kit.Row{Cells: []kit.Cell{
				{Text: format.Count(w.Min) + kit.When(w.Max > w.Min, " to "+format.Count(w.Max))},
				{Text: format.Count(w.Transactions), Bar: format.Share(w.Transactions, p.Transactions), Help: "Go to one such round", Do: func() { c.App.Reveal(w.Seq) }},
				{Text: format.Percent(w.Transactions, p.Transactions)},
			}})
		}
	}
	return rows
}

func (c *Lag) parallelismNote() string {
	note := "From MySQL's logical clock: a transaction waits for those up to its last_committed."
	switch c.lag.Value.Parallelism.Basis {
	case "":
		return ""
	case model.GroupCommit:
		note = "From MariaDB's commit ids, as slave_parallel_mode=conservative uses them. The optimistic modes can do more."
	}
	return note + kit.When(c.App.Filter != "", " Only transactions that match the filter are counted.")
}

func micros(n int64) string { return format.Duration(time.Duration(n) * time.Microsecond) }

func (c *Lag) delay() []kit.Stat {
	d := &c.lag.Value.Delay
	stats := []kit.Stat{{Label: "Average", Value: micros(d.Mean)}}
	if d.Worst.Delay > 0 {
		stats = append(stats, kit.Stat{Label: "Worst", Value: micros(d.Worst.Delay), Do: func() { Open(c.App, d.Worst.Seq) }})
	}
	return append(stats, kit.Stat{Label: "Replicated transactions", Value: format.Count(d.Replicated)})
}

func (c *Lag) delayPlot() *timeline.Plot {
	d, series := &c.lag.Value.Delay, timeline.Series{Tone: kit.Info}
	for _, p := range d.Points {
		series.Values = append(series.Values, p.Delay)
	}
	return timeline.NewPlot(d.Start, d.Step, series)
}

func (c *Lag) worst(first, last int) (worst model.LagPoint) {
	for _, p := range c.lag.Value.Delay.Points[first : last+1] {
		if p.Delay > worst.Delay {
			worst = p
		}
	}
	return worst
}

func (c *Lag) describeDelay(first, last int) string {
	return "worst delay " + micros(c.worst(first, last).Delay)
}

func (c *Lag) openWorst(first, last int) {
	if worst := c.worst(first, last); worst.Delay > 0 {
		Open(c.App, worst.Seq)
	}
}

func (c *Lag) delayNote() string {
	switch d := &c.lag.Value.Delay; {
	case d.Stamped == 0:
		return "These transactions have no commit timestamps. MySQL logs them from version 8.0."
	case d.Replicated == 0:
		return "These transactions first committed on the server that logged them. Open a replica's binary logs to see its delay."
	case d.Early > 0:
		return "The servers' clocks disagree: " + format.Plural(d.Early, "transaction") + " committed here before committing on the source."
	}
	return "From the first commit to the commit on the server that logged it, by the two servers' clocks."
}
