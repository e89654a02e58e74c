// Package stream turns the bytes of one log into events that are ready to be
// decoded. It frames and verifies them, marks damage and resumes after it,
// unpacks compressed events and transactions, and joins row fragments.
package stream

import (
	"binlens/core/event"
	"binlens/core/source"
)

// MaxEventBytes is the largest event that is held in memory, after joining or
// unpacking. Servers stop at about 1 GiB. Compressed transactions are streamed
// and have no limit.
const MaxEventBytes = 1280 << 20

// Event is one row of the event table: a logged event, an event inside a
// compressed transaction, or a gap. Its slices are valid until the next is read.
type Event struct {
	event.Header       // as logged; zero for a gap
	Offset       int64 // in the log's Data; that of the payload for an inner event
	Length       int64 // bytes that it takes there; 0 for an inner event
	Format       *event.Format

	// Logged is the header and body as logged, without the checksum. Of a large
	// Transaction_payload it is only the start.
	Logged []byte
	// Data is what decoders read, and Kind its type. They differ from Logged
	// and Type for a compressed event, which is unpacked, and for the last
	// fragment of a group, which gives the original event. Kind is 0 when there
	// is nothing to decode.
	Data []byte
	Kind event.Type

	Unusual
}

// Unusual holds what most events do not have.
type Unusual struct {
	Inner       bool  // inside a compressed transaction
	InnerOffset int64 // in the unpacked transaction
	PayloadEnd  int64 // the offset after its Transaction_payload
	Fragment    Fragment

	// Gap marks bytes that hold no sound event. OneEvent adds that they are
	// known to be exactly one event, and Cut that the file ends in them.
	Gap, OneEvent, Cut bool
	// Problem says what could not be read. Warning is about something that could.
	Problem, Warning string
}

// Point is a place between two events, with what is needed to read on from it.
type Point struct {
	Offset  int64
	Inside  bool  // within the Transaction_payload at Offset
	Inner   int64 // and there at this unpacked offset
	Format  *event.Format
	Context Context
	Group   *Group // fragments that wait for the next relay log
}

// Context is what earlier headers say about the next ones.
type Context struct {
	// Shift is our end offset less the header's end position. It is 0 in a
	// binary log, and steady for long stretches in a relay log.
	Shift    uint32
	ServerID uint32
}

// Reader reads events forwards from any Point. It keeps its buffers from one
// Seek to the next. The zero value is ready for Seek.
type Reader struct {
	// Event is where Next puts the event. Set it before reading.
	Event *Event
	// Shelf, if set, speeds up seeking backwards in a large compressed transaction.
	Shelf *Shelf

	window
	offset  int64
	format  *event.Format
	trailer int // bytes of checksum after each event
	context Context

	trusted   bool
	runEnd    int64 // events up to here are in the window, framed and verified
	singleEnd int64 // up to here a run failed, so events are verified one by one
	unusual   bool  // Event.Unusual needs clearing

	sums     runSums
	plain    []byte // a decrypted event
	group    *Group
	joined   []byte // the buffer of the last group
	inflater inflater
	payload  payload
}

// Start returns the point before a log's first event.
func Start(log *source.Log) Point { return Point{Offset: log.Start} }

// Plan says what a caller knows about the stretch that it is about to read.
type Plan struct {
	Until   int64 // where it expects to stop, so that little more is fetched
	Overrun int64 // how much further it may well go
	Trusted bool  // the stretch was verified before and had no damage
	// Bytes, if set, is the log from the point on, which then need not be read.
	Bytes []byte
}

// Seek moves to a point of a log.
func (r *Reader) Seek(log *source.Log, p Point, plan Plan) {
	resume := r.log == log && r.payload.canReach(p)
	r.aim(log, p.Offset, plan)
	r.offset, r.context, r.trusted = p.Offset, p.Context, plan.Trusted
	r.runEnd, r.singleEnd, r.unusual = 0, 0, true
	r.setFormat(p.Format)
	r.group = p.Group.clone()
	r.payload.open = r.payload.open && resume
	if p.Inside {
		r.seekInside(p)
	}
}

func (r *Reader) setFormat(f *event.Format) {
	r.format, r.Event.Format, r.trailer, r.runEnd = f, f, 0, 0
	if f != nil && f.Checksum {
		r.trailer = event.ChecksumSize
	}
}

// Point returns the place after the last event.
func (r *Reader) Point() Point {
	p := Point{Offset: r.offset, Format: r.format, Context: r.context, Group: r.group.clone()}
	if r.payload.open {
		p.Offset, p.Inside, p.Inner = r.payload.offset, true, r.payload.inner
	}
	return p
}

// Offset returns where the next logged event starts.
func (r *Reader) Offset() int64 { return r.offset }

// Joining reports whether a group of fragments is open.
func (r *Reader) Joining() bool { return r.group != nil }

// Unpacking reports whether the next event is inside a compressed transaction.
func (r *Reader) Unpacking() bool { return r.payload.open }

// Err returns the read error that ended the log early. Damage is no error.
func (r *Reader) Err() error { return r.err }

// Next reads the next event. It returns false at the end of the log.
func (r *Reader) Next() bool {
	e := r.Event
	if r.unusual {
		e.Unusual, r.unusual = Unusual{}, false
	}
	if r.payload.open {
		return r.nextInner()
	}
	if r.offset >= r.runEnd && !r.extendRun() {
		return r.nextSingle()
	}
	b := r.buf[r.offset-r.base:]
	e.SetHeader((*[event.HeaderSize]byte)(b))
	r.deliver(b[:int(e.Size)-r.trailer], int64(e.Size))
	return true
}

// deliver completes the event whose header is set, and steps over it.
func (r *Reader) deliver(data []byte, length int64) {
	e := r.Event
	e.Offset, e.Length, e.Logged, e.Data, e.Kind = r.offset, length, data, data, e.Type
	r.offset += length
	if e.EndPos != 0 {
		r.context = Context{Shift: uint32(r.offset) - e.EndPos, ServerID: e.ServerID}
	}
	if e.Type == event.TransactionPayload || e.Type >= event.QueryCompressed || r.group != nil {
		r.reassemble()
	}
}

func (r *Reader) reassemble() {
	e := r.Event
	if e.Type == event.PartialRows {
		r.addFragment()
		return
	}
	if r.group != nil && !mayInterruptGroup(e.Type) {
		r.Report(r.group.incomplete())
		r.group = nil
	}
	switch {
	case e.Type == event.TransactionPayload:
		r.openPayload()
	case e.Type.IsCompressed():
		r.inflate()
	}
}

// Report adds a problem to the current event.
func (r *Reader) Report(problem string) {
	e := r.Event
	if e.Problem != "" && problem != "" {
		e.Problem += " "
	}
	e.Problem += problem
	r.unusual = true
}

// Reject marks the current event as one that cannot be decoded.
func (r *Reader) Reject(problem string) {
	r.Event.Kind = 0
	r.Report(problem)
}
