package compare

import (
	"cmp"
	"context"
	"hash/maphash"
	"maps"
	"slices"

	"binlens/core/gtid"
	"binlens/core/model"
)

// MaxLookahead is how many transactions are kept of each server while a
// partner is sought: for one committed out of order, or after a difference.
const MaxLookahead = 1 << 15

// verdict is how two paired transactions compare. The zero value says that they agree.
type verdict struct {
	kind   model.DifferenceKind
	reason string
	step   int64 // how many steps agree before the first that does not
}

// observer is told of every transaction, in the order of each server's logs
// unless they were committed in different orders.
type observer interface {
	both(a, b *txn, v verdict)
	only(side int, t *txn)
}

// aligner pairs the transactions of two servers in one pass.
type aligner struct {
	pair     *Pair
	to       observer
	sides    [2]digester
	steppers [2]stepper
	judged   [2]int64 // the last pair to be read step by step
	verdict  verdict  // and its result
	overflow bool     // a partner may have been further away than MaxLookahead
}

func (p *Pair) aligner(ctx context.Context, to observer) *aligner {
	al, seed := &aligner{pair: p, to: to, judged: [2]int64{-1, -1}}, maphash.MakeSeed()
	for side := range al.sides {
		al.sides[side].reader, al.steppers[side].reader = p.log.Reader(ctx), p.log.Reader(ctx)
		al.sides[side].hash.SetSeed(seed)
	}
	return al
}

// finish closes the readers, and returns what stopped one early.
func (al *aligner) finish() (err error) {
	for side := range al.sides {
		al.sides[side].reader.Close()
		al.steppers[side].reader.Close()
		err = cmp.Or(err, al.sides[side].reader.Err(), al.steppers[side].reader.Err())
	}
	return err
}

func (al *aligner) judge(a, b *txn) verdict {
	switch {
	case a.damaged || b.damaged:
		return verdict{kind: model.Unchecked, reason: "Part of it is damaged or missing."}
	case a.digest == b.digest:
		return verdict{}
	case al.judged != [2]int64{a.seq, b.seq}:
		al.judged, al.verdict = [2]int64{a.seq, b.seq}, al.stepThrough(a, b)
	}
	return al.verdict
}

// stepThrough leaves the steppers at the first difference.
func (al *aligner) stepThrough(a, b *txn) verdict {
	x, y := &al.steppers[0], &al.steppers[1]
	x.start(a.seq, a.last)
	y.start(b.seq, b.last)
	for step := int64(0); ; step++ {
		more := x.next()
		y.next()
		switch reason := whyDifferent(x, y); {
		case x.asStatement() && y.kind == rowStep || y.asStatement() && x.kind == rowStep:
			return verdict{model.Unchecked, "One server logged rows, and the other the statement.", step}
		case reason != "":
			return verdict{model.Differs, reason, step}
		case !more && a.ending != b.ending:
			return verdict{model.Differs, "The changes are the same, but they do not end in the same way: commit, rollback or XA PREPARE.", step}
		case !more:
			return verdict{}
		}
	}
}

func (al *aligner) takeBoth() {
	a, b := al.sides[0].take(), al.sides[1].take()
	al.to.both(a, b, al.judge(a, b))
}

// byGTID pairs equal GTIDs. One that comes early on one server waits for the other.
func (al *aligner) byGTID() {
	waiting := [2]map[gtid.GTID]txn{{}, {}}
	for side := range al.sides {
		al.sides[side].moveTo(al.pair.from[side], al.pair.to[side])
	}
	for {
		a, b := al.sides[0].peek(0), al.sides[1].peek(0)
		switch {
		case a == nil && b == nil:
			for side, left := range waiting {
				for _, t := range slices.SortedFunc(maps.Values(left), func(a, b txn) int { return cmp.Compare(a.seq, b.seq) }) {
					al.to.only(side, &t)
				}
			}
			return
		case a != nil && b != nil && a.gtid == b.gtid && a.gtid.Kind > gtid.Anonymous:
			al.takeBoth()
		case al.settle(0, a, b, waiting[1]) || al.settle(1, b, a, waiting[0]):
		default:
			al.wait(0, waiting[0])
			al.wait(1, waiting[1])
		}
	}
}

// settle takes a side's next transaction if its partner is waiting, or cannot come.
func (al *aligner) settle(side int, t, otherNext *txn, waiting map[gtid.GTID]txn) bool {
	if t == nil {
		return false
	}
	if partner, found := waiting[t.gtid]; found {
		delete(waiting, t.gtid)
		var both [2]*txn
		both[side], both[1-side] = al.sides[side].take(), new(partner)
		al.to.both(both[0], both[1], al.judge(both[0], both[1]))
		return true
	}
	if otherNext != nil && al.pair.gtids[1-side].Contains(t.gtid) {
		return false
	}
	al.to.only(side, al.sides[side].take())
	return true
}

func (al *aligner) wait(side int, waiting map[gtid.GTID]txn) {
	t := al.sides[side].take()
	if _, again := waiting[t.gtid]; again || len(waiting) == MaxLookahead {
		al.overflow = al.overflow || !again
		al.to.only(side, t)
		return
	}
	waiting[t.gtid] = *t
}

// byContent pairs what follows one anchor, up to the next.
func (al *aligner) byContent(anchor int) {
	end := al.pair.to
	if anchor+1 < len(al.pair.anchors) {
		end = al.pair.anchors[anchor+1]
	}
	for side := range al.sides {
		al.sides[side].moveTo(al.pair.anchors[anchor][side], end[side])
	}
	for {
		a, b := al.sides[0].peek(0), al.sides[1].peek(0)
		switch {
		case a == nil && b == nil:
			return
		case a == nil:
			al.to.only(1, al.sides[1].take())
		case b == nil:
			al.to.only(0, al.sides[0].take())
		case al.judge(a, b).kind == "":
			al.takeBoth()
		default:
			al.pairUnequal(al.untilEqual())
		}
	}
}

// untilEqual returns how many transactions each side has before the nearest two that are equal.
func (al *aligner) untilEqual() (counts [2]int) {
	seen := [2]map[uint64]int{{}, {}}
	for n := 0; n < MaxLookahead; n++ {
		for side := range seen {
			t := al.sides[side].peek(n)
			if t == nil {
				continue
			}
			if at, found := seen[1-side][t.digest]; found && n > 0 {
				counts[side], counts[1-side] = n, at
				return counts
			}
			if _, found := seen[side][t.digest]; !found {
				seen[side][t.digest] = n
			}
			counts[side]++
		}
		if max(counts[0], counts[1]) <= n {
			return counts
		}
	}
	al.overflow = al.overflow || min(counts[0], counts[1]) == MaxLookahead
	return counts
}

// pairUnequal takes so many transactions of each side. Two are versions of one
// if they come from the same server and have the same place, or time and size.
func (al *aligner) pairUnequal(counts [2]int) {
	for counts[0]+counts[1] > 0 {
		a, b := al.sides[0].peek(0), al.sides[1].peek(0)
		if counts[0] > 0 && counts[1] > 0 && a.origin == b.origin && (counts[0] == counts[1] || a.time == b.time && a.changes == b.changes) {
			al.takeBoth()
			counts[0], counts[1] = counts[0]-1, counts[1]-1
			continue
		}
		side := 0
		if counts[1] > counts[0] {
			side = 1
		}
		al.to.only(side, al.sides[side].take())
		counts[side]--
	}
}
