// Package filter selects the events and rows of a history by one language,
// which every view, export and command shares. See docs/filter.md.
//
// A Spec travels in the parameters of an index.Job. The caller runs the job over
// Spec.Blocks, and each worker calls Spec.Walk on its part.
package filter

import (
	"context"
	"strings"

	"binlens/core/decode"
	"binlens/core/index"
)

// Spec is a filter. It travels by gob, and its zero value selects everything.
type Spec struct {
	Text string
	// Zone is that of the times in Text, as model.ParseZone reads it.
	Zone string

	// Database is mysqlbinlog's --database. Within, if Bounded, is the stretch
	// of events that its start and stop options leave; see Bounds.
	Database string
	Bounded  bool
	Within   Range

	// TxnTimes makes a time: term select all events of each transaction that
	// was under way in its window.
	TxnTimes bool

	// Whole and Crossing are set by WholeTransactions.
	Whole    bool
	Crossing []Range
}

// Range is the events from one Seq up to but not including another.
type Range struct{ From, To int64 }

// IsZero reports whether the filter selects everything because it asks for nothing.
func (s Spec) IsZero() bool { return strings.TrimSpace(s.Text) == "" && s.Database == "" && !s.Bounded }

// Check returns the first mistake in the filter. One in its text is a *syntax.Error.
func (s Spec) Check() error {
	_, err := s.Compile()
	return err
}

// Rows says which rows of a matching event match. It is valid during the visit.
type Rows struct {
	Count  int // that match; 0 for an event without rows
	picked []bool
}

// All reports whether no row of the event is left out.
func (r Rows) All() bool { return r.picked == nil }

// Has reports whether a row, counted from 0, matches.
func (r Rows) Has(row int) bool { return r.picked == nil || r.picked[row] }

// Visitor is given each event that matches, or that has a row which does.
// It may return index.ErrStop.
type Visitor func(e *decode.Event, rows Rows) error

// Blocks lists, in order, the blocks whose summaries do not rule out a match.
func (s Spec) Blocks(log *index.Log) ([]int, error) {
	m, err := s.Compile()
	if err != nil {
		return nil, err
	}
	return m.Blocks(log), nil
}

// Walk visits the matching events of a part.
func (s Spec) Walk(ctx context.Context, part *index.Part, visit Visitor) error {
	m, err := s.Compile()
	if err != nil {
		return err
	}
	return m.walk(ctx, part, visit)
}
