package transactions

import (
	"context"
	"errors"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/rows"
	"binlens/core/show"
)

// ErrOutside says that an event, such as a Rotate, belongs to no transaction.
var ErrOutside = errors.New("this event is not part of a transaction")

func find(ctx context.Context, log *index.Log, seq int64) (decode.Txn, error) {
	t, err := log.TxnAt(ctx, seq)
	if errors.Is(err, index.ErrNotFound) && seq >= 0 && seq < log.Events {
		err = ErrOutside
	}
	return t, err
}

// At describes the transaction that an event is part of.
func At(ctx context.Context, log *index.Log, seq int64, o show.Options) (page model.TransactionPage, err error) {
	t, err := find(ctx, log, seq)
	if err != nil {
		return page, err
	}
	described, err := Describe(ctx, log, []decode.Txn{t}, o)
	if err != nil {
		return page, err
	}
	page = model.TransactionPage{
		Transaction: described[0], LastCommitted: t.LastCommitted, SequenceNumber: t.SequenceNumber, CommitID: t.CommitID,
		Committed: int64(t.ImmediateCommit), FirstCommitted: int64(t.OriginalCommit),
	}
	if !o.Masked { // the application chooses it
		page.XID = t.XID
	}
	return page, nil
}

// Steps returns a window onto the statements and row changes of the
// transaction that an event is part of, in log order.
func Steps(ctx context.Context, log *index.Log, seq, from, count int64, o show.Options) (page model.Page[model.TransactionStep], err error) {
	if err := checkWindow(from, count); err != nil {
		return page, err
	}
	t, err := find(ctx, log, seq)
	if err != nil {
		return page, err
	}
	w := window{txn: t.Seq, from: from, count: count, show: o}
	blocks := log.BlocksBetween(t.Seq, t.Last+1)
	for i, n := range blocks {
		b := &log.Blocks[n]
		if steps := stepsIn(b); i > 0 && i < len(blocks)-1 && !b.Damaged && !w.wants(steps) {
			w.passed += steps
		} else if err := log.Walk(ctx, max(b.Start.Seq, t.Seq), min(b.EndSeq, t.Last+1), w.add); err != nil {
			return page, err
		}
	}
	return model.Page[model.TransactionStep]{Total: w.passed, Rows: w.steps}, nil
}

// isStatement reports whether events of a type are steps although they have no rows.
func isStatement(t event.Type) bool {
	return t.IsQuery() || t == event.RowsQuery || t == event.AnnotateRows || t == event.XID || t == event.XAPrepare
}

// stepsIn counts the steps of a sound block that lies wholly in one transaction.
func stepsIn(b *index.Block) (steps int64) {
	for _, c := range b.Tables {
		steps += int64(c.Inserts) + int64(c.Updates) + int64(c.Deletes)
	}
	for _, c := range b.Types {
		if isStatement(c.Type) {
			steps += int64(c.Events)
		}
	}
	return steps
}

// window counts the steps of a transaction, and keeps those asked for.
type window struct {
	txn, from, count int64
	show             show.Options

	passed int64
	steps  []model.TransactionStep
	rows   rows.Iterator
}

// wants reports whether any of the next steps is asked for.
func (w *window) wants(steps int64) bool {
	return w.passed+steps > w.from && int64(len(w.steps)) < w.count
}

func (w *window) add(e *decode.Event) error {
	switch {
	case e.Txn == nil || e.Txn.Seq != w.txn:
	case e.RowCount > 0:
		return w.addRows(e)
	case e.Problem != "" || isStatement(e.Type):
		if w.wants(1) {
			w.steps = append(w.steps, w.statementStep(e))
		}
		w.passed++
	}
	return nil
}

func (w *window) statementStep(e *decode.Event) model.TransactionStep {
	step := model.TransactionStep{Seq: e.Seq, Time: int64(e.Time), Kind: "statement", Outcome: e.Outcome}
	switch {
	case e.Problem != "":
		step.Kind, step.Text = "damage", e.Problem
	case e.Ending == decode.PrepareXA:
		step.Text = "XA PREPARE"
	case e.Type == event.XID || e.Type == event.XAPrepare:
		step.Text = "COMMIT"
	default:
		step.Text = statement(e, w.show)
	}
	return step
}

func (w *window) addRows(e *decode.Event) error {
	end := w.passed + int64(e.RowCount)
	w.rows.Reset(e.Table, &e.Rows)
	for i := 0; w.passed < end && w.wants(end-w.passed) && w.rows.Next(); i++ {
		if w.wants(1) {
			change := w.show.Change(e, i, &w.rows.Row)
			if len(e.Table.Key) == 0 {
				identify(change.Columns)
			}
			w.steps = append(w.steps, model.TransactionStep{
				Seq: e.Seq, Row: i, Time: int64(e.Time), Kind: change.Op, DB: change.DB, Table: change.Table,
				Text: show.ChangeLine(change), Outcome: e.Outcome,
			})
		}
		w.passed++
	}
	w.passed = end
	return w.rows.Err()
}

// identify lets the first columns stand in for a key, so that updated rows can be told apart.
func identify(columns []model.ColumnChange) {
	const standIns = 3
	for i := range min(len(columns), standIns) {
		columns[i].Key = true
	}
}
