package filter

import (
	"context"

	"binlens/core/decode"
	"binlens/core/index"
)

// Sieve is given every event, with the rows that match if it does.
type Sieve func(e *decode.Event, rows Rows, matches bool) error

// Sift visits every event of one block, and says which of them match.
func (m *Matcher) Sift(ctx context.Context, part *index.Part, span *index.Span, visit Sieve) error {
	if m.spec.Whole {
		return m.siftWhole(ctx, part, span, visit)
	}
	if m.spec.IsZero() {
		return part.WalkSpan(ctx, span, func(e *decode.Event) error { return visit(e, Rows{Count: e.RowCount}, true) })
	}
	if err := m.totals.load(ctx, part, span); err != nil {
		return err
	}
	return part.WalkSpan(ctx, span, func(e *decode.Event) error {
		rows, matches := m.match(e)
		return visit(e, rows, matches)
	})
}

func (m *Matcher) siftWhole(ctx context.Context, part *index.Part, span *index.Span, visit Sieve) error {
	matches := make([]bool, span.EndSeq-span.Start.Seq)
	err := m.WalkSpan(ctx, part, span, func(e *decode.Event, _ Rows) error {
		matches[e.Seq-span.Start.Seq] = true
		return nil
	})
	if err != nil {
		return err
	}
	return part.WalkSpan(ctx, span, func(e *decode.Event) error {
		return visit(e, Rows{Count: e.RowCount}, matches[e.Seq-span.Start.Seq])
	})
}
