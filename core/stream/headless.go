package stream

import (
	"bytes"
	"fmt"

	"binlens/core/event"
)

// vendorSampleEvents is how many events are asked who wrote them.
const vendorSampleEvents = 100_000

// assumeFormat handles a log whose Format_description event is missing or
// damaged. It finds the first sound event and works out what it can.
func (r *Reader) assumeFormat(cause string) (next int64, explained string) {
	from := r.offset + 1
	if r.log.Headless {
		from, cause = r.offset, "The start of the log is missing."
	}
	until := min(r.log.Size, r.offset+HeadSearchBytes)
	for _, checksum := range []bool{true, false} {
		format := event.AssumedFormat(false, checksum)
		r.setFormat(&format)
		if next = r.find(from, search{until: until, blind: true}); next == until {
			continue
		}
		format = event.AssumedFormat(r.writtenByMariaDB(next), checksum)
		r.setFormat(&format)
		if h, _ := r.header(next); h.EndPos != 0 {
			r.context = Context{Shift: uint32(next) + h.Size - h.EndPos, ServerID: h.ServerID}
		}
		return next, cause + " " + assumption(&format)
	}
	return r.log.Size, cause
}

func assumption(f *event.Format) string {
	vendor, sums := "MySQL", "without"
	if f.MariaDB {
		vendor = "MariaDB"
	}
	if f.Checksum {
		sums = "with"
	}
	return fmt.Sprintf("From its events it is assumed to be a %s log %s checksums.", vendor, sums)
}

// writtenByMariaDB looks for an event type that only one vendor writes.
func (r *Reader) writtenByMariaDB(offset int64) bool {
	oldRows := false
	for range vendorSampleEvents {
		h, ok := r.header(offset)
		switch {
		case !ok:
			return oldRows
		case h.Type >= event.AnnotateRows:
			return true
		case h.Type >= event.RowsQuery:
			return false
		}
		// Of the servers that write checksums, only MariaDB keeps to version 1 rows events.
		oldRows = oldRows || h.Type.Op() != event.NoOp && r.trailer > 0
		offset += int64(h.Size)
	}
	return oldRows
}

// ClosingRotate returns the Rotate event that ends the log of the last Seek,
// without reading what precedes it.
func (r *Reader) ClosingRotate() (h event.Header, next string, ok bool) {
	const longestRotate = 600
	for offset := max(r.log.Size-longestRotate, r.log.Start); offset+event.HeaderSize < r.log.Size; offset++ {
		b := r.view(offset, event.HeaderSize)
		if b == nil || offset+int64(event.ParseHeader(b).Size) != r.log.Size {
			continue
		}
		var rotate event.RotateEvent
		h, raw, cause := r.load(offset)
		if cause == "" && h.Type == event.Rotate && r.verify(offset, h, raw) == "" &&
			rotate.Parse(r.format, raw[:len(raw)-r.trailer], nil) == nil {
			return h, string(bytes.ToValidUTF8(rotate.File, []byte("?"))), true
		}
	}
	return h, "", false
}
