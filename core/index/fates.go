package index

import (
	"cmp"
	"maps"
	"slices"

	"binlens/core/decode"
	"binlens/core/model"
)

// fates works out which transactions did not simply commit.
type fates struct {
	unsettled    []decode.Fate
	undone       []decode.Fate
	prepared     map[string]ending // by XID
	neverDecided []decode.Txn
}

func (f *fates) settle(e ending, outcome model.Outcome) {
	f.unsettled = append(f.unsettled, decode.Fate{From: e.From, To: e.To, Outcome: outcome})
}

func (f *fates) end(e ending) {
	earlier, waiting := f.prepared[e.XID]
	switch e.How {
	case decode.Rollback:
		f.settle(e, model.RolledBack)
	case decode.PrepareXA:
		if waiting {
			// Its XID is free again, so it was decided somewhere that the logs do not show.
			f.settle(earlier, model.OutcomeUnknown)
		}
		if f.prepared == nil {
			f.prepared = map[string]ending{}
		}
		f.prepared[e.XID] = e
	case decode.CommitXA, decode.RollbackXA:
		if waiting && e.How == decode.RollbackXA {
			f.settle(earlier, model.RolledBack)
		}
		delete(f.prepared, e.XID)
	default:
		f.settle(e, model.Unfinished)
	}
}

// undo adds a rollback to a savepoint, which covers any since that savepoint.
func (f *fates) undo(fate decode.Fate) {
	for n := len(f.undone); n > 0 && f.undone[n-1].From >= fate.From; n-- {
		f.undone = f.undone[:n-1]
	}
	f.undone = append(f.undone, fate)
}

func (f *fates) endServer() {
	for _, e := range slices.SortedFunc(maps.Values(f.prepared), func(a, b ending) int { return cmp.Compare(a.From, b.From) }) {
		f.settle(e, model.Prepared)
		f.neverDecided = append(f.neverDecided, *e.Prepared)
	}
	f.prepared = nil
}

// snapshot counts as unknown what later events may still decide.
func (f *fates) snapshot(at decode.Mark) (unsettled, undone []decode.Fate) {
	now := fates{unsettled: slices.Clone(f.unsettled)}
	for _, e := range f.prepared {
		now.settle(e, model.OutcomeUnknown)
	}
	if at.Open != nil && at.Open.Txn != nil {
		now.settle(endingOf(at.Open.Txn, decode.NoEnding), model.OutcomeUnknown)
	}
	slices.SortFunc(now.unsettled, func(a, b decode.Fate) int { return cmp.Compare(a.From, b.From) })
	return now.unsettled, slices.Clone(f.undone)
}
