// Package decode gives each event its meaning in context: the transaction it
// belongs to and how that ended, the table and statement behind its rows, and
// the definition in force. Every view, search and export reads these events.
package decode

import (
	"binlens/core/charset"
	"binlens/core/event"
	"binlens/core/gtid"
	"binlens/core/model"
	"binlens/core/rows"
	"binlens/core/sqltext"
	"binlens/core/stream"
)

// Event is a stream event in context. It is reused: copy what must outlive the visit.
type Event struct {
	stream.Event
	Seq  int64 // its row in the event table, from 0
	File *File
	// SourceFile is, in a relay log, the source's binlog that was being copied.
	SourceFile string

	Rows  event.RowsEvent  // valid when RowCount > 0
	Query event.QueryEvent // valid when IsQuery; its SQL is unpacked
	Meaning

	decoder *Decoder
}

// Meaning is what the events before one add to it.
type Meaning struct {
	// Txn is nil for events outside transactions. Its totals include this event.
	Txn    *Txn
	Begins bool
	Ending Ending // set on the last event of a transaction
	// Abandoned is the transaction that this event shows to have no end.
	Abandoned *Txn
	Outcome   model.Outcome // of this event's change, savepoints considered

	// Table, with its definition applied, is set for table maps, rows events and
	// their fragments, unless the table map is missing. Map is what was logged.
	Table *rows.Table
	Map   *Map
	Op    event.Op // set for rows events and their fragments, even unreadable ones
	// RowCount is the number of rows to read with a rows.Iterator. It is 0 for
	// an unreadable event, and for each fragment but the last of its group.
	RowCount int

	Verb sqltext.Kind // of a Query event
}

// Ending is how a transaction's last event ends it.
type Ending uint8

// The endings. The last two decide the fate of an earlier, prepared transaction.
const (
	NoEnding Ending = iota
	Commit
	Rollback
	PrepareXA
	CommitXA
	RollbackXA
)

// Txn is a transaction, or a statement that was logged on its own.
type Txn struct {
	Seq, Last int64 // its first and latest event
	File      int
	Offset    int64
	GTID      gtid.GTID
	XID       string // of an XA transaction, once prepared or decided
	ServerID  uint32
	ThreadID  uint32 // 0 if not logged, or not yet seen
	// Start and End are its earliest and latest timestamps, which are not in order.
	Start, End uint32
	// Finish is when it is known to have been running last, or 0. A timestamp
	// tells only when a statement began.
	Finish uint32

	LastCommitted, SequenceNumber   int64  // MySQL's logical clock
	CommitID                        uint64 // MariaDB's group commit
	ImmediateCommit, OriginalCommit uint64 // in microseconds; 0 if not logged

	Bytes                     int64 // in the file
	Inserts, Updates, Deletes int64 // logged rows
	Writes                    int64 // changes logged as statements
	DDL                       bool

	Outcome  model.Outcome
	Explicit bool // lasts until a commit, not only for one statement
	Headless bool // its first events are missing
	Damaged  bool // some of its events are missing or unreadable
}

// Rows returns the number of logged rows.
func (t *Txn) Rows() int64 { return t.Inserts + t.Updates + t.Deletes }

// Seconds returns how long it ran, as far as the log tells.
func (t *Txn) Seconds() int64 {
	if t.Start == 0 {
		return 0
	}
	return int64(max(t.End, t.Finish)) - int64(t.Start)
}

// IsQuery reports whether Query and Verb are set.
func (e *Event) IsQuery() bool { return e.Kind == event.Query || e.Kind == event.ExecuteLoadQuery }

// Position returns the event's position in its file. An inner event has that of
// its payload, and an event of an .ibb log that of its commit record.
func (e *Event) Position() int64 { return e.File.Position(e.Offset) }

// RowsPosition is Position, but for a fragment that of the first of its group.
func (e *Event) RowsPosition() int64 {
	if e.Fragment.Number > 0 && e.Fragment.GroupOffset <= e.Offset {
		return e.File.Position(e.Fragment.GroupOffset)
	}
	return e.Position()
}

// SourcePosition returns where an event of a relay log started in SourceFile.
func (e *Event) SourcePosition() (position int64, known bool) {
	known = e.SourceFile != "" && e.ServerID != e.File.ServerID && e.EndPos >= e.Size && e.Size > 0 && !e.Inner &&
		e.Type != event.Rotate // which names the next file
	return int64(e.EndPos) - int64(e.Size), known
}

// StatementBytes is how much of a statement is kept for the rows events after it.
const StatementBytes = 1 << 10

// Statement is the start of a logged Rows_query or Annotate_rows text.
type Statement struct {
	Seq  int64 // of the event that holds all of it
	Size int   // of all of it; 0 if none was logged
	Text []byte
}

// Statement returns the statement behind a table map or rows event. Its text is
// in the ClientCharset, and may be clipped inside a character.
func (e *Event) Statement() Statement { return e.decoder.statement }

// ClientCharset returns the character set of the session's statements, or nil
// if the transaction has not logged it.
func (e *Event) ClientCharset() *charset.Charset {
	query := event.QueryEvent{Status: e.decoder.session}
	// The variables before an unreadable one still hold.
	vars, _ := query.Vars()
	return vars.Client()
}

// AppendInfo appends the Info column of SHOW BINLOG EVENTS, or what a gap is.
func (e *Event) AppendInfo(dst []byte) []byte {
	switch {
	case e.Gap:
		return append(dst, e.Problem...)
	case e.Type == event.PartialRows:
		return event.AppendInfo(dst, e.Format, e.Logged, nil)
	case e.Type == event.RowsQuery || e.Type == event.AnnotateRows:
		return event.AppendInfo(dst, e.Format, e.Data, e.ClientCharset())
	}
	return event.AppendInfo(dst, e.Format, e.Data, nil)
}
