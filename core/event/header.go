package event

import (
	"encoding/binary"

	"binlens/core/wire"
)

// The sizes of what comes before and after an event's body.
const (
	HeaderSize   = 19
	ChecksumSize = 4
)

// Offsets of the header's fields.
const (
	TypeOffset     = 4
	serverIDOffset = 5
	SizeOffset     = 9
	endPosOffset   = 13
	FlagsOffset    = 17
)

// Bits of Header.Flags.
const (
	FlagInUse           = 0x0001 // on Format_description: the file was not closed
	FlagThreadSpecific  = 0x0004 // uses temporary tables or the connection id
	FlagSuppressUse     = 0x0008 // runs without its default database
	FlagArtificial      = 0x0020 // made up for a replica, not from the source's file
	FlagRelayLog        = 0x0040 // written by the replica itself
	FlagIgnorable       = 0x0080 // a reader that does not know the type may go on
	FlagSkipReplication = 0x8000 // MariaDB's skip_replication was on
)

// le decodes the fields of the commonest events without a call.
var le = binary.LittleEndian

// Header is the start of every event.
type Header struct {
	Time     uint32
	Type     Type
	ServerID uint32
	Size     uint32 // checksum included
	EndPos   uint32 // may be 0, wrap, or refer to another server's file
	Flags    uint16
}

// ParseHeader decodes the first HeaderSize bytes of b, which must have them.
func ParseHeader(b []byte) (h Header) {
	h.SetHeader((*[HeaderSize]byte)(b))
	return h
}

// SetHeader is ParseHeader in place. Copying what was just stored field by field stalls the processor.
func (h *Header) SetHeader(b *[HeaderSize]byte) {
	h.Time, h.Type, h.ServerID = le.Uint32(b[:]), Type(b[TypeOffset]), le.Uint32(b[serverIDOffset:])
	h.Size, h.EndPos, h.Flags = le.Uint32(b[SizeOffset:]), le.Uint32(b[endPosOffset:]), le.Uint16(b[FlagsOffset:])
}

// typeOf returns the event's type, or 0 if data is too short to be an event.
func typeOf(data []byte) Type {
	if len(data) < HeaderSize {
		return 0
	}
	return Type(data[TypeOffset])
}

func describeHeader(c *wire.Cursor, f *Format) {
	c.Begin("Header")
	c.Show(secondsText(c.U32("Timestamp")))
	t := Type(c.U8("Type"))
	c.Show(named(uint64(t), f.TypeName(t)))
	c.U32("Server id")
	c.U32("Event size")
	c.U32("End position")
	readFlags(c, "Flags", 2, headerFlagNames.of(f))
	c.End()
}
