// Package history follows one row through the logs: across files, changes of
// its key, and renames and alterations of its table.
//
// A parallel pass over the table's blocks finds the changes that carry a key,
// and keeps a few bytes of each. Threading them in order tells apart the rows
// that had the key, and shows the other keys that those rows had, which take
// further passes. Values are read only for the steps that are shown.
package history

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"binlens/core/index"
	"binlens/core/model"
)

// The limits of a search. A history that reaches one says so.
const (
	MaxChanges = 500_000   // of all the rows that had the keys
	MaxMoves   = 2_000_000 // key changes of other rows, kept to follow a long chain in one pass
	MaxPasses  = 8
	MaxHolders = 100 // rows that had the key; the latest are kept
)

// Trace is what a search found. It never changes.
type Trace struct {
	log     *index.Log
	query   model.HistoryQuery
	plan    *plan
	found   findings
	holders []*life
	asked   int // the holder that the query means

	holdersCut, passesCut bool
}

// Find searches the logs for the rows that a query names.
func Find(ctx context.Context, log *index.Log, q model.HistoryQuery) (*Trace, error) {
	p, err := newPlan(ctx, log, q)
	if err != nil {
		return nil, err
	}
	t := &Trace{log: log, query: q, plan: p}
	search := p.search
	for pass := 1; ; pass++ {
		if t.found, err = search.run(ctx, log, p.blocks); err != nil {
			return nil, err
		}
		if pass == 1 && p.typedKey {
			search.Keys = t.found.askedKeys()
		}
		if err := t.choose(thread(p, t.found.Hits)); err != nil {
			return nil, err
		}
		missing := t.keysBeyond(search.Keys)
		if t.passesCut = len(missing) > 0; !t.passesCut || t.found.Cut || pass == MaxPasses {
			return t, nil
		}
		search.Keys = append(search.Keys, reach(missing, t.found.Moves)...)
		search.Moves, search.Clues = true, nil
	}
}

// Complete reports whether the search stayed within its limits.
func (t *Trace) Complete() bool { return !t.found.Cut && !t.passesCut && !t.holdersCut }

// choose keeps the rows that the query names.
func (t *Trace) choose(lives []*life) error {
	hits, start := t.found.Hits, t.plan.start
	t.holders = nil
	// Typed values mean the row that had them last, and for real if any did.
	var asked *life
	latest := int32(-1)
	for _, l := range lives {
		named := false
		for _, i := range l.hits {
			h := &hits[i]
			named = named || start.names(h)
			if start.is(h) || start.typed && start.names(h) && (asked == nil || i > latest && h.Outcome == model.Committed) {
				asked, latest = l, i
			}
		}
		if named {
			t.holders = append(t.holders, l)
		}
	}
	if asked == nil && !start.typed {
		return errors.New("the row's key has too many changes before this one to follow it")
	}
	if extra := len(t.holders) - MaxHolders; extra > 0 {
		if t.holders, t.holdersCut = t.holders[extra:], true; !slices.Contains(t.holders, asked) {
			t.holders[0] = asked
		}
	}
	t.asked = slices.Index(t.holders, asked)
	return nil
}

// keysBeyond returns the keys of the chosen rows that have not been searched for.
func (t *Trace) keysBeyond(searched []key) (missing []key) {
	known := setOf(searched)
	known[noKey] = true
	for _, l := range t.holders {
		for _, i := range l.hits {
			for _, k := range [...]key{t.found.Hits[i].Before, t.found.Hits[i].After} {
				if !known[k] {
					known[k], missing = true, append(missing, k)
				}
			}
		}
	}
	return missing
}

// reach returns the keys with all that moves lead them to, or from.
func reach(keys []key, moves []move) []key {
	later, earlier := setOf(keys), setOf(keys)
	for _, m := range moves {
		if later[m.From] && !later[m.To] {
			later[m.To], keys = true, append(keys, m.To)
		}
	}
	for _, m := range slices.Backward(moves) {
		if earlier[m.To] && !earlier[m.From] {
			earlier[m.From], keys = true, append(keys, m.From)
		}
	}
	return keys
}

func setOf(keys []key) map[key]bool {
	set := make(map[key]bool, len(keys))
	for _, k := range keys {
		set[k] = true
	}
	return set
}

// Recent keeps the last Trace, so that paging and choosing a moment need no search.
type Recent struct{ last atomic.Pointer[Trace] }

// Find is the function Find, with the last result kept.
func (r *Recent) Find(ctx context.Context, log *index.Log, q model.HistoryQuery) (*Trace, error) {
	if t := r.last.Load(); t != nil && t.log == log && t.query == q {
		return t, nil
	}
	t, err := Find(ctx, log, q)
	r.last.Store(t)
	return t, err
}

// Forget drops the last result, and with it the logs that it is of.
func (r *Recent) Forget() { r.last.Store(nil) }
