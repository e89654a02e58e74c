package overview

import (
	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/index"
)

// run is what one statement has updated or deleted in one table so far. A mass
// change counts whole when any of its rows matches the filter.
type run struct {
	index.Change
	Matches bool
}

// runs are those of one statement.
type runs []run

func (r *runs) add(more run) {
	for i := range *r {
		if c := &(*r)[i]; c.Op == more.Op && c.Name == more.Name && c.DB == more.DB {
			c.Rows, c.Last, c.Matches = c.Rows+more.Rows, more.Last, c.Matches || more.Matches
			return
		}
	}
	*r = append(*r, more)
}

// end ranks the mass changes of the statement, and forgets it.
func (r *runs) end(ranking *index.Ranking[index.Change]) {
	for i := range *r {
		if c := &(*r)[i]; c.Matches && c.Rows >= index.MassChangeRows {
			ranking.Add(&c.Change, c.Rows)
		}
	}
	*r = (*r)[:0]
}

// changeFinder finds the mass changes in one part of the history. Its first
// statement may have begun in the part before, and its last may go on.
type changeFinder struct {
	Ended      bool // a statement ends in this part
	Head, Tail runs // before the first end, and after the last
	Between    index.Ranking[index.Change]
}

func (f *changeFinder) add(e *decode.Event, matches bool) {
	if e.RowCount > 0 && e.Op != event.Insert {
		change := index.Change{
			Seq: e.Seq, Last: e.Seq, Txn: e.Txn.Seq, Time: e.Time, DB: e.Table.DB, Name: e.Table.Name, Op: e.Op, Rows: int64(e.RowCount),
		}
		f.Tail.add(run{change, matches})
	}
	if !e.Begins && (e.RowCount == 0 || e.Rows.Flags&event.RowsStatementEnd == 0) {
		return
	}
	if !f.Ended {
		f.Ended, f.Head, f.Tail = true, f.Tail, nil
	}
	f.Tail.end(&f.Between)
}

// changeJoiner puts the findings of the parts together, in order.
type changeJoiner struct {
	open    runs
	ranking index.Ranking[index.Change]
}

func (j *changeJoiner) join(f *changeFinder) {
	j.extend(f.Head)
	if f.Ended {
		j.open.end(&j.ranking)
	}
	j.ranking.Merge(&f.Between)
	j.extend(f.Tail)
}

func (j *changeJoiner) extend(more runs) {
	for _, r := range more {
		if len(j.open) > 0 && j.open[0].Txn != r.Txn { // its end was in a block that the filter skips
			j.open.end(&j.ranking)
		}
		j.open.add(r)
	}
}

func (j *changeJoiner) finish() []index.Change {
	j.open.end(&j.ranking)
	return j.ranking.Items
}
