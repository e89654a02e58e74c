package lag

import (
	"context"
	"slices"

	"binlens/core/analysis/tally"
	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/pool"
	"binlens/core/sqltext"
)

type params struct {
	Spec    filter.Spec
	Axis    model.LagDelay
	Lengths map[sqltext.TableName]int64
}

// scanned is what one part of the history holds. Its first transaction may have
// begun in the part before, and its last may go on.
type scanned struct {
	Head, Tail open
	Between    suspects
	Keyless    tally.Tables
	Clocks     []int64
	Delays     delays
}

func scanJob() index.Job[params, scanned] {
	run := func(ctx context.Context, part *index.Part, p params) (s scanned, err error) {
		s.Delays.Summary = p.Axis
		s.Delays.Summary.Points = slices.Clone(p.Axis.Points)
		start := part.Spans[0].Start.Seq
		err = p.Spec.Walk(ctx, part, func(e *decode.Event, _ filter.Rows) error {
			if e.Txn != nil {
				s.add(e, start, p.Lengths)
			}
			return nil
		})
		return s, err
	}
	return index.Job[params, scanned]{Name: "lag", Run: run}
}

// Jobs lists the work that an engine can do for another one's analysis.
func Jobs() []pool.Servable[decode.Catalog] { return []pool.Servable[decode.Catalog]{scanJob().Task()} }

func (s *scanned) add(e *decode.Event, start int64, lengths map[sqltext.TableName]int64) {
	o := &s.Tail
	if e.Txn.Seq < start {
		o = &s.Head
	} else if e.Txn.Seq != o.Txn.Seq {
		s.Between.end(o)
	}
	if e.Begins {
		s.Clocks = appendClock(s.Clocks, e)
		s.Delays.add(e.Txn)
	}
	if l, ok := loadOf(e); ok {
		if l.Work == keyless {
			l.TableLength = lengths[sqltext.TableName{DB: l.DB, Name: l.Table}]
			s.Keyless.Of(l.DB, l.Table).Add(tally.Event(e, e.RowCount))
		}
		o.add(&l)
	}
	o.Txn = *e.Txn
}

// add ranks the transactions of the next part, given the one that was open before it.
func (s *suspects) add(current *open, part *scanned) {
	s.join(current, &part.Head)
	if len(part.Between.Ranking.Items) > 0 {
		s.end(current)
	}
	s.Ranking.Merge(&part.Between.Ranking)
	s.Cost += part.Between.Cost
	s.join(current, &part.Tail)
}
