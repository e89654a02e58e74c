// Package search counts the matches of a filter in each block, in the
// background and on every worker, so that a list can show the first of them
// while the rest are still being found.
package search

import (
	"context"
	"slices"
	"sync"
	"time"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/pool"
)

// patience is how long a search goes on after the last question about it.
const patience = time.Second

// tally is what one block holds.
type tally struct {
	Block                   int
	Events, Rows, Undecided int64
}

func countJob() index.Job[filter.Spec, []tally] {
	run := func(ctx context.Context, part *index.Part, spec filter.Spec) ([]tally, error) {
		m, err := spec.Compile()
		tallies := make([]tally, len(part.Spans))
		for i := 0; err == nil && i < len(tallies); i++ {
			t := &tallies[i]
			err = m.WalkSpan(ctx, part, &part.Spans[i], func(_ *decode.Event, rows filter.Rows) error {
				t.Events++
				t.Rows += int64(rows.Count)
				return nil
			})
			t.Block, t.Undecided, m.Undecided = part.Spans[i].Block, m.Undecided, 0
		}
		return tallies, err
	}
	return index.Job[filter.Spec, []tally]{Name: "search", Run: run}
}

// Jobs lists the work that an engine can do for another one's search.
func Jobs() []pool.Servable[decode.Catalog] {
	return []pool.Servable[decode.Catalog]{countJob().Task()}
}

// Result is what a search has found so far.
type Result struct {
	model.Search
	// Ends holds, for each block searched so far, the number of matches up to its end.
	Ends []int64
	// Finished says that Ends covers every block.
	Finished bool
}

// Search is the search of one history for one filter. It runs only while
// someone is waiting for it, or just was. It is safe for concurrent use.
type Search struct {
	spec filter.Spec

	mu      sync.Mutex
	log     *index.Log
	result  Result
	err     error
	changed chan struct{}      // closed at the next result
	cancel  context.CancelFunc // nil while at rest
	waiting int
	asked   time.Time
}

// New returns a search that has not started.
func New(log *index.Log, spec filter.Spec) *Search {
	return &Search{spec: spec, log: log, changed: make(chan struct{})}
}

// Await lets the search run until it has finished, enough says so, or ctx ends.
// Only a failure of the search is an error. A nil enough waits for the end.
func (s *Search) Await(ctx context.Context, enough func(Result) bool) (Result, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiting++
	defer func() { s.waiting, s.asked = s.waiting-1, time.Now() }()
	for s.err == nil && !s.result.Finished && ctx.Err() == nil {
		s.start()
		if enough != nil && enough(s.result) {
			break
		}
		changed := s.changed
		s.mu.Unlock()
		select {
		case <-changed:
		case <-ctx.Done():
		}
		s.mu.Lock()
	}
	return s.result, s.err
}

// Pause stops the work, which Await takes up again, and returns what was found.
func (s *Search) Pause() Result {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rest()
	return s.result
}

func (s *Search) rest() {
	if s.cancel != nil {
		s.cancel()
		s.cancel = nil
	}
}

func (s *Search) start() {
	if s.cancel == nil {
		var ctx context.Context
		ctx, s.cancel = context.WithCancel(context.Background())
		go s.run(ctx, s.log, len(s.result.Ends))
	}
}

// run searches the blocks from one on.
func (s *Search) run(ctx context.Context, log *index.Log, from int) {
	blocks, err := s.spec.Blocks(log)
	done, _ := slices.BinarySearch(blocks, from)
	s.update(ctx, func(r *Result) { r.Done, r.Total = int64(done), int64(len(blocks)) })
	if err == nil {
		err = countJob().Each(ctx, log, blocks[done:], s.spec, func(tallies []tally, _ int) error {
			s.update(ctx, func(r *Result) {
				r.add(tallies)
				if s.waiting == 0 && time.Since(s.asked) > patience {
					s.rest()
				}
			})
			return ctx.Err()
		})
	}
	s.update(ctx, func(r *Result) {
		if s.err = err; err == nil {
			r.skipTo(len(log.Blocks))
			r.Finished = log == s.log
		}
		s.rest()
	})
}

// update changes the result, unless the run has been stopped and another may have taken its place.
func (s *Search) update(ctx context.Context, change func(*Result)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if ctx.Err() == nil {
		change(&s.result)
		close(s.changed)
		s.changed = make(chan struct{})
	}
}

func (r *Result) add(tallies []tally) {
	for _, t := range tallies {
		r.skipTo(t.Block)
		r.Events, r.Rows, r.Undecided, r.Done = r.Events+t.Events, r.Rows+t.Rows, r.Undecided+t.Undecided, r.Done+1
		r.Ends = append(r.Ends, r.Events)
	}
}

func (r *Result) skipTo(block int) {
	for len(r.Ends) < block {
		r.Ends = append(r.Ends, r.Events)
	}
}
