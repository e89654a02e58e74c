package filter

import (
	"cmp"
	"context"
	"slices"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/index"
	"binlens/core/pool"
)

// WholeTransactions returns a filter that selects every event and row of each
// transaction in which s has a match, and the XA COMMIT or XA ROLLBACK that
// decides it. As in mysqlbinlog, a transaction that the stop options cut short
// is left out, and Database still drops the changes to other databases.
//
// It searches only the blocks that share a transaction with another, or hold XA.
func (s Spec) WholeTransactions(ctx context.Context, log *index.Log) (Spec, error) {
	if s.Whole || s.IsZero() {
		return s, nil
	}
	blocks, err := s.Blocks(log)
	if err != nil {
		return s, err
	}
	blocks = slices.DeleteFunc(blocks, func(n int) bool {
		b := &log.Blocks[n]
		return b.Start.Open == nil && b.OpenTxn < 0 && b.Count(event.XAPrepare) == 0
	})
	var found []decode.Txn
	err = crossingJob().Each(ctx, log, blocks, s, func(txns []decode.Txn, _ int) error {
		found = append(found, txns...)
		return nil
	})
	if err != nil {
		return s, err
	}
	if s.Crossing, err = s.rangesOf(ctx, log, slices.CompactFunc(found, func(a, b decode.Txn) bool { return a.Seq == b.Seq })); err != nil {
		return s, err
	}
	s.Whole = true
	return s, nil
}

// rangesOf returns, in order, the events of the transactions and of the XA statements that decide them.
func (s Spec) rangesOf(ctx context.Context, log *index.Log, txns []decode.Txn) (ranges []Range, err error) {
	chosen, firstXA := map[int64]bool{}, log.Events
	for _, t := range txns {
		ranges, chosen[t.Seq] = append(ranges, Range{t.Seq, t.Last + 1}), true
		if t.XID != "" {
			firstXA = min(firstXA, t.Seq)
		}
	}
	waiting := map[string]bool{} // an XID may be used again once it is decided
	err = xaJob().Each(ctx, log, log.BlocksBetween(firstXA, log.Events), true, func(steps []xaStep, _ int) error {
		for _, step := range steps {
			if !step.Prepares && waiting[step.XID] && !chosen[step.From] && s.holds(step.To-1) {
				ranges = append(ranges, step.Range)
			}
			if delete(waiting, step.XID); step.Prepares && chosen[step.From] {
				waiting[step.XID] = true
			}
		}
		return nil
	})
	slices.SortFunc(ranges, func(a, b Range) int { return cmp.Compare(a.From, b.From) })
	return ranges, err
}

// crossingJob finds the matching transactions that one block cannot settle alone.
func crossingJob() index.Job[Spec, []decode.Txn] {
	run := func(ctx context.Context, part *index.Part, s Spec) (found []decode.Txn, err error) {
		m, err := s.Compile()
		for i := 0; err == nil && i < len(part.Spans); i++ {
			span := &part.Spans[i]
			err = m.Transactions(ctx, part, span, func(t *decode.Txn) {
				if t.Seq < span.Start.Seq || t == span.Open || t.XID != "" {
					found = append(found, *t)
				}
			})
		}
		return found, err
	}
	return index.Job[Spec, []decode.Txn]{Name: "filter-crossing", Run: run}
}

// xaStep is a transaction that prepares or decides an XID.
type xaStep struct {
	Range
	XID      string
	Prepares bool
}

func xaJob() index.Job[bool, []xaStep] {
	run := func(ctx context.Context, part *index.Part, _ bool) (steps []xaStep, err error) {
		err = part.Walk(ctx, func(e *decode.Event) error {
			if e.Ending == decode.PrepareXA || e.Ending == decode.CommitXA || e.Ending == decode.RollbackXA {
				steps = append(steps, xaStep{Range{e.Txn.Seq, e.Seq + 1}, e.Txn.XID, e.Ending == decode.PrepareXA})
			}
			return nil
		})
		return steps, err
	}
	return index.Job[bool, []xaStep]{Name: "filter-xa", Run: run}
}

// Jobs lists the work that an engine can do for another one's filter.
func Jobs() []pool.Servable[decode.Catalog] {
	return []pool.Servable[decode.Catalog]{crossingJob().Task(), xaJob().Task()}
}

// overlaps reports whether one of the Crossing transactions has events in a range.
func (s *Spec) overlaps(r Range) bool {
	i, _ := slices.BinarySearchFunc(s.Crossing, r.From+1, func(c Range, to int64) int { return cmp.Compare(c.To, to) })
	return i < len(s.Crossing) && s.Crossing[i].From < r.To
}

func (s *Spec) crosses(b *index.Block) bool { return s.overlaps(Range{b.Start.Seq, b.EndSeq}) }

// Transactions visits, in order and with its final totals, each transaction
// that has events in a block and a match there. After WholeTransactions the
// match may be in any block: skip t.Seq < span.Start.Seq to see each one once.
func (m *Matcher) Transactions(ctx context.Context, part *index.Part, span *index.Span, visit func(t *decode.Txn)) error {
	if m.spec.IsZero() {
		return part.Transactions(ctx, span, visit)
	}
	if err := m.totals.load(ctx, part, span); err != nil {
		return err
	}
	matched := int64(-1)
	end := func(t *decode.Txn) {
		if t.Seq == matched && m.spec.holds(t.Last) || len(m.spec.Crossing) > 0 && m.spec.overlaps(Range{t.Seq, t.Seq + 1}) {
			visit(t)
		}
	}
	err := part.WalkSpan(ctx, span, func(e *decode.Event) error {
		if e.Abandoned != nil {
			end(e.Abandoned)
		}
		if e.Txn != nil && e.Txn.Seq != matched && (m.spec.Database == "" || m.spec.inDatabase(e) == yes) {
			if _, ok := m.match(e); ok {
				matched = e.Txn.Seq
			}
		}
		if e.Ending != decode.NoEnding {
			end(e.Txn)
		}
		return nil
	})
	if err == nil && span.Open != nil {
		end(span.Open)
	}
	return err
}

func (m *Matcher) walkWhole(ctx context.Context, part *index.Part, span *index.Span, visit Visitor) error {
	var txns []int64
	if err := m.Transactions(ctx, part, span, func(t *decode.Txn) { txns = append(txns, t.Seq) }); err != nil {
		return err
	}
	if len(txns) == 0 {
		return nil
	}
	return part.WalkSpan(ctx, span, func(e *decode.Event) error {
		for e.Txn != nil && len(txns) > 0 && txns[0] < e.Txn.Seq {
			txns = txns[1:]
		}
		if len(txns) == 0 {
			return index.ErrStop
		}
		if e.Txn == nil || e.Txn.Seq != txns[0] || m.spec.Database != "" && m.spec.inDatabase(e) == no {
			return nil
		}
		return visit(e, Rows{Count: e.RowCount})
	})
}

// totals holds the final totals of the transactions of one block, which an
// event in the middle of one does not know yet.
type totals struct {
	txns []decode.Txn
	next int
}

func (t *totals) load(ctx context.Context, part *index.Part, span *index.Span) error {
	if t == nil {
		return nil
	}
	t.txns, t.next = t.txns[:0], 0
	return part.Transactions(ctx, span, func(txn *decode.Txn) { t.txns = append(t.txns, *txn) })
}

// of takes events in order, and only those of a transaction.
func (t *totals) of(e *decode.Event) *decode.Txn {
	for ; t.next < len(t.txns); t.next++ {
		if t.txns[t.next].Seq >= e.Txn.Seq {
			return &t.txns[t.next]
		}
	}
	return e.Txn
}
