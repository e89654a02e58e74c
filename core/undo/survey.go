package undo

import (
	"context"
	"maps"
	"slices"

	"binlens/core/dml"
	"binlens/core/finding"
	"binlens/core/index"
	"binlens/core/model"
)

// survey is what a pass over some blocks found. It travels by gob.
type survey struct {
	Tables map[tableID]*tableSurvey
	// Statements holds the last of each effect on a table, under its folded
	// name. A statement that does not name what it writes is under no name.
	Statements map[effectOn]statement
	// First is the start of the first transaction with a selected change, by server.
	First map[int]int64
	// From is an event before which the filter cannot match, not even what is lost.
	From   int64
	Blocks []int // with changes to undo

	Obstacles, Warnings finding.List
	// Explained lists damage that is known to concern one table only.
	Explained []int64
	// Head and Tail are the first and last transaction with rows, which may go on in other blocks.
	Head, Tail share
}

// tableSurvey is what was found about one table.
type tableSurvey struct {
	model.UndoTable
	First int64 // its first change to undo
	// LastKept is the last event with a change that stays, LastStored the last
	// such insert or update, and Opaque the last that cannot be tied to a row.
	LastKept, LastStored int64
	Opaque               place

	Identities []string // the different sets of columns that identify its rows
	Links      links
	Assigned   dml.Assigned // what the script assigns, if it is Undefined
	Undefined  bool         // it has names, but no definition
	Secret     bool         // it has columns that are hidden until revealed
	Final      bool         // its engine cannot roll back
}

func (t *tableSurvey) changes() int64 { return t.Inserts + t.Updates + t.Deletes }

// share says whether a transaction has selected rows and others.
type share struct {
	Txn            int64
	At             place
	Selected, Kept bool
}

func newSurvey() *survey {
	return &survey{Tables: map[tableID]*tableSurvey{}, Statements: map[effectOn]statement{}, First: map[int]int64{}}
}

func (s *survey) table(id tableID) *tableSurvey {
	t := s.Tables[id]
	if t == nil {
		t = &tableSurvey{UndoTable: model.UndoTable{DB: id.DB, Name: id.Name}, LastKept: -1, LastStored: -1}
		s.Tables[id] = t
	}
	return t
}

func (s *survey) begin(server int, txn int64) {
	if first, known := s.First[server]; !known || txn < first {
		s.First[server] = txn
	}
}

// merge adds the survey of other blocks. Those with selected changes must come in order.
func (s *survey) merge(o *survey) {
	for id, t := range o.Tables {
		s.table(id).merge(t)
	}
	for key, later := range o.Statements {
		if later.At.Seq >= s.Statements[key].At.Seq {
			s.Statements[key] = later
		}
	}
	for server, txn := range o.First {
		s.begin(server, txn)
	}
	s.Blocks, s.Explained = append(s.Blocks, o.Blocks...), append(s.Explained, o.Explained...)
	s.Obstacles.Merge(o.Obstacles.Sorted())
	s.Warnings.Merge(o.Warnings.Sorted())
	s.addShare(o.Head)
	s.addShare(o.Tail)
}

// addShare notes rows of a transaction, and warns when one turns out to be undone in part.
func (s *survey) addShare(o share) {
	if !o.Selected && !o.Kept {
		return
	}
	t := &s.Tail
	if t.Txn != o.Txn {
		*t = share{Txn: o.Txn, At: o.At}
	}
	t.Selected, t.Kept = t.Selected || o.Selected, t.Kept || o.Kept
	if s.Head.Txn == o.Txn || !s.Head.Selected && !s.Head.Kept {
		s.Head = *t
	}
	if t.Selected && t.Kept {
		s.Warnings.Add(t.At, 0, "The selection holds only part of a transaction. Its other changes stay.", "")
	}
}

func (t *tableSurvey) merge(o *tableSurvey) {
	if t.changes() == 0 {
		t.First = o.First
	}
	t.Inserts, t.Updates, t.Deletes = t.Inserts+o.Inserts, t.Updates+o.Updates, t.Deletes+o.Deletes
	t.LastKept, t.LastStored = max(t.LastKept, o.LastKept), max(t.LastStored, o.LastStored)
	if o.Opaque.Seq > t.Opaque.Seq {
		t.Opaque = o.Opaque
	}
	t.Links.merge(&o.Links)
	t.Assigned.Add(o.Assigned...)
	t.Columns, t.Identities = union(t.Columns, o.Columns), union(t.Identities, o.Identities)
	t.Undefined, t.Secret, t.Final = t.Undefined || o.Undefined, t.Secret || o.Secret, t.Final || o.Final
}

func union[T comparable](names, more []T) []T {
	for _, name := range more {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// surveyLog surveys the blocks that the filter may match, and then the later
// ones that may bear on what it did match.
func surveyLog(ctx context.Context, log *index.Log, s scope) (*survey, error) {
	candidates, err := s.Filter.Blocks(log)
	if err != nil {
		return nil, err
	}
	found := newSurvey()
	if found.From = s.Filter.Within.From; len(candidates) > 0 && filterIs(s.Filter, requires(isRange)) {
		found.From = max(found.From, log.Blocks[candidates[0]].Start.Seq-1)
	}
	add := func(part *survey, _ int) error {
		found.merge(part)
		return nil
	}
	if err := surveyJob().Each(ctx, log, candidates, s, add); err != nil || len(found.First) == 0 {
		return found, err
	}
	relevant := found.relevantTables(log)
	later := slices.DeleteFunc(log.BlocksBetween(slices.Min(slices.Collect(maps.Values(found.First))), log.Events), func(n int) bool {
		b := &log.Blocks[n]
		_, done := slices.BinarySearch(candidates, n)
		return done || b.Writes == 0 && b.DDL == 0 && !b.Damaged && !holdsAny(b, relevant)
	})
	return found, surveyJob().Each(ctx, log, later, s, add)
}

// relevantTables marks, by their place in log.Tables, the tables with changes to undo and those they cascade to.
func (s *survey) relevantTables(log *index.Log) []bool {
	names := map[string]bool{}
	for id, t := range s.Tables {
		if t.changes() > 0 {
			names[id.String()] = true
		}
		for _, cascade := range t.Links.Cascades {
			names[tableID{DB: cascade.DB, Name: cascade.Child}.String()] = true
		}
	}
	return markTables(log, names)
}

func markTables(log *index.Log, names map[string]bool) []bool {
	marked := make([]bool, len(log.Tables))
	for i, t := range log.Tables {
		marked[i] = names[tableID{DB: t.DB, Name: t.Name}.String()]
	}
	return marked
}

func holdsAny(b *index.Block, tables []bool) bool {
	return slices.ContainsFunc(b.Tables, func(c index.TableCount) bool { return tables[c.Table] })
}
