package filter

import (
	"context"
	"errors"

	"binlens/core/decode"
	"binlens/core/index"
)

// Sift visits every event of one block, and says which of them match. It does
// not take a filter from WholeTransactions.
func (m *Matcher) Sift(ctx context.Context, part *index.Part, span *index.Span, visit func(e *decode.Event, rows Rows, matches bool) error) error {
	if m.spec.Whole {
		return errors.New("a filter of whole transactions cannot be sifted")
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
