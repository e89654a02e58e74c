package main

import (
	"errors"
	"flag"
	"fmt"
	"strings"
	"time"

	"binlens/core/analysis/history"
	"binlens/core/format"
	"binlens/core/model"
	"binlens/core/show"
)

// wholeValues is the most bytes of a value or statement in JSON.
const wholeValues = 1 << 20

func historyCommand(flags *flag.FlagSet) func(c *call) error {
	var q model.HistoryQuery
	view := history.View{Count: history.MaxPage, Zone: time.Local}
	flags.StringVar(&q.Table, "table", "", "the row's `table`, as db.name")
	flags.StringVar(&q.Where, "where", "", "the row's `key`: 42, or \"id = 42 region = 'north'\"")
	flags.StringVar(&q.Row, "row", "", "in place of those, one `change` to the row, as EVENT.ROW")
	flags.StringVar(&q.By, "by", "", "follow the row by these `columns` in place of the table's key: a,b or @1")
	flags.IntVar(&view.Holder, "holder", 0, "the `number` of the row to follow, if several had the key")
	flags.StringVar(&view.Moment, "at", "", "print the state at this local `time`, not at the end of the logs")
	flags.BoolVar(&view.Show.Masked, "mask", false, "hide values and literals")
	asJSON := flags.Bool("json", false, "print one JSON object")
	return func(c *call) error {
		if (q.Row == "") == (q.Table == "") || (q.Table == "") != (q.Where == "") {
			return errors.New("name a row with --table and --where, or with --row")
		}
		if view.Filter = c.filter; *asJSON {
			view.Show.Limit = wholeValues
		}
		h, err := wholeHistory(c, q, view)
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(c.stdout, h)
		}
		printHistory(c, &h)
		return nil
	}
}

// wholeHistory returns a history with all of its steps that match the filter.
func wholeHistory(c *call, q model.HistoryQuery, view history.View) (h model.History, err error) {
	trace, err := history.Find(c.ctx, c.log, q)
	if err != nil {
		return h, err
	}
	c.incomplete = c.incomplete || !trace.Complete()
	steps := []model.HistoryStep{}
	for ; err == nil && (view.From == 0 || view.From < h.Total); view.From += view.Count {
		h, err = trace.Report(c.ctx, view)
		for _, s := range h.Steps {
			if !s.Outside {
				steps = append(steps, s)
			}
		}
	}
	h.Steps = steps
	return h, err
}

func printHistory(c *call, h *model.History) {
	line := func(layout string, args ...any) { printf(c.stdout, "%s\n", printable(fmt.Sprintf(layout, args...))) }
	var key []string
	for _, column := range h.Key {
		key = append(key, column.Name+"="+show.ValueLine(*column.After))
	}
	line("%s", strings.TrimSpace(h.DB+"."+h.Table+" "+strings.Join(key, ", ")))
	switch {
	case len(h.Holders) == 0:
		line("The logs hold no change to such a row.")
	case h.Last == nil:
		line("%s.", h.Verdict())
	default:
		line("%s at %s UTC by %s.", h.Verdict(), utc(int64(h.Last.Time)), author(h.Last))
	}
	for _, note := range h.Notes {
		line("Note: %s", note.Text)
	}
	for i, other := range h.Holders {
		if i != h.Holder {
			line("Another row matches (--holder %d): %s to %s UTC on server %d, %s.", i+1, utc(int64(other.First)), utc(int64(other.Last)), other.ServerID, other.Fate)
		}
	}
	for i := range h.Steps {
		s := &h.Steps[i]
		line("")
		line("%d. %s UTC %s, %s, %s", s.Number, utc(int64(s.Time)), strings.ToUpper(s.Op), s.Status, author(s))
		if s.Unexplained {
			line("   The row was not as the step before left it.")
		}
		if s.Change != nil {
			line("   %s", show.ChangeLine(*s.Change))
		}
		if s.Statement != nil {
			line("   %s", strings.Join(strings.Fields(show.StatementLine(*s.Statement)), " "))
		}
	}
	if h.State == nil {
		return
	}
	line("")
	line("State after %d of %d steps: %s", h.State.After, h.Total, h.State.Fate)
	for _, column := range h.State.Columns {
		if column.Value == nil {
			line("   %s is unknown", column.Name)
		} else {
			line("   %s = %s", column.Name, show.ValueLine(*column.Value))
		}
	}
	for _, doubt := range h.State.Doubts {
		line("Note: %s", doubt)
	}
}

// author says who made a step, as far as a log tells, and where that is logged.
func author(s *model.HistoryStep) string {
	text := fmt.Sprintf("server %d", s.ServerID)
	if s.ThreadID != 0 {
		text = fmt.Sprintf("thread %d of %s", s.ThreadID, text)
	}
	if s.GTID != "" {
		text += ", GTID " + s.GTID
	}
	return text + ", " + format.Place(s.File, s.Position)
}
