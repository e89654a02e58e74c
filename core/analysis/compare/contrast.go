package compare

import (
	"context"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/show"
	"binlens/core/value"
)

// How many steps a contrast shows before the first that differs, and in all.
const (
	leadSteps  = 2
	shownSteps = 6
)

// Contrast shows the transactions that hold two events side by side, around
// their first difference. One of the events may be model.NoEvent.
func Contrast(ctx context.Context, log *index.Log, seqs [2]int64, o show.Options) (c model.Contrast, err error) {
	var txns [2]*txn
	for side, seq := range seqs {
		if seq != model.NoEvent {
			t, err := log.TxnAt(ctx, seq)
			if err != nil {
				return c, err
			}
			txns[side] = &txn{seq: t.Seq, last: t.Last}
		}
	}
	al, differing := (&Pair{log: log}).aligner(ctx, nil), int64(-1)
	if txns[0] != nil && txns[1] != nil {
		if v := al.stepThrough(txns[0], txns[1]); v.kind != "" {
			differing, c.Skipped, c.Columns = v.step, max(v.step-leadSteps, 0), columns(&al.steppers[0], &al.steppers[1], o)
		}
	}
	for side, t := range txns {
		if t == nil {
			continue
		}
		s := &al.steppers[side]
		s.start(t.seq, t.last)
		for n := int64(0); !c.More[side] && s.next(); n++ {
			if c.More[side] = n == c.Skipped+shownSteps; n >= c.Skipped && !c.More[side] {
				c.Sides[side] = append(c.Sides[side], s.show(ctx, log, o, n == differing))
			}
		}
	}
	return c, al.finish()
}

func (s *stepper) show(ctx context.Context, log *index.Log, o show.Options, differs bool) model.ContrastStep {
	e := s.event
	step := model.ContrastStep{Spot: spotOf(e), Differs: differs}
	switch s.kind {
	case rowStep:
		change := o.Images(e.Table, &s.rows.Row)
		step.Kind, step.Table, step.Text = change.Op, e.Table.DB+"."+e.Table.Name, show.ChangeLine(change)
	case statementStep:
		step.Kind, step.Text = "statement", show.StatementLine(o.Statement(e.Query.SQL, len(e.Query.SQL), e.ClientCharset()))
	default:
		o.Masked = o.Masked || e.Kind == event.UserVar && o.HidesVariable(ctx, log, e)
		info := event.AppendInfo(nil, e.Format, e.Data, nil)
		step.Kind, step.Text = "value", show.StatementLine(o.Statement(info, len(info), nil))
	}
	return step
}

func spotOf(e *decode.Event) model.Spot {
	return model.Spot{File: e.File.Name, Position: e.RowsPosition(), Seq: e.Seq}
}

// columns sets two rows of one table against each other.
func columns(a, b *stepper, o show.Options) (all []model.ContrastColumn) {
	if a.kind != rowStep || b.kind != rowStep || !sameTable(a.event.Table, b.event.Table) {
		return nil
	}
	add := func(image string, x, y []value.Value) {
		for i := range min(len(x), len(y)) {
			if x[i].Col.Hidden || x[i].State == value.NotLogged && y[i].State == value.NotLogged {
				continue
			}
			table := a.event.Table
			if x[i].Col.Name == "" {
				table = b.event.Table
			}
			c := model.ContrastColumn{Name: table.ColumnName(i), Image: image, Differs: !sameValue(x[i], y[i])}
			c.Values[0], c.Values[1] = o.Value(a.event.Table, i, x[i]), o.Value(b.event.Table, i, y[i])
			all = append(all, c)
		}
	}
	add("before", a.rows.Row.Before, b.rows.Row.Before)
	add("after", a.rows.Row.After, b.rows.Row.After)
	return all
}
