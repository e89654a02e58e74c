package stream

import (
	"fmt"
	"slices"

	"binlens/core/event"
)

// fragmentHeadBytes precede the chunk in every fragment but the first.
const fragmentHeadBytes = event.HeaderSize + 9

// Fragment places a Partial_rows event in its group. Number is 0 for other events.
type Fragment struct {
	Number, Total uint32
	Chunk         []byte
	GroupOffset   int64  // of the first fragment that was seen
	Index         int    // how many fragments of the group came before this one
	Start         []byte // the start of the original event; nil if fragment 1 is missing
}

// Group is a rows event whose fragments are being joined.
type Group struct {
	Offset      int64
	Last, Total uint32
	Seen        int
	Size        uint64 // of the original event; 0 if not declared
	Joined      []byte
	Dropped     bool // a problem was reported; the rest of its fragments are only listed
}

func (g *Group) clone() *Group {
	if g == nil {
		return nil
	}
	c := *g
	c.Joined = slices.Clone(g.Joined)
	return &c
}

func (g *Group) drop() { g.Dropped = true }

// incomplete reports an open group, unless that has been done.
func (g *Group) incomplete() string {
	if g.Dropped {
		return ""
	}
	return fmt.Sprintf("The fragmented rows event at %d is incomplete, with %d of %d fragments, so its rows are lost.", g.Offset, g.Last, g.Total)
}

// Unfinished says what is lost if the log ends at this point, or returns "".
func (p Point) Unfinished() string {
	if p.Group == nil {
		return ""
	}
	return p.Group.incomplete()
}

// mayInterruptGroup lists what a replica writes when its relay log rotates.
func mayInterruptGroup(t event.Type) bool {
	return t == event.Rotate || t == event.FormatDescription || t == event.StartEncryption
}

func (r *Reader) addFragment() {
	e := r.Event
	r.unusual = true
	var f event.FragmentEvent
	err := f.Parse(r.format, e.Data, nil)
	if err == nil && (f.Number == 0 || f.Number > f.Total) {
		err = fmt.Errorf("it calls itself number %d of %d", f.Number, f.Total)
	}
	if err != nil {
		r.Reject(fmt.Sprintf("The fragment is malformed: %v.", err))
		if r.group != nil {
			r.group.drop()
		}
		return
	}
	if problem := r.joinChunk(&f); problem != "" {
		r.Report(problem)
		r.group.drop()
	}
	g := r.group
	e.Fragment = Fragment{Number: f.Number, Total: f.Total, Chunk: f.Chunk, GroupOffset: g.Offset, Index: g.Seen, Start: g.Joined}
	g.Seen, g.Last = g.Seen+1, f.Number
	if f.Number < f.Total {
		return
	}
	r.group = nil
	if g.Joined != nil {
		r.joined = g.Joined
	}
	if !g.Dropped {
		r.finishGroup(g)
	}
}

// joinChunk adds a fragment to the open group, or opens one, and says what is wrong with it.
func (r *Reader) joinChunk(f *event.FragmentEvent) (problem string) {
	e, g := r.Event, r.group
	if f.Flags&^event.FragmentHasSize != 0 || (f.Flags == event.FragmentHasSize) != (f.Number == 1) || f.Number == 1 && f.OriginalSize == 0 {
		e.Warning = fmt.Sprintf("Fragment %d has flags 0x%02x and original size %d, which no known server writes.", f.Number, f.Flags, f.OriginalSize)
	}
	switch {
	case f.Number == 1:
		if g != nil {
			r.Report(g.incomplete())
		}
		g = &Group{Offset: e.Offset, Total: f.Total, Size: f.OriginalSize}
		r.group = g
		if g.Size <= MaxEventBytes {
			g.Joined = slices.Grow(r.joined[:0], int(min(int64(g.Size), r.log.Size-e.Offset)))
		}
	case g == nil:
		r.group = &Group{Offset: e.Offset, Total: f.Total}
		return fmt.Sprintf("Fragment %d of %d has no fragment 1 before it, so the rows of its group are lost.", f.Number, f.Total)
	case g.Dropped:
		return ""
	case f.Total != g.Total:
		return fmt.Sprintf("Fragment %d counts %d fragments and fragment 1 counts %d, so the rows of the group are lost.", f.Number, f.Total, g.Total)
	case f.Number != g.Last+1:
		return fmt.Sprintf("Fragment %d of %d comes where fragment %d should, so the rows of the group are lost.", f.Number, f.Total, g.Last+1)
	}
	size := uint64(len(g.Joined) + len(f.Chunk))
	switch {
	case max(size, g.Size) > MaxEventBytes:
		return fmt.Sprintf("The fragmented event claims %d bytes, above the limit of %d, so its rows are not read.", max(size, g.Size), MaxEventBytes)
	case g.Size != 0 && (size > g.Size || size < g.Size && f.Number == f.Total):
		return fmt.Sprintf("The fragments add up to %d bytes, not the %d of the original event, so their rows are lost.", size, g.Size)
	}
	g.Joined = append(g.Joined, f.Chunk...)
	return ""
}

// finishGroup presents the original event. It has no checksum, and its own
// length field is not to be trusted.
func (r *Reader) finishGroup(g *Group) {
	if len(g.Joined) < event.HeaderSize || event.Type(g.Joined[event.TypeOffset]).Op() == event.NoOp {
		r.Report("The joined fragments are not a rows event.")
		return
	}
	e, kind := r.Event, event.Type(g.Joined[event.TypeOffset])
	e.Data, e.Kind = g.Joined, kind
	if kind.IsCompressed() {
		// Servers have labelled plain rows as compressed: only unpacking them tells.
		e.Kind = kind.Uncompressed()
		if data, err := r.inflater.event(r.format, g.Joined); err == nil {
			e.Data = data
		}
	}
}

// readOverlongFragment handles a server bug: when the size of an event is an
// exact multiple of the chunk size, the last fragment claims to be empty but
// is followed by as many bytes as the event has of rows.
func (r *Reader) readOverlongFragment() bool {
	g := r.group
	b := r.view(r.offset, fragmentHeadBytes)
	if b == nil || r.trailer == 0 || r.encrypted(r.offset) || g.Dropped || g.Last+1 != g.Total || g.Size <= uint64(len(g.Joined)) {
		return false
	}
	var original event.RowsEvent
	h := event.ParseHeader(b)
	if h.Type != event.PartialRows || h.Size != fragmentHeadBytes+event.ChecksumSize || original.Parse(r.format, g.Joined, nil) != nil {
		return false
	}
	length := fragmentHeadBytes + int(g.Size) - original.RowsOffset + event.ChecksumSize
	if !r.streamedChecksumMatches(r.offset, int64(length)) {
		return false
	}
	used := fragmentHeadBytes + int(g.Size) - len(g.Joined)
	if b = r.view(r.offset, used); b == nil {
		return false
	}
	r.Event.Header = h
	r.deliver(b[:used], int64(length))
	r.Event.Warning = fmt.Sprintf("A server bug made this last fragment %d bytes long although it claims %d. Its rows were recovered, but a replica or mariadb-binlog stops here.", length, h.Size)
	return true
}
