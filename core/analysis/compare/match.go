package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"binlens/core/decode"
	"binlens/core/gtid"
	"binlens/core/index"
	"binlens/core/model"
)

// Match finds on the other server the counterpart of a place on one side. The
// place is file:position, a position alone if the side has one file, or a GTID.
func (p *Pair) Match(ctx context.Context, side int, place string) (m model.Match, err error) {
	if p.method == "" {
		return m, errors.New(p.whyUnpaired())
	}
	if m.Spots[side], err = p.resolve(ctx, side, strings.TrimSpace(place)); err != nil {
		return m, err
	}
	seq, err := p.nextInTxn(ctx, side, m.Spots[side].Seq)
	if err != nil {
		return m, err
	}
	find := p.sharedByMarker
	if p.method == model.ByGTID {
		find = p.sharedByGTID
	}
	shared, err := find(ctx, side, seq)
	if err != nil {
		return m, err
	}
	if shared[side] == nil {
		return m, errors.New("this comes before anything that the open logs of both servers share")
	}
	if m.Spots[side].Seq == p.to[side] {
		m.Spots[side].Seq--
	}
	if seq > shared[side].last {
		err = p.matchAfter(ctx, &m, side, seq, shared)
	} else {
		err = p.matchWithin(ctx, &m, side, seq, shared)
	}
	return m, err
}

// resolve returns the event at a place. The end of a file gives the event after it.
func (p *Pair) resolve(ctx context.Context, side int, place string) (spot model.Spot, err error) {
	if g, err := gtid.Parse(place); err == nil {
		t, err := p.find(ctx, side, g)
		if t == nil {
			return spot, cmp.Or(err, fmt.Errorf("the logs of %s have no complete transaction %s", model.SideName(side), g))
		}
		spot.Seq = t.seq
		err = p.log.Locate(ctx, &spot)
		return spot, err
	}
	cut, files := strings.LastIndexAny(place, ": \t"), p.files(side)
	name := strings.TrimSpace(place[:max(cut, 0)])
	position, err := strconv.ParseInt(place[cut+1:], 10, 64)
	if err != nil || position < 0 || name == "" && len(files) > 1 {
		return spot, errors.New("give a file and a position, such as " + files[0].Name + ":4, or a GTID")
	}
	i := slices.IndexFunc(files, func(f index.File) bool { return name == "" || f.Name == name })
	if number := index.NumberOf(name); i < 0 && number >= 0 {
		i = slices.IndexFunc(files, func(f index.File) bool { return f.Number == number })
	}
	if i < 0 {
		return spot, fmt.Errorf("%s is not among the logs of %s", name, model.SideName(side))
	}
	f := &files[i]
	if spot = (model.Spot{File: f.Name, Position: position, Seq: f.EndSeq}); position == f.Log.Size {
		return spot, nil
	}
	var start int64
	if spot.Seq, start, err = p.log.FindPosition(ctx, f.Index, position); errors.Is(err, index.ErrNotFound) {
		return spot, fmt.Errorf("%s ends before position %d", f.Name, position)
	} else if err == nil && start != position {
		return spot, fmt.Errorf("no event of %s starts at %d; the nearest starts at %d", f.Name, position, start)
	}
	return spot, err
}

// nextInTxn returns the first event from seq on that is part of a transaction, or the side's end.
func (p *Pair) nextInTxn(ctx context.Context, side int, seq int64) (int64, error) {
	found := p.to[side]
	err := p.log.Walk(ctx, seq, found, func(e *decode.Event) error {
		if e.Txn == nil {
			return nil
		}
		found = e.Seq
		return index.ErrStop
	})
	return found, err
}

// lastInBlock returns the last complete transaction with events in a block that passes a test, or nil.
func (p *Pair) lastInBlock(ctx context.Context, block int, is func(t *decode.Txn) bool) (found *txn, err error) {
	part := p.log.Part(block)
	err = part.Transactions(ctx, &part.Spans[0], func(t *decode.Txn) {
		if t.Outcome != model.Unfinished && is(t) {
			found = &txn{seq: t.Seq, last: t.Last, gtid: t.GTID}
		}
	})
	return found, err
}

