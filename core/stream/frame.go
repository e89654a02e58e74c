package stream

import (
	"encoding/binary"
	"fmt"
	"slices"

	"binlens/core/event"
	"binlens/core/format"
)

const (
	endPosOffset = 13

	// A run is small enough to stay in the processor's cache.
	runBytes = 128 << 10
	// An event above this size is verified before memory is spent on it.
	largeEventBytes = 16 << 20
	// payloadHeadBytes covers the fields that precede the compressed bytes.
	payloadHeadBytes = 1 << 10
	maxFormatBytes   = 1 << 10
)

func (r *Reader) encrypted(offset int64) bool {
	return r.log.Cipher != nil && offset >= r.log.Cipher.From
}

// extendRun frames and verifies the ordinary events that come next. It returns
// false when the next event needs the care of nextSingle.
func (r *Reader) extendRun() bool {
	if r.format == nil || r.group != nil || r.log.Cipher != nil || r.offset < r.singleEnd {
		return false
	}
	b := r.view(r.offset, event.HeaderSize)
	n := 0
	for smallest := uint32(event.HeaderSize + r.trailer); n < runBytes && len(b)-n >= event.HeaderSize; {
		h := b[n : n+event.HeaderSize]
		size, kind := binary.LittleEndian.Uint32(h[event.SizeOffset:]), event.Type(h[event.TypeOffset])
		if size < smallest || size > windowBytes || int(size) > len(b)-n ||
			kind == event.FormatDescription || kind == event.PartialRows || kind == 0 {
			break
		}
		if r.trailer == 0 && !r.endsInPlace(binary.LittleEndian.Uint32(h[endPosOffset:]), r.offset+int64(n)+int64(size)) {
			break
		}
		n += int(size)
	}
	if n > 0 && r.trailer > 0 && !r.trusted && !r.sums.match(b[:n]) {
		r.singleEnd = r.offset + int64(n)
		return false
	}
	r.runEnd = r.offset + int64(n)
	return n > 0
}

// endsInPlace reports whether a header's end position, if it has one, fits an end offset.
func (r *Reader) endsInPlace(endPos uint32, end int64) bool {
	return endPos == 0 || uint32(end)-endPos == r.context.Shift
}

// nextSingle reads one event with every check, or marks the damage in its place.
func (r *Reader) nextSingle() bool {
	if r.offset >= r.log.Size || r.err != nil {
		return false
	}
	if r.format == nil && r.log.Paged != nil {
		assumed := event.AssumedFormat(true, false)
		r.setFormat(&assumed)
	}
	if r.group != nil && r.readOverlongFragment() {
		return true
	}
	h, raw, cause := r.load(r.offset)
	if cause == "" && h.Type == event.FormatDescription {
		cause = r.readFormat(h, raw)
	} else if cause == "" {
		cause = r.verify(r.offset, h, raw)
		if cause == "" {
			r.Event.Header = h
			r.deliver(raw[:min(len(raw), int(h.Size)-r.trailer)], int64(h.Size))
		}
	}
	if cause != "" {
		r.skipDamage(h, cause)
	}
	return r.err == nil
}

// load fetches the event at an offset, with its checksum, or says why it cannot.
// Of a large payload, which is verified here, it fetches only the start.
func (r *Reader) load(offset int64) (h event.Header, raw []byte, cause string) {
	left := r.log.Size - offset
	b := r.view(offset, event.HeaderSize)
	if b == nil {
		return h, nil, fmt.Sprintf("The file ends %d bytes into an event header.", left)
	}
	h = event.ParseHeader(b)
	if r.encrypted(offset) {
		h = event.Header{Size: h.Size}
	}
	size := int64(h.Size)
	switch {
	case size < int64(event.HeaderSize+r.trailer):
		return h, nil, fmt.Sprintf("The event length %d is too small.", size)
	case size > left:
		return h, nil, fmt.Sprintf("The event claims %s bytes, but only %s are left in the file.", format.Count(size), format.Count(left))
	case size > MaxEventBytes && h.Type != event.TransactionPayload:
		return h, nil, fmt.Sprintf("The event claims %s bytes, above the limit of %s.", format.Count(size), format.Size(int64(MaxEventBytes)))
	}
	streamed := size > windowBytes && h.Type == event.TransactionPayload
	doubtful := size > largeEventBytes && (h.EndPos == 0 || !r.endsInPlace(h.EndPos, offset+size))
	if (streamed || doubtful) && r.trailer > 0 && !r.trusted && !r.encrypted(offset) && !r.streamedChecksumMatches(offset, size) {
		return h, nil, badChecksum
	}
	if streamed {
		size = payloadHeadBytes
	}
	if raw = r.view(offset, int(size)); raw == nil {
		return h, nil, "The file cannot be read."
	}
	raw = raw[:size]
	if r.encrypted(offset) {
		r.plain = append(r.plain[:0], raw...)
		raw = r.plain
		r.log.Cipher.Decrypt(raw, offset)
		h = event.ParseHeader(raw)
	}
	return h, raw, ""
}

const badChecksum = "The event's checksum is wrong."

// verify says why a loaded event cannot be believed, or returns "".
func (r *Reader) verify(offset int64, h event.Header, raw []byte) (cause string) {
	end := offset + int64(h.Size)
	switch {
	case r.format == nil:
		return "The log does not start with a Format_description event."
	case r.trailer > 0:
		if !r.trusted && len(raw) == int(h.Size) && !r.sums.matchOne(raw) {
			return badChecksum
		}
	case h.Type == 0:
		return "The event header is not valid."
	case !r.endsInPlace(h.EndPos, end) && !r.headerFollows(end):
		return "The event's length and end position disagree."
	}
	return ""
}

// readFormat delivers a Format_description event and puts it in force.
func (r *Reader) readFormat(h event.Header, raw []byte) (cause string) {
	if len(raw) > maxFormatBytes {
		return "The Format_description event is too long."
	}
	raw = slices.Clone(raw) // looking ahead may move the window
	format, err := event.ParseFormat(raw, nil)
	if err != nil {
		return fmt.Sprintf("The Format_description event cannot be read: %v.", err)
	}
	data := raw
	if format.SelfChecksummed() {
		// A replica edits its source's event, and mends the checksum only if checksums are on.
		if (format.Checksum || r.format == nil || r.format.Checksum && r.context.ServerID == h.ServerID) && !r.formatChecksumMatches(raw) {
			return badChecksum
		}
		data = raw[:len(raw)-event.ChecksumSize]
	} else if r.format == nil && r.checksumFollows(r.offset+int64(h.Size)) {
		return "The Format_description event names a server too old for the checksums that follow."
	}
	format.Checksum = format.Checksum && r.log.Paged == nil
	r.setFormat(&format)
	r.Event.Header = h
	r.deliver(data, int64(h.Size))
	return ""
}

// formatChecksumMatches ignores the in-use flag, which the server sets and
// clears without touching the checksum.
func (r *Reader) formatChecksumMatches(raw []byte) bool {
	var closed [maxFormatBytes]byte
	n := copy(closed[:], raw)
	closed[event.FlagsOffset] &^= byte(event.FlagInUse)
	return r.sums.matchOne(closed[:n]) || r.sums.matchOne(raw)
}

func (r *Reader) checksumFollows(offset int64) bool {
	_, raw, cause := r.load(offset)
	return cause == "" && r.sums.matchOne(raw)
}
