package event

import "binlens/core/wire"

// RotateEvent names the file that the log goes on in.
type RotateEvent struct {
	Position uint64
	File     []byte
}

// Parse decodes the event.
func (e *RotateEvent) Parse(_ *Format, data []byte, tr *wire.Trace) error {
	c := wire.NewCursor(data, HeaderSize, tr)
	e.Position = c.U64("Position")
	e.File = c.Text("Next file", c.Left())
	return c.Err()
}

// CheckpointEvent names the oldest file that MariaDB's crash recovery needs.
type CheckpointEvent struct {
	File []byte // can end in a NUL when the next file's number has more digits
}

// Parse decodes the event.
func (e *CheckpointEvent) Parse(_ *Format, data []byte, tr *wire.Trace) error {
	c := wire.NewCursor(data, HeaderSize, tr)
	e.File = readString(&c, "File", 4)
	return c.Err()
}

const incidentNames nameList = "NOTHING LOST_EVENTS"

// IncidentEvent says that the server made changes which are not in the log.
type IncidentEvent struct {
	Kind    uint16
	Message []byte // the reason, which SHOW BINLOG EVENTS leaves out
}

// Parse decodes the event.
func (e *IncidentEvent) Parse(_ *Format, data []byte, tr *wire.Trace) error {
	c := wire.NewCursor(data, HeaderSize, tr)
	e.Kind = uint16(readEnum(&c, "Incident", 2, incidentNames))
	e.Message = nil
	if c.Left() > 0 {
		e.Message = readString(&c, "Message", 1)
	}
	if c.Left() == ChecksumSize { // MySQL adds one as it caches the event, and another as it logs it
		readFlags(&c, "Checksum in the cache", ChecksumSize, "")
	}
	return c.Err()
}

// The fields of a Heartbeat_v2 event.
const (
	heartbeatFile = iota + 1
	heartbeatPosition
)

// HeartbeatEvent tells an idle replica where its source is.
type HeartbeatEvent struct {
	File     []byte
	Position uint64
}

// Parse decodes either version of the event.
func (e *HeartbeatEvent) Parse(_ *Format, data []byte, tr *wire.Trace) error {
	*e = HeartbeatEvent{}
	c := wire.NewCursor(data, HeaderSize, tr)
	if typeOf(data) == Heartbeat {
		e.Position = uint64(ParseHeader(data).EndPos)
		e.File = c.Text("Source file", c.Left())
		return c.Err()
	}
	readTypedFields(&c, func(kind uint64, size int) {
		switch kind {
		case heartbeatFile:
			e.File = c.Text("Source file", size)
		case heartbeatPosition:
			e.Position = c.Packed("Source position")
		}
	})
	return c.Err()
}

const nonceSize = 12

// StartEncryptionEvent says that MariaDB encrypted the rest of the file.
type StartEncryptionEvent struct {
	Scheme     uint8
	KeyVersion uint32
	Nonce      []byte
}

// Parse decodes the event.
func (e *StartEncryptionEvent) Parse(_ *Format, data []byte, tr *wire.Trace) error {
	c := wire.NewCursor(data, HeaderSize, tr)
	e.Scheme = c.U8("Encryption scheme")
	e.KeyVersion = c.U32("Key version")
	e.Nonce = c.Bytes("Nonce", nonceSize)
	return c.Err()
}
