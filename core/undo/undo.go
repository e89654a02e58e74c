// Package undo writes SQL that takes back selected row changes and keeps what
// was written after them. See docs/undo.md.
//
// Analyse reads the logs in up to three passes, each narrower than the last. A
// survey counts what is selected and finds what stands in the way. For tables
// that were written again, a pass over hashes of keys finds the contested rows:
// those that a later write may have touched. Only they are then followed, image
// by image. Analysis.Plan applies the user's decisions to them, and Plan.Write
// writes every other row's statement straight from the log, on all workers.
package undo

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"binlens/core/decode"
	"binlens/core/dml"
	"binlens/core/filter"
	"binlens/core/finding"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/pool"
)

// The limits of conflict checking. Tables that were not written again after
// their first selected change need none, unless they cannot roll back.
const (
	// MaxKeys is the most key values of selected rows, at about 35 bytes each.
	MaxKeys = 5_000_000
	// MaxFollowedBytes is the most memory for the images of contested rows.
	MaxFollowedBytes = 256 << 20
	// MaxKnockOns is how often leaving rows alone may reveal further conflicts.
	MaxKnockOns = 64
)

func limitError(what string) error {
	return fmt.Errorf("too much to check for conflicts: %s. Select fewer rows, such as one table or range of keys at a time", what)
}

// Analysis is what the logs say about a selection. It never changes.
type Analysis struct {
	log    *index.Log
	scope  scope
	blocks []int // that hold the changes to undo, in order

	tables              []model.UndoTable
	obstacles, warnings finding.List
	secret              bool                     // a table has columns that are hidden until revealed
	transactional       []tableID                // the tables that are taken to roll back
	triggered           map[tableID]*tableSurvey // those that have triggers
	assigned            map[tableID]dml.Assigned // for those whose generated columns are unknown
	followed            map[tableID]bool         // those that have contested rows
	rows                []*row
	steps               []*step // of all rows, oldest first
}

// Request says what to analyse.
type Request struct {
	Filter filter.Spec
	// Columns asks for the names of the changed columns, which takes longer.
	Columns bool
}

// Analyse works out what undoing the selected changes involves.
func Analyse(ctx context.Context, log *index.Log, r Request) (*Analysis, error) {
	if !log.Complete {
		return nil, errors.New("undo has to look through all of the logs, and they are not indexed to their end")
	}
	if isTimeWindow(r.Filter) { // timestamps differ within a transaction
		var err error
		if r.Filter, err = r.Filter.WholeTransactions(ctx, log); err != nil {
			return nil, err
		}
	}
	a := &Analysis{log: log, scope: scope{Request: r, Server: anyServer}}
	found, err := surveyLog(ctx, log, a.scope)
	if err == nil && a.narrow(found) {
		found, err = surveyLog(ctx, log, a.scope)
	}
	if err != nil {
		return nil, err
	}
	a.blocks = found.Blocks
	a.assess(found)
	if err := a.follow(ctx, found); err != nil {
		return nil, err
	}
	return a, nil
}

// follow finds and follows the contested rows.
func (a *Analysis) follow(ctx context.Context, found *survey) error {
	a.followed = map[tableID]bool{}
	from, final := map[tableID]int64{}, map[tableID]bool{}
	for id, t := range found.Tables {
		if t.changes() > 0 && (t.LastKept >= t.First || t.Final) {
			from[id], final[id] = t.First, t.Final
		}
	}
	if len(from) == 0 {
		return nil
	}
	w := &changeWalk{log: a.log, scope: a.scope, from: from}
	keys := newContest(final)
	if err := w.walk(ctx, keys.add); err != nil || !keys.any {
		return err
	}
	f := &follower{contest: keys, byKey: map[string][]*row{}}
	err := w.walk(ctx, f.add)
	a.rows, a.steps = f.rows, f.steps
	for _, r := range a.rows {
		a.followed[r.now.shape.id] = true
	}
	return err
}

// Jobs lists the work that an engine can do for another one's undo.
func Jobs() []pool.Servable[decode.Catalog] {
	return []pool.Servable[decode.Catalog]{surveyJob().Task(), scriptJob().Task()}
}

func sortedTables[V any](m map[tableID]V) []tableID {
	return slices.SortedFunc(maps.Keys(m), tableID.compare)
}
