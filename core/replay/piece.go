package replay

import (
	"context"
	"slices"

	"binlens/core/decode"
	"binlens/core/dml"
	"binlens/core/event"
	"binlens/core/filter"
	"binlens/core/finding"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/pool"
	"binlens/core/rows"
	"binlens/core/sqltext"
)

const none = -1 // no transaction or event

// task is what a worker is asked to do with a part.
type task struct {
	Options
	Survey bool // only the counts and findings are wanted
	// Quiet, if set, is the format in which rows are applied as events where DML would fire a trigger.
	Quiet *event.Format
}

// piece is the output for a run of events. Any piece can follow any other:
// SQL starts and ends with the session as rows need it, and events get their
// positions and checksums when they are written.
type piece struct {
	Out []byte
	// First is the transaction of its first change, and Opening how many bytes
	// of Out begin that. Last is that of its last, which Closing would end.
	First, Last int64
	Opening     int
	Closing     string
	Format      *event.Format // of the events in Out, or of the tables in Fired

	Transactions, Rows, Statements int64
	Obstacles, Warnings            finding.List
	// Fired warns of triggers that Quiet would keep from firing.
	Fired finding.List
	// Assigned holds what the script assigns in the tables whose generated columns are unknown.
	Assigned        map[sqltext.TableName]*dml.Assigned
	CreatesTriggers bool
	XA              []xaStep
	Undecided       int64

	// Deferred is a statement that comes after Out and depends on events before the part.
	Deferred int64
}

// xaStep prepares or decides an XA transaction.
type xaStep struct {
	XID    string
	Ending decode.Ending
	At     finding.Place
}

func job() index.Job[task, []piece] {
	first := func(pieces *[]piece) *[]byte { return &(*pieces)[0].Out }
	return index.Job[task, []piece]{Name: "replay", PartBlocks: index.TextPartBlocks, MaxHeld: index.TextMaxHeld, Bulk: first, Run: runPart}
}

func runPart(ctx context.Context, part *index.Part, t task) ([]piece, error) {
	m, err := t.Filter.Compile()
	if err != nil {
		return nil, err
	}
	w := newWriter(t, part.Catalog)
	w.Out = pool.Buffer(ctx)
	for i := range part.Spans {
		span := &part.Spans[i]
		if err := w.findDamaged(ctx, part, span); err != nil {
			return nil, err
		}
		if t.Filter.Whole || t.Filter.IsZero() {
			err = m.WalkSpan(ctx, part, span, w.add)
		} else {
			err = m.Sift(ctx, part, span, w.sift)
		}
		if err != nil {
			return nil, err
		}
	}
	w.Undecided = m.Undecided
	return w.finish(), nil
}

// each passes the pieces of the selection to use, in order.
func (p *Plan) each(ctx context.Context, survey bool, use func(*piece) error) error {
	t, j := task{p.opts, survey, p.quiet}, job()
	if survey { // which keeps no output
		j.PartBlocks, j.MaxHeld = 0, 0
	}
	return j.Each(ctx, p.log, p.blocks, t, func(pieces []piece, _ int) error {
		for len(pieces) > 0 {
			next := pieces[0]
			if err := use(&next); err != nil {
				return err
			}
			if pieces = pieces[1:]; next.Deferred == none {
				continue
			}
			statement, err := p.deferred(ctx, t, next.Deferred)
			if err != nil {
				return err
			}
			pieces = append(statement, pieces...)
		}
		return nil
	})
}

