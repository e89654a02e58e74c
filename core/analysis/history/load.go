package history

import (
	"context"
	"slices"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/gtid"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/rows"
)

// load reads some steps from the logs, walking each block once.
func (r *report) load(ctx context.Context, wanted []int) error {
	m, err := r.Filter.Compile()
	if err != nil {
		return err
	}
	slices.Sort(wanted)
	wanted = slices.Compact(wanted)
	var it rows.Iterator
	visit := func(e *decode.Event, picked filter.Rows, matches bool) error {
		for next := int32(0); len(wanted) > 0 && r.steps[wanted[0]].seq() == e.Seq; wanted = wanted[1:] {
			s := r.describe(e, wanted[0])
			r.read[wanted[0]], s.Outside = s, !matches
			if h := r.steps[wanted[0]].hit; h != nil {
				if next == 0 {
					it.Reset(e.Table, &e.Rows)
				}
				for next <= h.Row && it.Next() {
					next++
				}
				r.addChange(s, e, h, &it.Row)
				s.Outside = !matches || !picked.Has(int(h.Row))
			}
		}
		if len(wanted) == 0 {
			return index.ErrStop
		}
		return nil
	}
	for len(wanted) > 0 {
		left := len(wanted)
		part := r.log.Part(r.log.BlockOf(r.steps[wanted[0]].seq()))
		if err := m.Sift(ctx, part, &part.Spans[0], visit); err != nil {
			return err
		} else if len(wanted) == left {
			return index.ErrNotFound
		}
	}
	return nil
}

func txnOf(e *decode.Event) int64 {
	if e.Txn == nil {
		return model.NoEvent
	}
	return e.Txn.Seq
}

func (r *report) describe(e *decode.Event, i int) *model.HistoryStep {
	s := &model.HistoryStep{
		Number: i + 1, Seq: e.Seq, Txn: txnOf(e), Time: e.Time, Status: e.Outcome.String(),
		File: e.File.Name, Position: e.RowsPosition(), ServerID: e.ServerID, Unexplained: r.steps[i].unexplained,
	}
	if e.Txn != nil {
		s.ThreadID = e.Txn.ThreadID
		if kind := e.Txn.GTID.Kind; kind != gtid.None && kind != gtid.Anonymous {
			s.GTID = e.Txn.GTID.String()
		}
	}
	if m := r.steps[i].mark; m != nil {
		s.Op, s.ThreadID, s.StatementSeq = m.op, m.Thread, e.Seq
		s.Statement = new(r.Show.Statement([]byte(m.SQL), len(m.SQL), nil))
	} else if logged := e.Statement(); logged.Size > 0 {
		s.Statement, s.StatementSeq = new(r.Show.Statement(logged.Text, logged.Size, e.ClientCharset())), logged.Seq
	}
	return s
}

// addChange shows a row, with the columns by which it is followed as its key.
func (r *report) addChange(s *model.HistoryStep, e *decode.Event, h *hit, row *rows.Row) {
	change := r.Show.Change(e, int(h.Row), row)
	s.Change, s.Op = &change, change.Op
	if r.life.lineage.whole {
		return
	}
	s.KeyChanged = h.Before != noKey && h.After != noKey && h.Before != h.After
	identity := locate(r.plan.search.Periods[h.Period].Identity, e.Table)
	for i := range change.Columns {
		change.Columns[i].Key = slices.Contains(identity, change.Columns[i].Index)
	}
}
