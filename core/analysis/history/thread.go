package history

import (
	"cmp"
	"math"
	"slices"

	"binlens/core/model"
)

// life is the changes to one row.
type life struct {
	lineage *lineage
	hits    []int32
	fate    model.RowFate // at the end of the logs
	end     int64         // the event that removed it, or math.MaxInt64
	last    *hit          // its last committed change
}

// threader tells rows apart by replaying changes in order.
type threader struct {
	plan  *plan
	lives []*life
	// holders has the rows under each key: several only if the key is not unique.
	holders map[key][]*life
	// pending is where the uncommitted changes of one transaction have put rows.
	// It is dropped with that transaction.
	pending    map[key]*life
	pendingTxn int64
}

// thread returns the rows that hits belong to, in order of appearance.
func thread(p *plan, hits []hit) []*life {
	t := threader{plan: p, holders: map[key][]*life{}, pending: map[key]*life{}}
	for i := range hits {
		h := &hits[i]
		if len(t.pending) > 0 && (h.Outcome == model.Committed || h.Txn != t.pendingTxn) {
			t.pending = map[key]*life{}
		}
		l := t.rowOf(h)
		l.hits = append(l.hits, int32(i))
		if h.Outcome == model.Committed {
			t.commit(l, h)
		} else {
			delete(t.pending, h.Before)
			t.pending[h.After], t.pendingTxn = l, h.Txn
		}
	}
	return t.lives
}

// rowOf returns the row that a change is to, which is new if none has its key.
func (t *threader) rowOf(h *hit) *life {
	if moved := t.pending[h.Before]; h.Before != noKey && moved != nil {
		return moved
	}
	if held := t.living(h.Before, h.Seq); len(held) > 0 {
		// Among rows that share a key, the one with the values that the change found.
		const tries = 64
		for i := len(held) - 1; i >= max(len(held)-tries, 0); i-- {
			if last := held[i].last; last != nil && last.Left == h.Found {
				return held[i]
			}
		}
		return held[len(held)-1]
	}
	l := &life{lineage: t.plan.lineages[t.plan.search.Periods[h.Period].Lineage], fate: model.RowUnborn, end: math.MaxInt64}
	t.lives = append(t.lives, l)
	if h.Before != noKey {
		t.place(l, h.Before, h.Seq)
	}
	return l
}

// living returns the rows under a key at an event. They are all wiped together.
func (t *threader) living(k key, seq int64) []*life {
	held := t.holders[k]
	if len(held) > 0 && held[0].end < seq {
		return nil
	}
	return held
}

// place puts a row under a key, where it lasts until its table is wiped.
func (t *threader) place(l *life, k key, seq int64) {
	held := t.living(k, seq)
	if l.lineage.unique && len(held) > 0 {
		held[0].fate, held[0].end, held = model.RowVanished, seq, nil
	}
	t.holders[k] = append(held, l)
	if l.fate != model.RowUnborn {
		return
	}
	l.fate = model.RowExists
	later := l.lineage.marksAfter(seq)
	if i := slices.IndexFunc(later, func(m mark) bool { return m.wipes() }); i >= 0 {
		l.fate, l.end = model.RowWiped, later[i].Seq
	}
}

func (t *threader) commit(l *life, h *hit) {
	if l.last = h; h.Before == h.After {
		return
	}
	held := t.holders[h.Before]
	for i, other := range slices.Backward(held) {
		if other == l {
			t.holders[h.Before] = slices.Delete(held, i, i+1)
			break
		}
	}
	if h.After == noKey {
		l.fate, l.end = model.RowDeleted, h.Seq
	} else {
		t.place(l, h.After, h.Seq)
	}
}

func (l *lineage) marksAfter(seq int64) []mark {
	i, _ := slices.BinarySearchFunc(l.marks, seq+1, func(m mark, next int64) int { return cmp.Compare(m.Seq, next) })
	return l.marks[i:]
}
