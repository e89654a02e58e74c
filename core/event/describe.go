package event

import (
	"bytes"

	"binlens/core/wire"
)

// The last field that Describe gives a Table_map, a rows event and a
// Transaction_payload: the part that other packages decode.
const (
	FieldColumns = "Columns"
	FieldRows    = "Row data"
	FieldPayload = "Payload"
)

// Describe returns the header and every field of an event of any type. They
// cover each byte of data once. If the event is malformed, the last field is
// the part that could not be read.
func Describe(f *Format, data []byte) ([]wire.Field, error) {
	var tr wire.Trace
	c := wire.NewCursor(data, 0, &tr)
	describeHeader(&c, f)
	err := c.Err()
	if err == nil {
		err = traceBody(f, data, &tr)
	}
	end := 0
	if n := len(tr.Fields); n > 0 {
		end = tr.Fields[n-1].End
	}
	if rest := data[end:]; len(rest) > 0 {
		c = wire.NewCursor(data, end, &tr)
		c.Bytes(restName(typeOf(data), rest, err), len(rest))
	}
	return tr.Fields, err
}

func restName(t Type, rest []byte, err error) string {
	switch {
	case err != nil:
		return "Unreadable"
	case t == TableMap:
		return FieldColumns
	case t.Op() != NoOp:
		return FieldRows
	case t == TransactionPayload:
		return FieldPayload
	case t.Known() && len(bytes.TrimLeft(rest, "\x00")) == 0:
		return "Padding"
	}
	return "Unknown data"
}

func traceBody(f *Format, data []byte, tr *wire.Trace) error {
	t := typeOf(data)
	switch t {
	case FormatDescription:
		_, err := ParseFormat(data, tr)
		return err
	case RowsQuery, AnnotateRows:
		c := wire.NewCursor(data, HeaderSize, tr)
		if t == RowsQuery {
			c.U8("Length (lowest byte)")
		}
		showStatement(&c, c.Text("Statement", c.Left()), nil)
		return c.Err()
	}
	if b := newBody(t); b != nil {
		return b.Parse(f, data, tr)
	}
	return nil
}

// body is the decoded form of some types of event.
type body interface {
	Parse(f *Format, data []byte, tr *wire.Trace) error
}

// newBody returns the struct that parses t, or nil if there is none.
func newBody(t Type) body {
	switch {
	case t.Op() != NoOp:
		return new(RowsEvent)
	case t.IsGTID():
		return new(GTIDEvent)
	case t.IsQuery():
		return new(QueryEvent)
	}
	switch t {
	case TableMap:
		return new(TableMapEvent)
	case XID:
		return new(XIDEvent)
	case XAPrepare:
		return new(XAPrepareEvent)
	case Rotate:
		return new(RotateEvent)
	case BinlogCheckpoint:
		return new(CheckpointEvent)
	case PreviousGTIDs, GTIDList:
		return new(GTIDListEvent)
	case Intvar:
		return new(IntvarEvent)
	case Rand:
		return new(RandEvent)
	case UserVar:
		return new(UserVarEvent)
	case BeginLoadQuery, AppendBlock, DeleteFile, ExecLoad:
		return new(LoadBlockEvent)
	case Incident:
		return new(IncidentEvent)
	case Heartbeat, HeartbeatV2:
		return new(HeartbeatEvent)
	case ViewChange:
		return new(ViewChangeEvent)
	case TransactionContext:
		return new(TransactionContextEvent)
	case StartEncryption:
		return new(StartEncryptionEvent)
	case TransactionPayload:
		return new(PayloadEvent)
	case PartialRows:
		return new(FragmentEvent)
	}
	return nil
}
