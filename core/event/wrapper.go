package event

import "binlens/core/wire"

// Compression is the way a transaction payload is packed.
type Compression uint64

// The kinds of compression.
const (
	PayloadZstd Compression = 0
	PayloadNone Compression = 255
)

// String returns MySQL's name for the compression.
func (c Compression) String() string {
	switch c {
	case PayloadZstd:
		return "ZSTD"
	case PayloadNone:
		return "NONE"
	}
	return "INVALID"
}

// The fields before a payload.
const (
	payloadSize = iota + 1
	payloadCompression
	payloadUncompressedSize
)

// PayloadEvent is the start of a Transaction_payload event, in which MySQL
// wraps the events of one transaction.
type PayloadEvent struct {
	Compression      Compression
	UncompressedSize uint64
	Size             uint64
	Offset           int // where the payload starts
}

// Parse decodes the fields before the payload, which need not be in data.
func (e *PayloadEvent) Parse(_ *Format, data []byte, tr *wire.Trace) error {
	*e = PayloadEvent{Compression: PayloadNone}
	c := wire.NewCursor(data, HeaderSize, tr)
	readTypedFields(&c, func(kind uint64, _ int) {
		switch kind {
		case payloadSize:
			e.Size = c.Packed("Payload size")
		case payloadUncompressedSize:
			e.UncompressedSize = c.Packed("Uncompressed size")
		case payloadCompression:
			e.Compression = Compression(c.Packed("Compression"))
			if c.Tracing() {
				c.Show(named(uint64(e.Compression), e.Compression.String()))
			}
		}
	})
	e.Offset = c.Pos()
	return c.Err()
}

// readTypedFields reads fields made of a type, a length and a value, up to
// type 0. It passes over whatever part of a value readValue leaves.
func readTypedFields(c *wire.Cursor, readValue func(kind uint64, size int)) {
	for c.Peek() != 0 {
		kind := c.Packed("Field type")
		size := c.Packed("Field length")
		if size > uint64(c.Left()) {
			c.Fail("Field value", "is cut short")
			return
		}
		end := c.Pos() + int(size)
		readValue(kind, int(size))
		if c.Pos() > end {
			c.Fail("Field value", "runs past its length")
		} else if c.Pos() < end {
			c.Bytes("Unknown value", end-c.Pos())
		}
	}
	c.U8("End of fields")
}

// FragmentHasSize is the bit of FragmentEvent.Flags that says OriginalSize is logged.
const FragmentHasSize = 1

// FragmentEvent is a Partial_rows event: one piece of a rows event that
// MariaDB cut up.
type FragmentEvent struct {
	Total, Number uint32 // Number counts from 1
	Flags         uint8
	OriginalSize  uint64 // of the joined event; logged in the first piece
	Chunk         []byte
	ChunkOffset   int
}

// Parse decodes the event.
func (e *FragmentEvent) Parse(_ *Format, data []byte, tr *wire.Trace) error {
	c := wire.NewCursor(data, HeaderSize, tr)
	e.Total = c.U32("Total fragments")
	e.Number = c.U32("Fragment number")
	if e.Number == 0 || e.Number > e.Total {
		c.Reject("Fragment number", 4, "is not between 1 and the total")
	}
	e.Flags = uint8(readFlags(&c, "Fragment flags", 1, "ORIGINAL_SIZE"))
	e.OriginalSize = 0
	if e.Flags&FragmentHasSize != 0 {
		e.OriginalSize = c.U64("Original size")
	}
	e.ChunkOffset = c.Pos()
	e.Chunk = c.Bytes("Chunk", c.Left())
	return c.Err()
}
