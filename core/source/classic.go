package source

import (
	"bytes"
	"encoding/binary"
)

// The little of the classic format that recognising and unlocking a log needs.
const (
	eventHeaderSize = 19
	eventTypeOffset = 4
	eventSizeOffset = 9
	eventEndOffset  = 13

	typeStartV3 = 1
	typeRotate  = 4
	typeFormat  = 15

	formatProofSize = len(Magic) + eventHeaderSize + 2
)

// eventAt returns the event at an offset of b, or nil if its length does not fit.
func eventAt(b []byte, at int) []byte {
	if len(b)-at < eventHeaderSize {
		return nil
	}
	size := int64(binary.LittleEndian.Uint32(b[at+eventSizeOffset:]))
	if size < eventHeaderSize || size > int64(len(b)-at) {
		return nil
	}
	return b[at : at+int(size)]
}

// hasFormatEvent reports whether a Format_description follows the magic number, whatever became of that.
func hasFormatEvent(head []byte) bool {
	if len(head) < formatProofSize {
		return false
	}
	event := head[len(Magic):]
	return event[eventTypeOffset] == typeFormat && string(event[eventSizeOffset+2:][:2]) == "\x00\x00" &&
		string(event[eventHeaderSize:][:2]) == "\x04\x00"
}

// sniffClassic looks at a file that starts with the classic magic number.
func sniffClassic(head []byte) verdict {
	const startSizeV1, startSizeV3 = 69, 75
	first := eventAt(head, len(Magic))
	switch {
	case (len(first) == startSizeV1 || len(first) == startSizeV3) && first[eventTypeOffset] == typeStartV3:
		return rejected("This binary log is in format 1 or 3, from MySQL 3.23 to 4.1. " +
			"Only format 4, from MySQL 5.0 on, can be read here; use the mysqlbinlog of that server.")
	case bytes.Contains(first, []byte("\r\n\r\n\r\n")): // three post-header lengths of 10 in a row
		return rejected(mangledLog)
	}
	return verdict{format: formatClassic}
}

// openClassic opens any log that is not paged.
func openClassic(f File, head []byte, format format, ring Keys) (*Log, error) {
	log := &Log{Name: f.Name, Data: f.Data, Size: f.Size, Start: int64(len(Magic)), Portable: true}
	switch format {
	case formatClassic:
		return log, unlockMariaDB(log, head, ring)
	case formatEncrypted:
		return log, unlockMySQL(log, head, ring)
	}
	log.Start, log.Headless = 0, true
	return log, unlockMariaDB(log, head, ring)
}
