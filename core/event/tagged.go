package event

import (
	"math/bits"
	"strconv"

	"binlens/core/gtid"
	"binlens/core/wire"
)

// A tagged GTID event is a message in MySQL's serialization format: numbered
// fields in rising order, with every number and UUID byte as a varint.
const (
	taggedFlags = iota
	taggedUUID
	taggedNumber
	taggedTag
	taggedLastCommitted
	taggedSequenceNumber
	taggedImmediateCommit
	taggedOriginalCommit
	taggedLength
	taggedImmediateVersion
	taggedOriginalVersion
	taggedTicket
)

var taggedFieldNames = [...]string{
	"GTID flags", "Server UUID", "Transaction number", "Tag", "Last committed", "Sequence number",
	"Immediate commit time", "Original commit time", "Transaction length",
	"Immediate server version", "Original server version", "Commit group ticket",
}

func (e *GTIDEvent) readTagged(c *wire.Cursor) {
	readVarint(c, "Serialization version")
	if size := readVarint(c, "Message size"); size > uint64(c.Pos()+c.Left()-HeaderSize) {
		c.Fail("Message", "is cut short")
	}
	if readVarint(c, "Last required field") > uint64(len(taggedFieldNames)) {
		c.Fail("Message", "has a required field of a newer server")
	}
	// An id below 128 is one byte. Fields after the known ones are optional.
	for c.Left() > 0 && c.Peek()&1 == 0 && int(c.Peek()>>1) < len(taggedFieldNames) {
		id := int(c.Peek() >> 1)
		c.Begin(taggedFieldNames[id])
		readVarint(c, "Field id")
		e.readTaggedField(c, id)
		c.EndSummary("Field id", "Length")
	}
	if e.GTID.Number == 0 {
		c.Fail("Transaction number", "is missing")
	}
}

func (e *GTIDEvent) readTaggedField(c *wire.Cursor, id int) {
	name := taggedFieldNames[id]
	switch id {
	case taggedUUID:
		e.readTaggedUUID(c)
	case taggedTag:
		if tag := readTag(c, e.lastTag); tag != "" {
			e.GTID.Tag, e.lastTag = tag, tag
		}
	case taggedNumber:
		e.GTID.Number = uint64(readSignedVarint(c, name))
	case taggedLastCommitted:
		e.LastCommitted = readSignedVarint(c, name)
	case taggedSequenceNumber:
		e.SequenceNumber = readSignedVarint(c, name)
	default:
		v := readVarint(c, name)
		e.setTaggedField(id, v)
		if c.Tracing() {
			c.Show(taggedFieldText(id, v))
		}
	}
}

// setTaggedField stores an unsigned field. An original value is logged only
// where it differs from the immediate one before it.
func (e *GTIDEvent) setTaggedField(id int, v uint64) {
	switch id {
	case taggedFlags:
		e.Flags = uint8(v)
	case taggedImmediateCommit:
		e.ImmediateCommit, e.OriginalCommit = v, v
	case taggedOriginalCommit:
		e.OriginalCommit = v
	case taggedLength:
		e.TransactionLength = v
	case taggedImmediateVersion:
		e.ImmediateVersion, e.OriginalVersion = uint32(v), uint32(v)
	case taggedOriginalVersion:
		e.OriginalVersion = uint32(v)
	case taggedTicket:
		e.CommitGroupTicket = v
	}
}

func taggedFieldText(id int, v uint64) string {
	switch id {
	case taggedFlags:
		return flagsText(v, mySQLGTIDFlagNames)
	case taggedImmediateCommit, taggedOriginalCommit:
		return microsText(v)
	case taggedImmediateVersion, taggedOriginalVersion:
		return versionText(uint32(v))
	}
	return strconv.FormatUint(v, 10)
}

func (e *GTIDEvent) readTaggedUUID(c *wire.Cursor) {
	c.Begin("Server UUID")
	for i := range e.GTID.UUID {
		e.GTID.UUID[i] = byte(readVarint(c, "Byte"))
	}
	c.End()
	if c.Tracing() {
		c.Show(string(gtid.AppendUUID(nil, e.GTID.UUID)))
	}
}

// readTag reads a tag, which may be empty. It returns known if they are equal.
func readTag(c *wire.Cursor, known string) string {
	b := c.Text("Tag", int(readVarint(c, "Length")))
	if string(b) == known {
		return known
	}
	tag := string(b)
	if tag != "" && !gtid.ValidTag(tag) {
		c.Reject("Tag", len(b), "is not a GTID tag")
		return ""
	}
	return tag
}

// readVarint reads an integer whose first byte has a low 1 bit for each byte
// that follows it.
func readVarint(c *wire.Cursor, field string) uint64 {
	size := bits.TrailingZeros8(^c.Peek()) + 1
	b := c.Bytes(field, size)
	v := wire.Uint(b) >> size
	if len(b) > 8 {
		v = wire.Uint(b[1:])
	}
	if c.Tracing() {
		c.Show(strconv.FormatUint(v, 10))
	}
	return v
}

// readSignedVarint reads a varint whose lowest bit is the sign.
func readSignedVarint(c *wire.Cursor, field string) int64 {
	u := readVarint(c, field)
	v := int64(u>>1) ^ -int64(u&1)
	if c.Tracing() {
		c.Show(strconv.FormatInt(v, 10))
	}
	return v
}
