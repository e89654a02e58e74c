// Package listing makes the rows of the event table, and finds places in it.
package listing

import (
	"context"
	"slices"
	"time"

	"binlens/core/decode"
	"binlens/core/index"
	"binlens/core/model"
)

// Listing is the event table of a history.
type Listing struct {
	Log     *index.Log
	Matches *Matches       // nil lists every event
	Zone    *time.Location // in which typed times are read
	Masked  bool           // leave out values and literals
}

// Matches is the events that a filter selects, in a few bytes for each block.
type Matches struct {
	// Ends holds, for each block searched so far, the number of matches up to its end.
	Ends []int64
	// Match tests an event. It is given all the events of a block, in order.
	Match func(e *decode.Event) bool
}

// before returns the number of matches before a block.
func (m *Matches) before(block int) int64 {
	if block = min(block, len(m.Ends)); block == 0 {
		return 0
	}
	return m.Ends[block-1]
}

// Page returns count rows from a row on, or as many as there are.
func (l Listing) Page(ctx context.Context, from int64, count int) (model.Page[model.EventRow], error) {
	page := model.Page[model.EventRow]{Total: l.Log.Events}
	if m := l.Matches; m != nil {
		page.Total, page.Growing = m.before(len(m.Ends)), len(m.Ends) < len(l.Log.Blocks)
	}
	from = min(max(from, 0), page.Total)
	to := min(from+int64(min(count, model.MaxPageRows)), page.Total)
	err := l.walk(ctx, from, to, func(e *decode.Event) error {
		page.Rows = append(page.Rows, l.row(e))
		return nil
	})
	return page, err
}

// walk visits the events of the rows from one up to but not including another.
func (l Listing) walk(ctx context.Context, from, to int64, visit index.Visitor) error {
	m := l.Matches
	if m == nil {
		return l.Log.Walk(ctx, from, to, visit)
	}
	for from < to {
		block, _ := slices.BinarySearch(m.Ends, from+1)
		row, end := m.before(block)-1, min(to, m.Ends[block])
		err := l.Log.Part(block).Walk(ctx, func(e *decode.Event) error {
			if row+1 == end {
				return index.ErrStop
			}
			if !m.Match(e) {
				return nil
			}
			if row++; row < from {
				return nil
			}
			return visit(e)
		})
		if err != nil {
			return err
		}
		from = end
	}
	return nil
}

// Land returns the row of an event. Matches must cover the event's block.
func (l Listing) Land(ctx context.Context, seq int64) (model.Landing, error) {
	landing := model.Landing{Seq: seq, Row: seq}
	if seq < 0 || seq >= l.Log.Events {
		return landing, index.ErrNotFound
	}
	m := l.Matches
	if m == nil {
		return landing, nil
	}
	block := l.Log.BlockOf(seq)
	landing.Row = m.before(block)
	err := l.Log.Walk(ctx, l.Log.Blocks[block].Start.Seq, seq+1, func(e *decode.Event) error {
		if landing.Hidden = !m.Match(e); !landing.Hidden && e.Seq < seq {
			landing.Row++
		}
		return nil
	})
	return landing, err
}