// find returns a side's complete transaction with a GTID, or nil.
func (p *Pair) find(ctx context.Context, side int, g gtid.GTID) (*txn, error) {
	for _, n := range p.log.BlocksBetween(p.from[side], p.to[side]) {
		if p.log.Blocks[n].GTIDs.Contains(g) {
			if t, err := p.lastInBlock(ctx, n, func(t *decode.Txn) bool { return t.GTID == g }); t != nil || err != nil {
				return t, err
			}
		}
	}
	return nil, nil
}

// sharedByGTID returns the last pair that starts at or before an event of one side.
func (p *Pair) sharedByGTID(ctx context.Context, side int, seq int64) (shared [2]*txn, err error) {
	theirs := p.gtids[1-side]
	for _, n := range slices.Backward(p.log.BlocksBetween(p.from[side], min(seq+1, p.to[side]))) {
		// The other server may have only the start of a transaction.
		for p.log.Blocks[n].GTIDs.Intersects(theirs) {
			mine, err := p.lastInBlock(ctx, n, func(t *decode.Txn) bool { return t.Seq <= seq && theirs.Contains(t.GTID) })
			if err != nil {
				return shared, err
			} else if mine == nil {
				break
			}
			if shared[1-side], err = p.find(ctx, 1-side, mine.gtid); shared[1-side] != nil || err != nil {
				shared[side] = mine
				return shared, err
			}
			seq = mine.seq - 1
		}
	}
	return shared, nil
}

// latest keeps the last pair that starts at or before an event of one side.
type latest struct {
	side   int
	seq    int64
	shared [2]*txn
}

func (l *latest) only(int, *txn) {}

func (l *latest) both(a, b *txn, _ verdict) {
	if [2]*txn{a, b}[l.side].seq <= l.seq {
		l.shared = [2]*txn{new(*a), new(*b)}
	}
}

// sharedByMarker is sharedByGTID from the marker before the event.
func (p *Pair) sharedByMarker(ctx context.Context, side int, seq int64) ([2]*txn, error) {
	after, _ := slices.BinarySearchFunc(p.anchors, seq+1, func(anchor [2]int64, next int64) int { return cmp.Compare(anchor[side], next) })
	l := &latest{side: side, seq: seq}
	al := p.aligner(ctx, l)
	if after > 0 {
		al.byContent(after - 1)
	}
	return l.shared, al.finish()
}

// matchAfter gives the end of the other server's half of the last shared transaction.
func (p *Pair) matchAfter(ctx context.Context, m *model.Match, side int, seq int64, shared [2]*txn) error {
	following, err := p.nextInTxn(ctx, side, shared[side].last+1)
	if err != nil {
		return err
	}
	end, err := p.log.BoundaryAt(ctx, shared[1-side].last)
	m.Spots[1-side] = model.Spot{File: end.EndFile, Position: end.End, Seq: shared[1-side].last}
	m.Exact, m.Note = true, "Both positions follow the same transaction."
	if following < seq {
		m.Exact, m.Note = false, model.SideName(1-side)+" lacks what comes just before this. Its position is the end of the last transaction that both have."
	} else if seq < p.to[side] {
		m.Note += " " + model.SideName(1-side) + " lacks the one that comes next."
	}
	return err
}

// matchWithin gives the event that holds the same step of a shared transaction.
func (p *Pair) matchWithin(ctx context.Context, m *model.Match, side int, seq int64, shared [2]*txn) error {
	al, there := p.aligner(ctx, nil), &m.Spots[1-side]
	m.Exact, m.Note, there.Seq = true, "Both positions start the same transaction.", shared[1-side].seq
	if seq > shared[side].seq {
		mine, theirs := &al.steppers[side], &al.steppers[1-side]
		mine.start(shared[side].seq, shared[side].last)
		theirs.start(shared[1-side].seq, shared[1-side].last)
		for theirs.next(); mine.next() && mine.event.Seq < seq; {
			theirs.next()
		}
		if there.Seq = shared[1-side].last; theirs.event != nil && mine.event != nil {
			there.Seq = theirs.event.Seq
		}
		m.Note = "This is inside a transaction, where replication cannot start. The other position is the event with the same next change."
	}
	if al.stepThrough(shared[0], shared[1]).kind == model.Differs {
		m.Note += " Its content differs between the servers."
	}
	return cmp.Or(al.finish(), p.log.Locate(ctx, there))
}
