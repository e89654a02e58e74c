package transactions_test

import (
	"slices"
	"testing"

	"binlens/core/analysis/transactions"
	"binlens/core/filter"
	"binlens/core/model"
	"binlens/core/show"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

// Every transaction's steps, read in small windows, are together what the server changed.
func TestStepsEqualWhatTheServerChanged(t *testing.T) {
	const window = 37
	for _, scenario := range []string{"transactions", "compressed", "rotation", "split-rows"} {
		fixture.Each(t, "*/"+scenario, func(t *testing.T, s fixture.Scenario) {
			log := opened.Paths(t, s.Files()...)
			list, err := transactions.Select(t.Context(), log, filter.Spec{Text: "op:insert,update,delete"})
			if err != nil {
				t.Fatal(err)
			}
			var got, want [][3]string
			for from := int64(0); from < list.Len(); from += window {
				page, err := list.Page(t.Context(), model.InLogOrder, from, window, show.Options{})
				if err != nil {
					t.Fatal(err)
				}
				for _, txn := range page.Rows {
					for from, total := int64(0), int64(1); from < total; from += window {
						steps, err := transactions.Steps(t.Context(), log, txn.Last, from, window, show.Options{})
						if err != nil {
							t.Fatal(err)
						}
						total = steps.Total
						for _, step := range steps.Rows {
							if step.Kind != "statement" {
								got = append(got, [3]string{step.DB, step.Table, step.Kind})
							}
						}
					}
				}
			}
			for _, c := range s.Changes(t) {
				want = append(want, [3]string{c.DB, c.Table, c.Op})
			}
			if !slices.Equal(got, want) {
				t.Errorf("%d row steps differ from the %d changes", len(got), len(want))
			}
		})
	}
}
