package inspect

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/format"
	"binlens/core/index"
	"binlens/core/model"
)

// fragment is a Partial_rows event or, with number 0, damage among them.
type fragment struct {
	seq, position, size int64
	number              uint32
	chunk               int32
}

// group is the fragments that belong together, however they were logged.
type group struct {
	fragments   []fragment
	last, total uint32 // the latest number seen, and the count that the first one gave
	holder      int64  // the event that gives the rows, or NoEvent
	problem     string
}

// accepts reports whether an event continues the group.
func (g *group) accepts(e *decode.Event) bool {
	switch f := &e.Fragment; {
	case !e.Gap && e.Type != event.PartialRows:
		return false
	case f.Number == 0:
		return g.last < g.total
	case g.last == 0:
		return f.Number > 1 // the damage before it may have been fragment 1
	case f.Number == g.last && f.Total == g.total:
		return true
	}
	return e.Fragment.Number > 1 && g.holder == model.NoEvent
}

func (g *group) add(e *decode.Event) {
	g.fragments = append(g.fragments, fragment{e.Seq, e.Position(), e.Length, e.Fragment.Number, int32(len(e.Fragment.Chunk))})
	g.last, g.total = cmp.Or(e.Fragment.Number, g.last), cmp.Or(g.total, e.Fragment.Total)
	if e.RowCount > 0 {
		g.holder = e.Seq
	}
	if e.Fragment.Number != 1 { // whose problem is that of the group before
		g.problem = cmp.Or(g.problem, e.Problem)
	}
}

// groupAround finds the group of a fragment, or of damage in one.
func (in Inspector) groupAround(ctx context.Context, s *subject) (*group, error) {
	// A group lies within one block, unless a relay log rotates in it.
	const rotationEvents = 16
	from := min(in.Log.Blocks[in.Log.BlockOf(s.Seq)].Start.Seq, s.Seq-int64(s.Fragment.Index)-rotationEvents)
	g := &group{holder: model.NoEvent}
	err := in.Log.Walk(ctx, from, in.Log.Events, func(e *decode.Event) error {
		if isRotation(e) {
			return nil
		}
		if !g.accepts(e) {
			if e.Seq > s.Seq {
				return index.ErrStop
			}
			*g = group{holder: model.NoEvent, fragments: g.fragments[:0]}
		}
		if e.Gap || e.Type == event.PartialRows {
			g.add(e)
		}
		return nil
	})
	return g, err
}

// slot is a fragment in its place in the picture, or the place of those from number to last that are missing.
type slot struct {
	fragment
	last  uint32
	start int64
	fault model.Fault
}

// slots puts the fragments in the order of the log, with a place for each run of missing ones.
func (g *group) slots() []slot {
	var logged []int64
	placed, usual := map[uint32]bool{}, int32(1)
	for _, f := range g.fragments {
		logged, usual = append(logged, int64(f.number)), max(usual, f.chunk)
	}
	slices.Sort(logged)
	var slots []slot
	next, offset := int64(1), int64(0)
	place := func(s slot) {
		s.start, offset = offset, offset+int64(s.chunk)
		slots = append(slots, s)
	}
	skipTo := func(number int64) {
		for next < number {
			end := number
			if i, _ := slices.BinarySearch(logged, next); i < len(logged) {
				end = min(end, logged[i]) // which comes later, out of order
			}
			if next < end {
				place(slot{fragment: fragment{seq: model.NoEvent, number: uint32(next), chunk: usual}, last: uint32(end - 1), fault: model.FaultMissing})
			}
			next = end + 1
		}
	}
	for _, f := range g.fragments {
		s := slot{fragment: f}
		switch number := int64(f.number); {
		case number == 0:
			s.number, s.chunk, s.fault = uint32(next), usual, model.FaultDamaged
		case placed[f.number]:
			s.chunk, s.fault = 0, model.FaultRepeated
		case number < next:
			s.fault = model.FaultOutOfOrder
		default:
			skipTo(number)
		}
		placed[f.number], next = true, max(next, int64(s.number)+1)
		place(s)
	}
	skipTo(int64(g.total) + 1)
	return slots
}

func (s *slot) piece() model.Piece {
	p := model.Piece{Label: fmt.Sprint(s.number), Seq: s.seq, Position: s.position, Size: s.size, Start: s.start, End: s.start + int64(s.chunk), Fault: s.fault}
	if s.last > s.number {
		p.Label = fmt.Sprintf("%d–%d", s.number, s.last)
	}
	return p
}

func (in Inspector) fragmentPicture(ctx context.Context, s *subject, from int) (model.Picture, error) {
	g, err := in.groupAround(ctx, s)
	if err != nil {
		return model.Picture{}, err
	}
	slots, current := g.slots(), 0
	p := model.Picture{
		Title: "One rows event, cut into " + format.Plural(g.total, "fragment"), Total: len(slots), Whole: "The original event cannot be put together",
		Explanation: "MariaDB cut one rows event at arbitrary bytes because it was larger than binlog_row_event_fragment_threshold. No fragment can be decoded alone.",
	}
	for i := range slots {
		if slots[i].seq == s.Seq {
			current = i
		}
		if slots[i].fault != "" && len(p.Faults) < maxFaults {
			p.Faults = append(p.Faults, i)
		}
	}
	first, end := window(len(slots), current, from)
	for i := first; i < end; i++ {
		piece := slots[i].piece()
		piece.Current = i == current
		if g.holder != model.NoEvent && piece.Fault == "" {
			piece.Gives = byteSpan(piece.Start, piece.End)
		}
		p.Pieces = append(p.Pieces, piece)
	}
	p.From = first
	if err := in.addChecksums(ctx, s, p.Pieces); err != nil || g.holder == model.NoEvent {
		p.Problem = cmp.Or(g.problem, "The group is incomplete, so its rows are lost.")
		return p, err
	}
	holder, err := in.load(ctx, g.holder)
	if err != nil {
		return p, err
	}
	size := slots[len(slots)-1].piece().End
	p.Whole = fmt.Sprintf("%s, %s, %s", holder.Format.TypeName(holder.Kind), format.Plural(size, "byte"), format.Plural(holder.RowCount, "row"))
	if size == int64(len(holder.Data)) { // else the joined event was compressed too, and its rows lie elsewhere
		p.Lanes = rowLanes(holder, p.Pieces)
	}
	return p, nil
}

// addChecksums gives each piece that is a sound event its checksum.
func (in Inspector) addChecksums(ctx context.Context, s *subject, pieces []model.Piece) error {
	bySeq, first, last := map[int64]*model.Piece{}, in.Log.Events, int64(0)
	for i := range pieces {
		if seq := pieces[i].Seq; seq != model.NoEvent {
			bySeq[seq], first, last = &pieces[i], min(first, seq), max(last, seq)
		}
	}
	return in.Log.Walk(ctx, first, last+1, func(e *decode.Event) error {
		switch piece := bySeq[e.Seq]; {
		case piece == nil || !hasChecksum(e):
		case in.hidesRows(s):
			piece.Checksum = "verified"
		default:
			piece.Checksum = checksum(&in.Log.Files[e.File.Index], e)
		}
		return nil
	})
}
