package event

import (
	"encoding/hex"
	"strconv"

	"binlens/core/wire"
)

// XIDEvent commits a transaction.
type XIDEvent struct{ XID uint64 }

// Parse decodes the event.
func (e *XIDEvent) Parse(_ *Format, data []byte, tr *wire.Trace) error {
	var c wire.Cursor
	c.Reset(data, HeaderSize, tr)
	e.XID = le.Uint64(c.Number("XID", 8))
	return c.Err()
}

// XAID names an XA transaction.
type XAID struct {
	FormatID     uint32
	GTRID, BQual []byte
}

func (x *XAID) read(c *wire.Cursor, lengthSize int) {
	x.FormatID = c.U32("XA format id")
	gtridSize := int(c.Uint("XA gtrid length", lengthSize))
	bqualSize := int(c.Uint("XA bqual length", lengthSize))
	x.GTRID = c.Text("XA gtrid", gtridSize)
	x.BQual = c.Text("XA bqual", bqualSize)
}

// Append appends the name as servers log it in statements: X'hex',X'hex',n.
func (x XAID) Append(dst []byte) []byte {
	dst = hex.AppendEncode(append(dst, "X'"...), x.GTRID)
	dst = hex.AppendEncode(append(dst, "',X'"...), x.BQual)
	return strconv.AppendUint(append(dst, "',"...), uint64(x.FormatID), 10)
}

func (x XAID) String() string { return string(x.Append(nil)) }

// XAPrepareEvent ends the first phase of an XA transaction or, with OnePhase,
// commits it.
type XAPrepareEvent struct {
	OnePhase bool
	XA       XAID
}

// Parse decodes the event.
func (e *XAPrepareEvent) Parse(_ *Format, data []byte, tr *wire.Trace) error {
	c := wire.NewCursor(data, HeaderSize, tr)
	e.OnePhase = readBool(&c, "One phase")
	e.XA.read(&c, 4)
	return c.Err()
}

// XID returns the transaction's name as XAID.Append writes it.
func (e *XAPrepareEvent) XID() string { return e.XA.String() }
