package search

import (
	"slices"
	"testing"

	"binlens/core/filter"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

func TestAnInterruptedSearchCountsWhatTheServerListed(t *testing.T) {
	s := fixture.Get(t, "mysql-8.4/rotation")
	log, events := opened.Paths(t, s.Files()...), s.Events(t)
	var want []int64
	for _, b := range log.Blocks {
		others := slices.DeleteFunc(slices.Clone(events[:b.EndSeq]), func(e fixture.Event) bool { return e.Type != "Xid" })
		want = append(want, int64(len(others)))
	}
	var recent Recent
	spec := filter.Spec{Text: "type:Xid"}

	// While indexing goes on, the search sees ever longer snapshots.
	early, later := *log, *log
	early.Complete, early.Blocks, later.Complete = false, log.Blocks[:1], false
	first := recent.Of(&early, spec, true)
	if found, err := first.Await(t.Context(), nil); err != nil || !slices.Equal(found.Ends, want[:1]) {
		t.Fatalf("in the first block: %v, %v; want %v", found.Ends, err, want[:1])
	}
	if recent.Of(&later, spec, true) != first {
		t.Fatal("a longer snapshot starts the search again")
	}
	if _, err := first.Await(t.Context(), func(r Result) bool { return len(r.Ends) > 1 }); err != nil {
		t.Fatal(err)
	}
	recent.Of(&later, filter.Spec{Text: "other"}, true)
	found, err := recent.Of(&later, spec, true).Await(t.Context(), nil)
	if err != nil || !found.Finished || found.Done != found.Total || !slices.Equal(found.Ends, want) {
		t.Errorf("%+v, %v; want %v", found, err, want)
	}
	if recent.Of(log, spec, false) == first {
		t.Error("counts from before the definitions were known are kept")
	}
}