// deferred writes one statement, reading back as far as its context goes.
func (p *Plan) deferred(ctx context.Context, t task, seq int64) ([]piece, error) {
	from := int64(none)
	for n := p.log.BlockOf(seq); from == none; n-- {
		b := &p.log.Blocks[n]
		err := p.log.Walk(ctx, b.Start.Seq, min(seq, b.EndSeq), func(e *decode.Event) error {
			if startsContext(e) {
				from = e.Seq
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		if n == 0 {
			from = max(from, 0)
		}
	}
	w := newWriter(t, p.log.Catalog)
	w.context.last, w.context.known = from-1, true
	err := p.log.Walk(ctx, from, seq+1, func(e *decode.Event) error {
		if e.Seq == seq {
			return w.add(e, filter.Rows{})
		}
		w.context.note(e)
		return nil
	})
	return w.finish(), err
}

// writer makes the pieces of one part.
type writer struct {
	task
	piece
	done    []piece
	catalog *decode.Catalog
	damaged []int64 // transactions of the current block
	context statementContext
	script  script
}

func newWriter(t task, catalog *decode.Catalog) *writer {
	w := &writer{task: t, catalog: catalog, piece: piece{First: none, Last: none, Deferred: none}}
	w.context.last, w.script.session = none-1, rowSession(0).settings()
	w.script.warned = map[*rows.Table]bool{}
	return w
}

// cut ends the piece and starts another.
func (w *writer) cut() {
	if w.Survey {
		w.Out = nil
	} else {
		w.useForRows(0)
		w.setTime(0)
	}
	w.done = append(w.done, w.piece)
	w.piece = piece{First: none, Last: none, Deferred: none}
	w.script.session, w.script.rowSession, w.script.database = rowSession(0).settings(), 0, ""
}

func (w *writer) finish() []piece {
	w.cut()
	return w.done
}

// findDamaged notes the transactions that turn out to be damaged after their first changes.
func (w *writer) findDamaged(ctx context.Context, part *index.Part, span *index.Span) error {
	w.damaged = w.damaged[:0]
	note := func(t *decode.Txn) {
		if t != nil && t.Damaged {
			w.damaged = append(w.damaged, t.Seq)
		}
	}
	if span.Plan.Trusted {
		note(span.Open)
		return nil
	}
	return part.Transactions(ctx, span, note)
}

// sift also reads the events that a filter leaves out, which may set up a statement.
func (w *writer) sift(e *decode.Event, picked filter.Rows, matches bool) error {
	if matches {
		return w.add(e, picked)
	}
	w.context.note(e)
	return nil
}

// add takes a selected event.
func (w *writer) add(e *decode.Event, picked filter.Rows) error {
	switch {
	case e.Txn == nil:
	case w.Binlog:
		w.addToBinlog(e)
	case e.RowCount > 0:
		if w.admits(e, e.Outcome) {
			w.addRows(e, picked)
		}
	case e.IsQuery():
		w.addQuery(e)
	case e.Kind.Op() != event.NoOp:
		w.admits(e, e.Outcome)
	}
	if e.Ending >= decode.PrepareXA && w.Survey {
		w.XA = append(w.XA, xaStep{e.Txn.XID, e.Ending, placeOf(e)})
	}
	w.context.note(e)
	return nil
}

func placeOf(e *decode.Event) finding.Place {
	return finding.Place{Seq: e.Seq, File: e.File.Name, Position: e.Position()}
}

// admits reports whether a change is known to have lasted, and else says why it is left out.
func (w *writer) admits(e *decode.Event, outcome model.Outcome) bool {
	switch {
	case e.Txn.Damaged || len(w.damaged) > 0 && slices.Contains(w.damaged, e.Txn.Seq):
		w.Obstacles.Add(placeOf(e), 1, "A transaction is damaged, or its start is missing.", finding.HelpLogs)
	case outcome == model.Committed:
		return true
	case outcome == model.OutcomeUnknown:
		w.Obstacles.AddUnknownOutcome(placeOf(e))
	case outcome == model.RolledBack && e.IsQuery():
		w.Warnings.Add(placeOf(e), 1, "Statements that were rolled back are left out. What they did to a table without transactions, such as MyISAM, lasted on the source.", "")
	default:
		w.Warnings.AddUncommitted(placeOf(e), int64(max(e.RowCount, 1)), outcome)
	}
	return false
}

// enter notes a change of a transaction, and reports whether it is the piece's first of that one.
func (w *writer) enter(t *decode.Txn) bool {
	if t.Seq == w.Last {
		return false
	}
	if w.Last == none {
		w.First = t.Seq
	}
	w.Last = t.Seq
	w.Transactions++
	return true
}
