package stream

import (
	"encoding/binary"
	"fmt"

	"binlens/core/event"
	"binlens/core/format"
	"binlens/core/source"
)

// A BLOB can hold a whole binlog, so a right checksum does not prove that an
// event belongs to the file. The events that follow it decide: the chain counts
// once an end position fits the file, or it goes on further than a BLOB would.
const (
	provenChainBytes = 1 << 20
	// With no earlier event to compare with, a few in a row must do.
	blindChainEvents = 3
	// HeadSearchBytes is how far into an unrecognised file an event is looked for.
	HeadSearchBytes = 64 << 20

	unusedFlagBits = 0x7800
)

// search is a hunt for the next sound event.
type search struct {
	until int64
	blind bool // the shift of positions is not known
	// claimed is the end of a damaged event with a believable header. What
	// lies before it may be its content, and counts only by its position.
	claimed int64
}

func plausible(h event.Header) bool {
	return h.Type.Known() && h.Size >= event.HeaderSize && h.Flags&unusedFlagBits == 0
}

// header returns the header at an offset, if it looks like one.
func (r *Reader) header(offset int64) (event.Header, bool) {
	b := r.view(offset, event.HeaderSize)
	if b == nil {
		return event.Header{}, false
	}
	h := event.ParseHeader(b)
	if r.encrypted(offset) {
		if h.Size > largeEventBytes {
			return h, false
		}
		h, _, _ = r.load(offset)
	}
	return h, plausible(h)
}

// headerFollows looks ahead without moving the window.
func (r *Reader) headerFollows(offset int64) bool {
	var b [event.HeaderSize]byte
	if r.log.Size-offset < event.HeaderSize || r.encrypted(offset) {
		return true
	}
	if at := offset - r.base; at >= 0 && at+event.HeaderSize <= int64(len(r.buf)) {
		return plausible(event.ParseHeader(r.buf[at:]))
	}
	n, _ := r.log.Data.ReadAt(b[:], offset) // a failure shows when the event is read
	return n < len(b) || plausible(event.ParseHeader(b[:]))
}

// sound reports whether a whole, verified event starts at an offset.
func (r *Reader) sound(offset int64) bool {
	h, raw, cause := r.load(offset)
	if cause != "" || !plausible(h) {
		return false
	}
	if h.Type == event.FormatDescription && len(raw) <= maxFormatBytes && r.trailer > 0 {
		return r.formatChecksumMatches(raw)
	}
	return r.verify(offset, h, raw) == ""
}

// find returns the offset of the first event from an offset on that belongs to
// the file, or s.until if there is none.
func (r *Reader) find(offset int64, s search) int64 {
	for offset < s.until {
		b := r.view(offset, event.HeaderSize)
		if b == nil {
			break
		}
		last := int(min(int64(len(b)-event.HeaderSize), s.until-offset-1))
		i, left := 0, uint64(r.log.Size-offset)
		// The length alone rules out most offsets, without a call.
		for i <= last && (uint64(binary.LittleEndian.Uint32(b[i+event.SizeOffset:]))-event.HeaderSize > left || !r.candidate(b[i:], offset+int64(i))) {
			i++
		}
		offset += int64(i)
		if i > last {
			continue
		}
		if !r.sound(offset) {
			offset++
			continue
		}
		end, belongs := r.followChain(offset, s)
		if belongs {
			return offset
		}
		if r.trailer == 0 {
			end = offset + 1 // with no checksum, the first length may be chance
		}
		offset = end
	}
	return s.until
}

// candidate is the cheap test that nearly every wrong offset fails.
func (r *Reader) candidate(b []byte, offset int64) bool {
	size := int64(binary.LittleEndian.Uint32(b[event.SizeOffset:]))
	if size < event.HeaderSize || size > r.log.Size-offset {
		return false
	}
	if r.encrypted(offset) {
		next := size + event.SizeOffset
		return size <= windowBytes && (next+4 > int64(len(b)) || binary.LittleEndian.Uint32(b[next:]) <= MaxEventBytes/16)
	}
	h := event.ParseHeader(b)
	if !plausible(h) {
		return false
	}
	if r.endsInPlace(h.EndPos, offset+size) && (h.EndPos != 0 || h.ServerID == r.context.ServerID && h.Time != 0) {
		return true
	}
	// Out of place, it must at least agree with the header after it.
	if size > windowBytes || h.Time == 0 {
		return false
	}
	if size+event.HeaderSize > int64(len(b)) {
		return true
	}
	next := event.ParseHeader(b[size:])
	return plausible(next) && (h.EndPos == 0 || next.EndPos == 0 || next.EndPos == h.EndPos+next.Size)
}

