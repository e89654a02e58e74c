package history_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"binlens/core/analysis/history"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/show"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

func shop(t *testing.T) *index.Log {
	return opened.Paths(t, fixture.Shop(t))
}

func report(t *testing.T, log *index.Log, q model.HistoryQuery, v history.View) model.History {
	t.Helper()
	trace, err := history.Find(t.Context(), log, q)
	if err != nil {
		t.Fatalf("%+v: %v", q, err)
	}
	v.Count, v.Zone = history.MaxPage, time.UTC
	h, err := trace.Report(t.Context(), v)
	if err != nil {
		t.Fatalf("%+v: %v", q, err)
	}
	return h
}

// steps writes a history as its operations, with ~ before one that is not
// committed and ! before one that follows an unlogged change.
func steps(h model.History) string {
	var ops []string
	for _, s := range h.Steps {
		switch {
		case !s.Committed():
			s.Op = "~" + s.Op
		case s.Unexplained:
			s.Op = "!" + s.Op
		}
		ops = append(ops, s.Op)
	}
	return strings.Join(ops, " ")
}

func state(h model.History) string {
	if h.State == nil {
		return ""
	}
	text := string(h.State.Fate)
	for _, c := range h.State.Columns {
		if text += " " + c.Name + "="; c.Value == nil {
			text += "unknown"
		} else {
			text += show.ValueLine(*c.Value)
		}
	}
	return text
}

func TestWhoDeletedTheCustomer(t *testing.T) {
	log := shop(t)
	h := report(t, log, model.HistoryQuery{Table: "customers", Where: "42"}, history.View{})
	last := h.Last
	if h.Verdict() != "Deleted" || time.Unix(int64(last.Time), 0).UTC().Format("15:04") != "16:03" || last.GTID == "" || last.ThreadID == 0 ||
		!strings.HasPrefix(last.Statement.Text, "DELETE") {
		t.Fatalf("%s by %+v", h.Verdict(), last)
	}
	for _, s := range h.Steps {
		if from := report(t, log, model.HistoryQuery{Row: fmt.Sprint(s.Seq, ".", s.Change.Row)}, history.View{}); steps(from) != steps(h) {
			t.Errorf("from step %d: %s, want %s", s.Number, steps(from), steps(h))
		}
	}
	filtered := report(t, log, model.HistoryQuery{Table: "customers", Where: "42"}, history.View{Filter: filter.Spec{Text: "op:delete"}})
	for _, s := range filtered.Steps {
		if s.Outside == (s.Op == "delete") || state(filtered) != state(h) {
			t.Errorf("under op:delete, the %s is outside: %t; state %s", s.Op, s.Outside, state(filtered))
		}
	}
}

func TestMaskingHidesEveryValue(t *testing.T) {
	h := report(t, shop(t), model.HistoryQuery{Table: "customers", Where: "42"}, history.View{Show: show.Options{Masked: true}})
	shown := func(c model.StateColumn) bool { return c.Value.State != model.ValueMasked }
	if slices.ContainsFunc(h.State.Columns, shown) || h.Key[0].After.Text != "" || strings.Contains(h.Last.Statement.Text, "42") {
		t.Errorf("state %s, key %+v, statement %s", state(h), h.Key[0].After, h.Last.Statement.Text)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	log := shop(t)
	for says, q := range map[string]model.HistoryQuery{
		"no rows of a table":    {Table: "nope", Where: "1"},
		"has no column":         {Table: "customers", Where: "nope = 1"},
		"one value for each":    {Table: "customers", Where: "1 2"},
		"write the key as":      {Table: "customers", Where: "id > 1"},
		"no key is known":       {Table: "page_views", Where: "1"},
		"has no row":            {Row: "0.0"},
		"no such event":         {Row: "99999999.0"},
		"its event and its num": {Row: "x"},
	} {
		if _, err := history.Find(t.Context(), log, q); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%+v: %v, want %q", q, err, says)
		}
	}
}

// The latest changes are offered, and each is a step of the history that it leads to.
func TestEveryOfferedChangeHasAHistory(t *testing.T) {
	fixture.Each(t, "*/*", func(t *testing.T, s fixture.Scenario) {
		log := opened.Paths(t, s.Files()...)
		latest, err := history.Latest(t.Context(), log, filter.Spec{}, "", show.Options{})
		if err != nil || len(latest) == 0 && len(history.Tables(log)) > 0 {
			t.Fatalf("%d changes: %v", len(latest), err)
		}
		for _, c := range latest[:min(len(latest), 6)] {
			trace, err := history.Find(t.Context(), log, model.HistoryQuery{Row: fmt.Sprint(c.Seq, ".", c.Row)})
			if err != nil && (strings.Contains(err.Error(), "does not log") || strings.Contains(err.Error(), "old version")) {
				continue
			} else if err != nil {
				t.Fatal(err)
			}
			h, err := trace.Report(t.Context(), history.View{Count: history.MaxPage})
			if err != nil || !slices.ContainsFunc(h.Steps, func(s model.HistoryStep) bool { return s.Seq == c.Seq && s.Change.Row == c.Row }) {
				t.Errorf("%+v is not among %s: %v", c, steps(h), err)
			}
		}
	})
}
