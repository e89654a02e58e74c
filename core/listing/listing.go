// Package listing makes the rows of the event table, and finds places in it.
package listing

import (
	"context"
	"slices"
	"time"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/show"
)

// Listing is the event table of a history.
type Listing struct {
	Log     *index.Log
	Matches *Matches       // nil lists every event
	Zone    *time.Location // in which typed times are read
	Show    show.Options
}

// Matches is the events that a filter selects, in a few bytes for each block.
type Matches struct {
	// Ends holds, for each block searched so far, the number of matches up to its end.
	Ends    []int64
	Growing bool // the search goes on
	Filter  filter.Spec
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
		page.Total, page.Growing = m.before(len(m.Ends)), m.Growing
	}
	from = min(max(from, 0), page.Total)
	to := min(from+int64(min(count, model.MaxPageRows)), page.Total)
	err := l.walk(ctx, from, to, func(e *decode.Event, picked filter.Rows) error {
		page.Rows = append(page.Rows, l.row(ctx, e, picked))
		return nil
	})
	return page, err
}

// walk visits the events of the rows from one up to but not including another.
func (l Listing) walk(ctx context.Context, from, to int64, visit filter.Visitor) error {
	m := l.Matches
	if m == nil {
		return l.Log.Walk(ctx, from, to, func(e *decode.Event) error { return visit(e, filter.Rows{Count: e.RowCount}) })
	}
	for from < to {
		block, _ := slices.BinarySearch(m.Ends, from+1)
		row, end := m.before(block)-1, min(to, m.Ends[block])
		err := m.Filter.Walk(ctx, l.Log.Part(block), func(e *decode.Event, picked filter.Rows) error {
			if row++; row < from {
				return nil
			}
			if err := visit(e, picked); err != nil || row+1 < end {
				return err
			}
			return index.ErrStop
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
	landing.Row, landing.Hidden = m.before(block), true
	err := m.Filter.Walk(ctx, l.Log.Part(block), func(e *decode.Event, _ filter.Rows) error {
		if e.Seq < seq {
			landing.Row++
			return nil
		}
		landing.Hidden = e.Seq > seq
		return index.ErrStop
	})
	return landing, err
}
