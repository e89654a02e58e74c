package decode

import (
	"fmt"
	"strings"

	"binlens/core/event"
	"binlens/core/stream"
)

// breathBytes is a fraction of a frame's time for the slowest kind of visit.
const breathBytes = 64 << 10

// Decoder reads the events of one file forwards.
type Decoder struct {
	Event Event

	catalog *Catalog
	stream  stream.Reader
	maps    mapCache

	txn, abandoned Txn
	open           bool
	lost           bool // after a gap, until a transaction is seen to begin
	gtid           event.GTIDEvent
	session        []byte // status variables of the transaction's latest Query

	inForce        []tableRef
	statement      Statement
	statementEnded bool // takes effect at the next event

	sinceBreath int
	cancelled   func() error
	err         error
}

// Err returns the read error or cancellation that ended the decoding early.
func (d *Decoder) Err() error {
	if d.err != nil {
		return d.err
	}
	return d.stream.Err()
}

// Next decodes the next event into d.Event. It returns false at the end of the file.
func (d *Decoder) Next() bool {
	if d.sinceBreath > breathBytes && !d.breathe() {
		return false
	}
	if !d.stream.Next() {
		return false
	}
	e := &d.Event
	e.Seq++
	e.Meaning = Meaning{}
	d.sinceBreath += len(e.Logged) + event.HeaderSize
	if d.statementEnded {
		d.endStatement()
	}

	member := true
	switch e.Kind {
	case event.TableMap:
		d.readTableMap()
	case event.GTID, event.AnonymousGTID, event.TaggedGTID, event.MariaGTID:
		d.readGTID()
	case event.Query, event.ExecuteLoadQuery:
		d.readQuery()
	case event.XID:
		d.join(true)
		e.Ending = Commit
	case event.RowsQuery, event.AnnotateRows:
		d.readStatement()
	default:
		if e.Kind.Op() != event.NoOp {
			d.readRows()
		} else {
			member = d.readOther()
		}
	}
	if member {
		d.account()
	}
	return true
}

func (d *Decoder) breathe() bool {
	d.sinceBreath = 0
	if breathe := d.catalog.workshop.Breathe; breathe != nil {
		breathe()
	}
	d.err = d.cancelled()
	return d.err == nil
}

// readOther handles the rarer events and reports whether one is part of a transaction.
func (d *Decoder) readOther() (member bool) {
	e := &d.Event
	switch e.Kind {
	case 0:
		if e.Gap && !e.OneEvent {
			d.abandon()
		}
		d.lost = !d.open && e.Gap
	case event.PartialRows:
		d.readFragment()
	case event.XAPrepare:
		d.readXAPrepare()
	case event.Intvar, event.Rand, event.UserVar, event.BeginLoadQuery, event.TransactionPayload:
		d.join(false)
	case event.Incident:
		d.readIncident()
	case event.FormatDescription:
		d.maps.use(e.Format, e.File.Server)
		return false
	case event.Rotate:
		d.readRotate()
		return false
	case event.Stop, event.PreviousGTIDs, event.GTIDList, event.BinlogCheckpoint, event.StartEncryption,
		event.Heartbeat, event.HeartbeatV2:
		return false
	default:
		if !e.Kind.Known() && e.Flags&event.FlagIgnorable == 0 {
			d.stream.Report(fmt.Sprintf("Event type %d is not known, so what the event does is not shown.", e.Kind))
		}
	}
	return d.open
}

func (d *Decoder) readIncident() {
	e := &d.Event
	var incident event.IncidentEvent
	_ = incident.Parse(e.Format, e.Data, nil) // it is an incident even without its message
	d.stream.Report(fmt.Sprintf("The server logged an incident (%q): changes were made here that are not in the log.", incident.Message))
	if d.open && !d.txn.Explicit {
		e.Ending = Commit
	}
}

func (d *Decoder) readRotate() {
	e := &d.Event
	var rotate event.RotateEvent
	if err := rotate.Parse(e.Format, e.Data, nil); err != nil {
		d.reject(err)
	} else if e.File.Relay && e.ServerID != e.File.ServerID {
		e.SourceFile = strings.ToValidUTF8(string(rotate.File), "?")
	}
}

func (d *Decoder) reject(err error) {
	d.stream.Reject(fmt.Sprintf("The %v event cannot be read: %v.", d.Event.Type, err))
}
