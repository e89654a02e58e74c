// Package replay writes a selection of a history so that a server can apply it
// again: as a SQL script, or as a smaller binlog.
//
// Survey reads the selection once and finds what stands in the way, so that a
// result is refused, or says that it is partial, before its first byte.
package replay

import (
	"context"
	"errors"
	"io"

	"binlens/core/decode"
	"binlens/core/dml"
	"binlens/core/event"
	"binlens/core/filter"
	"binlens/core/filter/term"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/pool"
	"binlens/core/sqltext"
)

// ErrObstacles is why Write refuses a plan that is not complete and may not be partial.
var ErrObstacles = errors.New("some of the selection cannot be replayed")

// ErrNothing is why there is no binlog of an empty selection.
var ErrNothing = errors.New("the selection holds no finished transaction")

// Options choose what is replayed, and how.
type Options struct {
	Filter filter.Spec
	// Binlog asks for a binlog instead of SQL. It implies Whole.
	Binlog bool
	// Whole takes all of each transaction in which the filter has a match.
	Whole bool
	// GTIDs runs each transaction of a script under its original GTID.
	GTIDs bool
	// Partial allows a result in spite of obstacles.
	Partial bool
}

// Plan is a surveyed selection, ready to be written.
type Plan struct {
	model.ReplayPlan

	log    *index.Log
	opts   Options
	blocks []int
	// quiet is set if the script itself makes triggers, so that they are sure to be there. See task.Quiet.
	quiet    *event.Format
	assigned map[sqltext.TableName]*dml.Assigned // see piece.Assigned
}

// Survey finds out what a replay would hold and what it would have to leave out.
func Survey(ctx context.Context, log *index.Log, opts Options) (_ *Plan, err error) {
	if opts.Filter, err = selection(ctx, log, opts); err != nil {
		return nil, err
	}
	p := &Plan{log: log, opts: opts}
	if p.blocks, err = opts.Filter.Blocks(log); err != nil {
		return nil, err
	}
	s := newSurvey(p)
	if err := p.each(ctx, true, s.add); err != nil {
		return nil, err
	}
	s.finish()
	return p, nil
}

// selection returns the filter so changed that no window of time or positions cuts a transaction.
func selection(ctx context.Context, log *index.Log, opts Options) (_ filter.Spec, err error) {
	spec := opts.Filter
	spec.TxnTimes = true
	if spec.Bounded {
		if spec.Within.From, err = startOfTxn(ctx, log, spec.Within.From); err != nil {
			return spec, err
		}
		if spec.Within.To, err = startOfTxn(ctx, log, spec.Within.To); err != nil {
			return spec, err
		}
	}
	if opts.Binlog && spec.Database != "" { // which would drop events from a transaction
		spec.Text, spec.Database = term.And(spec.Text, term.Database(spec.Database)), ""
	}
	if opts.Whole || opts.Binlog {
		return spec.WholeTransactions(ctx, log)
	}
	return spec, nil
}

func startOfTxn(ctx context.Context, log *index.Log, seq int64) (int64, error) {
	txn, err := log.TxnAt(ctx, seq)
	if errors.Is(err, index.ErrNotFound) {
		return seq, nil
	}
	return txn.Seq, err
}

// Filter returns the selection, widened to transactions as the options ask.
func (p *Plan) Filter() filter.Spec { return p.opts.Filter }

// Complete reports whether nothing stands in the way.
func (p *Plan) Complete() bool { return len(p.Obstacles) == 0 }

// Write writes the script or binlog. It writes nothing if it returns ErrObstacles.
func (p *Plan) Write(ctx context.Context, w io.Writer) error {
	switch {
	case !p.Complete() && !p.opts.Partial:
		return ErrObstacles
	case p.opts.Binlog:
		return p.writeBinlog(ctx, w)
	}
	return p.writeScript(ctx, w)
}

// Jobs lists the work that an engine can do for another one's replay.
func Jobs() []pool.Servable[decode.Catalog] { return []pool.Servable[decode.Catalog]{job().Task()} }
