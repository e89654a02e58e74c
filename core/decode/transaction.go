package decode

import (
	"binlens/core/event"
	"binlens/core/model"
	"binlens/core/sqltext"
)

// begin starts a transaction at the current event.
func (d *Decoder) begin(explicit bool) {
	if d.open {
		d.abandon()
	}
	e := &d.Event
	d.txn = Txn{Seq: e.Seq, File: e.File.Index, Offset: e.Offset, ServerID: e.ServerID, Start: e.Time, End: e.Time, Explicit: explicit}
	if len(d.catalog.Unsettled) > 0 {
		d.txn.Outcome = d.catalog.OutcomeOf(e.Seq)
	}
	d.open, d.lost, e.Begins, d.session = true, false, true, d.session[:0]
}

// join puts the current event in the open transaction, or starts one. An event
// that belongs after a BEGIN shows that the start of its transaction is missing.
func (d *Decoder) join(afterBegin bool) {
	if d.open {
		// A GTID event and a gap that hides the BEGIN leave this to be learnt here.
		d.txn.Explicit = d.txn.Explicit || afterBegin && d.txn.Damaged
		return
	}
	// Early 5.1 servers logged the rows of a lone statement with no BEGIN.
	const alwaysBegins = 50500
	headless := d.lost || afterBegin && d.Event.Format.Version >= alwaysBegins
	d.begin(afterBegin && headless)
	d.txn.Headless, d.txn.Damaged = headless, headless
}

// abandon gives up the open transaction.
func (d *Decoder) abandon() {
	if d.open {
		d.abandoned, d.Event.Abandoned, d.open = d.txn, &d.abandoned, false
	}
	d.endStatement()
}

// account adds the current event to its transaction.
func (d *Decoder) account() {
	e, t := &d.Event, &d.txn
	e.Txn, e.Outcome = t, t.Outcome
	t.Last = e.Seq
	t.Bytes += e.Length
	if e.Time > t.End {
		t.End = e.Time
	} else if e.Time < t.Start && e.Time != 0 {
		t.Start = e.Time
	}
	if e.Problem != "" && !e.Begins {
		t.Damaged = true
	}
	if len(d.catalog.Undone) > 0 && t.Outcome != model.RolledBack {
		if outcome, undone := fateOf(d.catalog.Undone, e.Seq); undone {
			e.Outcome = outcome
		}
	}
	if e.Ending != NoEnding {
		d.open, d.statementEnded = false, true
	}
}

func (d *Decoder) readGTID() {
	e, g := &d.Event, &d.gtid
	err := g.Parse(e.Format, e.Data, nil)
	d.begin(err == nil && e.Kind == event.MariaGTID && !g.Standalone)
	t := &d.txn
	if err != nil {
		d.reject(err)
		t.Damaged = true
		return
	}
	t.GTID, t.ThreadID = g.GTID, g.ThreadID
	t.LastCommitted, t.SequenceNumber, t.CommitID = g.LastCommitted, g.SequenceNumber, g.CommitID
	t.ImmediateCommit, t.OriginalCommit = g.ImmediateCommit, g.OriginalCommit
	t.Finish = uint32(g.OriginalCommit / 1e6)
}

func (d *Decoder) readQuery() {
	e, t := &d.Event, &d.txn
	if err := e.Query.Parse(e.Format, e.Data, nil); err != nil {
		d.reject(err)
		d.join(false)
		t.Damaged = true
		return
	}
	e.Verb = sqltext.Classify(e.Query.SQL)
	switch e.Verb {
	case sqltext.Begin, sqltext.XAStart:
		if !d.open || t.Explicit || t.Headless {
			afterGap := d.lost
			d.begin(true)
			t.Headless = afterGap && e.Format.Version >= FirstWithGTIDs
		}
		t.Explicit = true
	case sqltext.Commit:
		d.join(true)
		e.Ending = Commit
	case sqltext.Rollback:
		d.join(true)
		e.Ending = Rollback
	case sqltext.XACommit, sqltext.XARollback:
		d.decideXA()
	default:
		d.readOrdinaryQuery()
	}
	t.ThreadID = e.Query.ThreadID
	// A replica adds its lag to the execution time, and a clock set back makes it negative.
	if int32(e.Query.ExecTime) > 0 && e.ServerID == e.File.ServerID {
		t.Finish = max(t.Finish, e.Time+e.Query.ExecTime)
	}
	d.session = append(d.session[:0], e.Query.Status...)
}

// FirstWithGTIDs is the version from which every transaction has a GTID event.
const FirstWithGTIDs = 50700

func (d *Decoder) readOrdinaryQuery() {
	e, t := &d.Event, &d.txn
	write := e.Verb.IsWrite()
	inner := e.Verb == sqltext.Savepoint || e.Verb == sqltext.RollbackTo || e.Verb == sqltext.XAEnd
	// After a gap, a write may be the middle of a transaction that is rolled back.
	d.join(inner || write && (d.lost || d.open && t.Damaged))
	if write {
		t.Writes++
	}
	t.DDL = t.DDL || e.Verb.IsDDL()
	if !t.Explicit {
		e.Ending = Commit
	}
}

func (d *Decoder) decideXA() {
	e := &d.Event
	d.join(false)
	d.txn.XID = sqltext.XID(e.Query.SQL)
	switch commit := e.Verb == sqltext.XACommit; {
	case d.txn.Explicit && commit:
		e.Ending = Commit // in one phase
	case d.txn.Explicit:
		e.Ending = Rollback
	case commit:
		e.Ending = CommitXA
	default:
		e.Ending = RollbackXA
	}
}

func (d *Decoder) readXAPrepare() {
	e := &d.Event
	d.join(true)
	var prepare event.XAPrepareEvent
	if err := prepare.Parse(e.Format, e.Data, nil); err != nil {
		d.reject(err)
		return
	}
	d.txn.XID, e.Ending = prepare.XID(), PrepareXA
	if prepare.OnePhase {
		e.Ending = Commit
	}
}
