package filter

import (
	"context"
	"errors"
	"slices"

	"binlens/core/decode"
	"binlens/core/filter/compare"
	"binlens/core/filter/syntax"
	"binlens/core/index"
	"binlens/core/rows"
)

// Matcher is a compiled filter with its buffers. It is not safe for concurrent use.
type Matcher struct {
	// Undecided counts the rows and other events, in all walks so far, that
	// were left out because the log does not tell whether they match.
	Undecided int64

	spec   Spec
	root   node
	totals *totals // nil unless a term needs them
	named  named
	rows   rows.Iterator
	picked []bool
}

// Compile prepares the filter for use in this worker.
func (s Spec) Compile() (*Matcher, error) {
	tree, err := syntax.Parse(s.Text)
	if err != nil {
		return nil, err
	}
	c := &compiler{txnTimes: s.TxnTimes, zone: s.Zone}
	root, err := c.node(tree)
	return &Matcher{spec: s, root: root, totals: c.totals, named: c.named}, err
}

// Blocks is Spec.Blocks.
func (m *Matcher) Blocks(log *index.Log) []int {
	return log.BlocksWhere(func(b *index.Block) bool {
		if m.spec.Bounded && (b.EndSeq <= m.spec.Within.From || b.Start.Seq >= m.spec.Within.To) {
			return m.spec.crosses(b)
		}
		return m.root.block(log, b) != no || m.spec.crosses(b)
	})
}

func (s *Spec) holds(seq int64) bool { return !s.Bounded || s.Within.From <= seq && seq < s.Within.To }

func (m *Matcher) walk(ctx context.Context, part *index.Part, visit Visitor) error {
	stopped := false
	watched := func(e *decode.Event, rows Rows) error {
		err := visit(e, rows)
		stopped = err != nil && errors.Is(err, index.ErrStop)
		return err
	}
	for i := 0; i < len(part.Spans) && !stopped; i++ {
		if err := m.WalkSpan(ctx, part, &part.Spans[i], watched); err != nil {
			return err
		}
	}
	return nil
}

// WalkSpan visits the matching events of one block.
func (m *Matcher) WalkSpan(ctx context.Context, part *index.Part, span *index.Span, visit Visitor) error {
	if m.spec.IsZero() {
		return part.WalkSpan(ctx, span, func(e *decode.Event) error { return visit(e, Rows{Count: e.RowCount}) })
	}
	if m.spec.Whole {
		return m.walkWhole(ctx, part, span, visit)
	}
	if err := m.totals.load(ctx, part, span); err != nil {
		return err
	}
	return part.WalkSpan(ctx, span, func(e *decode.Event) error {
		if rows, ok := m.match(e); ok {
			return visit(e, rows)
		}
		return nil
	})
}

func (m *Matcher) match(e *decode.Event) (Rows, bool) {
	if !m.spec.holds(e.Seq) || m.spec.Database != "" && m.spec.inDatabase(e) == no {
		return Rows{}, false
	}
	switch m.root.event(e) {
	case yes:
		return Rows{Count: e.RowCount}, true
	case byRow:
		return m.matchRows(e)
	case unknown:
		m.Undecided += int64(max(e.RowCount, 1))
	}
	return Rows{}, false
}

func (m *Matcher) matchRows(e *decode.Event) (Rows, bool) {
	m.picked = slices.Grow(m.picked[:0], e.RowCount)[:e.RowCount]
	clear(m.picked)
	count := 0
	// The decoder has counted these rows, so they can all be read.
	m.rows.Reset(e.Table, &e.Rows)
	for i := 0; i < e.RowCount && m.rows.Next(); i++ {
		switch m.root.row(&m.rows.Row, i) {
		case compare.Yes:
			m.picked[i] = true
			count++
		case compare.Unknown:
			m.Undecided++
		}
	}
	if count == e.RowCount {
		return Rows{Count: count}, true
	}
	return Rows{Count: count, picked: m.picked}, count > 0
}
