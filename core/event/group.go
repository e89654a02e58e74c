package event

import (
	"binlens/core/gtid"
	"binlens/core/wire"
)

const viewIDSize = 40

// ViewChangeEvent marks a change in the members of a replication group.
type ViewChangeEvent struct {
	ViewID         []byte
	SequenceNumber uint64
}

// Parse decodes the event. The certification data goes only to a trace.
func (e *ViewChangeEvent) Parse(_ *Format, data []byte, tr *wire.Trace) error {
	c := wire.NewCursor(data, HeaderSize, tr)
	e.ViewID = untilNUL(c.Bytes("View id", viewIDSize))
	if c.Tracing() {
		c.Show(string(appendName(nil, e.ViewID)))
	}
	e.SequenceNumber = c.U64("Sequence number")
	for count := c.U32("Certification entries"); count > 0 && c.Err() == nil; count-- {
		c.Begin("Certification entry")
		readString(&c, "Key", 2)
		c.Bytes("Value", int(c.U32("Length")))
		c.End()
	}
	return c.Err()
}

// TransactionContextEvent is what a replication group certifies a transaction by.
type TransactionContextEvent struct {
	ServerUUID    []byte // as text
	ThreadID      uint32
	GTIDSpecified bool
	Snapshot      gtid.Set
}

// Parse decodes the event, and allocates. The row hashes go only to a trace.
func (e *TransactionContextEvent) Parse(_ *Format, data []byte, tr *wire.Trace) error {
	c := wire.NewCursor(data, HeaderSize, tr)
	uuidSize := int(c.U8("Server UUID length"))
	e.ThreadID = c.U32("Thread id")
	e.GTIDSpecified = readBool(&c, "GTID specified")
	snapshotSize := int(c.U32("Snapshot length"))
	writes, reads := c.U32("Write set size"), c.U32("Read set size")
	e.ServerUUID = c.Text("Server UUID", uuidSize)
	e.Snapshot = gtid.Set{}
	if snapshotSize > 0 {
		c.Begin("Snapshot")
		e.Snapshot = readGTIDSet(&c)
		c.End()
	}
	readHashes(&c, "Write set", writes)
	readHashes(&c, "Read set", reads)
	return c.Err()
}

func readHashes(c *wire.Cursor, group string, count uint32) {
	c.Begin(group)
	for ; count > 0 && c.Err() == nil; count-- {
		readString(c, "Hash", 2)
	}
	c.End()
}
