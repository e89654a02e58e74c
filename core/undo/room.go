package undo

import (
	"bytes"
	"fmt"
	"slices"

	"binlens/core/model"
)

// makeRoom runs the moves in order, to find those that need a key or unique
// value which another row holds. Their rows are left alone, which may in turn
// keep a value from a row that has moved already.
func (p *Plan) makeRoom() error {
	for range MaxKnockOns {
		t := &trial{Plan: p, holders: p.holdersNow(), moved: map[*row]bool{}, replacing: map[int]image{}}
		for _, s := range slices.Backward(p.steps) {
			t.try(s)
		}
		if !t.unsettled {
			for i, replaced := range t.replacing {
				p.moves[i].from = replaced
			}
			return nil
		}
	}
	return limitError(fmt.Sprintf("conflicts lead to further ones over %d times", MaxKnockOns))
}

// trial is one run through the moves.
type trial struct {
	*Plan
	holders   holders
	moved     map[*row]bool
	replacing map[int]image // the rows that inserts overwrite, by step
	unsettled bool          // a row was left alone after it had moved
}

func (t *trial) try(s *step) {
	r, m := s.row, t.moves[s.index]
	if t.alone[r] || m.isNone() {
		return
	}
	holder, key := t.holders.other(r, m.to, nil)
	// A row that the selection both made and deleted need not come back on the way.
	passing := r.gone && !r.steps[0].before.exists() && t.conflicts[r] == nil
	switch {
	case holder == nil:
	case passing, len(r.steps) == 1 && !m.from.exists() && len(holder.steps) == 0 && bytes.Equal(holder.now.data, m.to.data):
		t.block(r, nil)
		return
	case key > 0 || m.from.exists() || len(holder.steps) > 0:
		t.block(r, taken(s, holder, key, false))
		return
	case !t.overwrite(s, holder):
		return
	}
	t.holders.set(m.from, nil)
	t.holders.set(m.to, r)
	t.moved[r] = true
}

// overwrite lets a deleted row replace the newer one that has its key, if the user wants that.
func (t *trial) overwrite(s *step, newer *row) bool {
	if third, key := t.holders.other(s.row, t.moves[s.index].to, newer); third != nil {
		t.block(s.row, taken(s, third, key, false))
		return false
	}
	c := taken(s, newer, 0, true)
	if t.choice(s.row) != model.UndoRestore {
		t.block(s.row, c)
		return false
	}
	t.conflicts[s.row], t.replacing[s.index] = c, newer.now
	t.holders.set(newer.now, nil)
	return true
}

// block leaves a row alone. Without a conflict, it needs no undo.
func (t *trial) block(r *row, c *conflict) {
	t.leave(r, c)
	t.unsettled = t.unsettled || t.moved[r]
}

func taken(s *step, holder *row, key int, canRestore bool) *conflict {
	c := &conflict{reason: keyTaken, step: s, now: holder.now, later: holder.lastKept, columns: s.changedColumns(), canRestore: canRestore}
	if key > 0 {
		c.reason = valueTaken
	}
	if c.later.File == "" && len(holder.steps) > 0 { // it holds the value because it is left alone
		c.later = holder.steps[len(holder.steps)-1].at
	}
	return c
}

// holders says which row has each value of a unique key.
type holders map[string]*row

func (p *Plan) holdersNow() holders {
	h := holders{}
	for _, r := range p.rows {
		if !r.gone {
			h.set(r.now, r)
		}
	}
	return h
}

// uniqueValues visits the unique values of an image, with the place of their key in its shape.
func (m image) uniqueValues(yield func(key int, text []byte) bool) {
	if !m.exists() {
		return
	}
	values := m.values(m.shape)
	for key := range m.shape.keys {
		if text, ok := m.shape.appendUnique(nil, key, values); ok && !yield(key, text) {
			return
		}
	}
}

func (h holders) set(m image, r *row) {
	for _, text := range m.uniqueValues {
		h[string(text)] = r
	}
}

// other returns a row besides the given ones that has a unique value of an image.
func (h holders) other(r *row, m image, besides *row) (holder *row, key int) {
	for key, text := range m.uniqueValues {
		if holder := h[string(text)]; holder != nil && holder != r && holder != besides {
			return holder, key
		}
	}
	return nil, 0
}