// followChain steps through the sound events from one on, and returns where it
// stopped and whether they belong to the file.
func (r *Reader) followChain(start int64, s search) (stop int64, belongs bool) {
	unclaimed := start >= s.claimed
	var last event.Header
	for offset, count := start, 0; ; count++ {
		if unclaimed && count >= blindChainEvents && (s.blind || offset-start >= provenChainBytes) {
			return offset, true
		}
		h, ok := r.header(offset)
		end := offset + int64(h.Size)
		if count > 0 && !r.sound(offset) {
			cut := r.log.Size-offset < event.HeaderSize || ok && end > r.log.Size && h.ServerID == last.ServerID
			return offset, unclaimed && (cut && (r.trailer > 0 || count > 1) || r.magicAt(offset))
		}
		if h.EndPos != 0 && r.endsInPlace(h.EndPos, end) {
			return offset, true
		}
		offset, last = max(end, offset+1), h
	}
}

func (r *Reader) magicAt(offset int64) bool {
	b := r.view(offset, len(source.Magic))
	return b != nil && string(b[:len(source.Magic)]) == source.Magic
}

// logStartsAt reports whether a log's magic number and first event are at an offset.
func (r *Reader) logStartsAt(offset int64) bool {
	if !r.magicAt(offset) {
		return false
	}
	h, ok := r.header(offset + int64(len(source.Magic)))
	return ok && h.Type == event.FormatDescription
}

// skipDamage makes a gap of the bytes up to the next sound event.
func (r *Reader) skipDamage(h event.Header, cause string) {
	start, end := r.offset, r.offset+int64(h.Size)
	r.trusted = false
	var next int64
	if r.format == nil {
		next, cause = r.assumeFormat(cause)
	} else if r.logStartsAt(start) {
		next, cause = start+int64(len(source.Magic)), "Another log starts here, as if files had been joined: open them separately, so that their order and completeness can be checked."
	} else if h.EndPos != 0 && r.endsInPlace(h.EndPos, end) && end > start && end <= r.log.Size && (end == r.log.Size || r.sound(end)) {
		next = end
	} else {
		s := search{until: r.log.Size}
		if plausible(h) && r.endsInPlace(h.EndPos, end) {
			s.claimed = end
		}
		next = r.find(start+1, s)
	}
	*r.Event = Event{Offset: start, Length: next - start, Format: r.format}
	r.Event.Gap, r.Event.OneEvent = true, next == end
	r.Event.Cut = next == r.log.Size && (end > next || next-start < event.HeaderSize)
	r.offset = next
	r.Report(cause)
	switch {
	case next == start:
	case r.Event.Cut:
		r.Report("The file is cut short.")
	case next == r.log.Size:
		r.Report(fmt.Sprintf("The last %s bytes hold no sound event.", format.Count(next-start)))
	default:
		r.Report(fmt.Sprintf("%s bytes were skipped; reading resumes at %d.", format.Count(next-start), next))
	}
	if r.group != nil {
		r.Report(r.group.incomplete())
		r.group.drop()
	}
}

// Guess moves to an offset before until where a transaction seems to start, in
// the log of the last Seek. The guess counts only once a reader that started
// from a certain point arrives exactly there.
func (r *Reader) Guess(until int64) bool {
	offset := r.find(r.offset, search{until: until, blind: true})
	for afterCommit := false; offset < until; {
		h, ok := r.header(offset)
		if !ok {
			break
		}
		if afterCommit || h.Type.IsGTID() {
			r.offset = offset
			return h.EndPos != 0 && r.sound(offset) || r.log.Paged != nil
		}
		afterCommit = h.Type == event.XID || h.Type == event.Query && r.isCommit(offset, h)
		offset += int64(h.Size)
	}
	return false
}

func (r *Reader) isCommit(offset int64, h event.Header) bool {
	var q event.QueryEvent
	if h.Size > maxFormatBytes {
		return false
	}
	_, raw, cause := r.load(offset)
	return cause == "" && q.Parse(r.format, raw[:len(raw)-r.trailer], nil) == nil && string(q.SQL) == "COMMIT"
}
