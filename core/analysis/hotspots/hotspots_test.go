package hotspots_test

import (
	"testing"

	"binlens/core/analysis/hotspots"
	"binlens/core/analysis/overview"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/show"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

func rank(t *testing.T, log *index.Log) model.Hotspots {
	t.Helper()
	rankings, err := hotspots.Count(t.Context(), log, filter.Spec{})
	if err != nil {
		t.Fatal(err)
	}
	h, err := rankings.Show(t.Context(), show.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func TestColumnsEqualWhatTheServerSelected(t *testing.T) {
	fixture.Each(t, "*/gtid", func(t *testing.T, s fixture.Scenario) {
		want := map[[3]string]int64{}
		for _, c := range s.Changes(t) {
			for name, after := range c.After {
				if before := c.Before[name]; c.Op == "update" && ((before == nil) != (after == nil) || before != nil && *before != *after) {
					want[[3]string{c.DB, c.Table, name}]++
				}
			}
		}
		columns := rank(t, opened.Paths(t, s.Files()...)).Columns
		if len(columns) != min(len(want), hotspots.RankingSize) || len(want) == 0 {
			t.Errorf("%d columns, want %d", len(columns), len(want))
		}
		for _, c := range columns {
			if n := want[[3]string{c.DB, c.Table, c.Column}]; c.Changes != n {
				t.Errorf("%+v, want %d changes", c, n)
			}
		}
	})
}

func TestFiltersSelectWhatWasCounted(t *testing.T) {
	log := opened.Paths(t, fixture.Shop(t))
	check := func(text string, want int64) {
		a, err := overview.Measure(t.Context(), log, filter.Spec{Text: text})
		if err != nil {
			t.Fatal(err)
		}
		if o, err := a.Overview(t.Context(), overview.Options{}); err != nil || o.Rows() != want {
			t.Errorf("%s selects %d rows, want %d (%v)", text, o.Rows(), want, err)
		}
	}
	h := rank(t, log)
	if len(h.Statements) == 0 || len(h.Columns) == 0 {
		t.Fatalf("nothing is ranked: %+v", h)
	}
	for _, s := range h.Statements {
		check(s.Filter, s.Rows)
	}
	for _, c := range h.Columns {
		check(c.Filter, c.Changes)
	}
	check("table:products op:update,delete before."+h.Rows[0].Key, h.Rows[0].Changes)
}
