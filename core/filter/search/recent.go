package search

import (
	"slices"
	"sync"

	"binlens/core/filter"
	"binlens/core/index"
)

// kept is how many searches are remembered, so that going back to one costs nothing.
const kept = 16

// Recent holds the latest searches, of which only the last one asked for runs.
// Its zero value is ready, and it is safe for concurrent use.
type Recent struct {
	mu       sync.Mutex
	searches []*Search // the latest first
}

// Of returns the search for the text and zone of a filter. While the logs are
// being indexed, it carries on into each longer snapshot. After that it starts
// again, since definitions and outcomes are settled only at the end.
func (r *Recent) Of(log *index.Log, spec filter.Spec, indexing bool) *Search {
	r.mu.Lock()
	defer r.mu.Unlock()
	i := slices.IndexFunc(r.searches, func(s *Search) bool {
		return s.spec.Text == spec.Text && s.spec.Zone == spec.Zone && s.follow(log, indexing)
	})
	if i != 0 && len(r.searches) > 0 {
		r.searches[0].Pause()
	}
	if i < 0 {
		r.searches = append(r.searches[:min(len(r.searches), kept-1)], New(log, spec))
		i = len(r.searches) - 1
	}
	s := r.searches[i]
	r.searches = slices.Insert(slices.Delete(r.searches, i, i+1), 0, s)
	return s
}

// follow reports whether the search can serve a snapshot, and moves on to it.
func (s *Search) follow(log *index.Log, indexing bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if log != s.log && indexing && !log.Complete && len(log.Blocks) >= len(s.log.Blocks) && log.Files[0].Log == s.log.Files[0].Log {
		s.log, s.result.Finished = log, false
	}
	return log == s.log
}

// Forget stops the searches and lets go of their logs.
func (r *Recent) Forget() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range r.searches {
		s.Pause()
	}
	r.searches = nil
}
