package compare

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"binlens/core/decode"
	"binlens/core/gtid"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/wire"
)

const (
	// MaxDifferences is how many differences are listed. The counts are exact.
	MaxDifferences = 500
	// maxGTIDText is how much of a set of GTIDs is written out.
	maxGTIDText = 4 << 10
)

// Compare reads both servers' logs and says how they differ.
func (p *Pair) Compare(ctx context.Context) (model.Comparison, error) {
	t := &tally{pair: p, gauge: index.GaugeOf(ctx), lastShared: [2]int64{-1, -1}}
	t.Method, t.Markers, t.Differences = p.method, len(p.anchors), []model.Difference{}
	for side := range t.Sides {
		t.Sides[side].ServerLogs, t.before[side] = p.log.Describe(p.servers[side]), p.executedBefore(side)
	}
	if p.method == "" {
		t.Verdict = p.whyUnpaired()
		return t.Comparison, nil
	}
	al := p.aligner(ctx, t)
	if p.method == model.ByGTID {
		al.byGTID()
	}
	for anchor := range p.anchors {
		al.byContent(anchor)
	}
	if err := al.finish(); err != nil {
		return t.Comparison, err
	}
	err := t.finish(ctx)
	t.addDoubts(al.overflow)
	return t.Comparison, err
}

// tally builds a Comparison from what an aligner finds.
type tally struct {
	model.Comparison
	pair       *Pair
	gauge      *index.Gauge
	reached    [2]int64 // events read of each side
	before     [2]gtid.Set
	lone       [2]gtid.Set
	runs       [2]model.Difference // the lone transactions since the last shared one
	lastShared [2]int64            // the last event of one
	lastOrigin uint32              // the server that wrote the last shared one
	local      [2]bool             // a side has since written one itself
	lastPair   [2]int64            // the last events of the pair that is last on A
}

func (t *tally) shared() int64 { return t.Same + t.Different + t.Unchecked }

func (t *tally) advance(side int, x *txn) {
	p := t.pair
	t.reached[side] = max(t.reached[side], x.last+1-p.from[side])
	t.gauge.Set(t.reached[0]+t.reached[1], p.to[0]-p.from[0]+p.to[1]-p.from[1])
}

func (t *tally) difference(kind model.DifferenceKind, side int, first *txn) model.Difference {
	d := model.Difference{Kind: kind, Count: 1, After: t.shared(), GTID: first.gtid.Label(), Time: first.time}
	d.Spots[side].Seq, d.Spots[1-side].Seq = first.seq, model.NoEvent
	return d
}

func (t *tally) list(d model.Difference) {
	// Pairs that cannot be checked must not crowd out those that differ.
	if room := MaxDifferences - len(t.Differences); room > 0 && (d.Kind != model.Unchecked || room > MaxDifferences/2) || d.Kind == model.Ahead {
		t.Differences = append(t.Differences, d)
	} else {
		t.Omitted++
	}
}

func (t *tally) both(a, b *txn, v verdict) {
	for side, x := range [2]*txn{a, b} {
		if run := &t.runs[side]; run.Count > 0 && run.Spots[side].Seq < x.seq {
			t.endRun(side, model.OnlyOne)
		}
		t.advance(side, x)
		t.lastOrigin, t.local[side] = x.origin, false
		t.lastShared[side] = max(t.lastShared[side], x.last)
	}
	if t.lastShared[0] == a.last {
		t.lastPair = [2]int64{a.last, b.last}
	}
	if v.kind == "" {
		t.Same++
		return
	}
	d := t.difference(v.kind, 0, a)
	d.Spots[1].Seq, d.Reason = b.seq, v.reason
	if t.list(d); v.kind == model.Differs {
		t.Different++
	} else {
		t.Unchecked++
	}
}

func (t *tally) only(side int, x *txn) {
	t.advance(side, x)
	// Relay logs do not say what came before them.
	other := t.pair.log.Servers[t.pair.servers[1-side]]
	if t.Method == model.ByGTID && (t.before[1-side].Contains(x.gtid) || other.Relay && t.shared() == 0) {
		t.Sides[side].Earlier++
		return
	}
	t.lone[side].Add(x.gtid)
	t.local[side] = t.local[side] || x.origin == t.pair.log.Servers[t.pair.servers[side]].ID && x.origin != t.lastOrigin
	if run := &t.runs[side]; run.Count > 0 && x.seq > t.lastShared[side] {
		run.Count++
		return
	}
	d := t.difference(model.OnlyOne, side, x)
	d.Reason = fmt.Sprintf("Written on server %d.", x.origin)
	if x.seq > t.lastShared[side] {
		t.runs[side] = d
		return
	}
	// It has waited in vain for its partner.
	t.Sides[side].Only++
	t.list(d)
}

func (t *tally) endRun(side int, kind model.DifferenceKind) {
	run := t.runs[side]
	if run.Kind = kind; kind == model.Ahead {
		t.Sides[side].Ahead += run.Count
	} else {
		t.Sides[side].Only += run.Count
	}
	if run.Count > 1 {
		run.Reason = "The first was w" + run.Reason[1:]
	}
	t.list(run)
	t.runs[side].Count = 0
}

func (t *tally) finish(ctx context.Context) (err error) {
	for side := range t.Sides {
		s := &t.Sides[side]
		if t.runs[side].Count > 0 {
			t.endRun(side, model.Ahead)
		}
		if t.Method == model.ByMarker {
			if s.Earlier, err = t.pair.txnsBefore(ctx, side); err != nil {
				return err
			}
		}
		if s.GTIDs = t.lone[side].String(); len(s.GTIDs) > maxGTIDText {
			s.GTIDs = string(wire.CutText([]byte(s.GTIDs), maxGTIDText)) + "…"
		}
		if t.shared() > 0 {
			if s.LastShared, err = t.pair.log.BoundaryAt(ctx, t.lastPair[side]); err != nil {
				return err
			}
		}
	}
	a, b := &t.Sides[0], &t.Sides[1]
	t.Diverged = t.Different+a.Only+b.Only > 0 || a.Ahead > 0 && b.Ahead > 0
	t.Verdict = t.verdict()
	slices.SortStableFunc(t.Differences, func(a, b model.Difference) int { return cmp.Compare(a.After, b.After) })
	var spots []*model.Spot
	for i := range t.Differences {
		spots = append(spots, &t.Differences[i].Spots[0], &t.Differences[i].Spots[1])
	}
	return t.pair.log.Locate(ctx, spots...)
}

func (t *tally) verdict() string {
	agree := "The servers agree on every transaction that both logged"
	if t.Method == model.ByMarker {
		agree += " since the first shared marker"
	}
	if t.Unchecked > 0 {
		agree = "No difference was found, but some transactions could not be compared"
	}
	switch {
	case t.Diverged:
		return "The servers differ."
	case t.Sides[0].Ahead > 0:
		return agree + ". A has more after those."
	case t.Sides[1].Ahead > 0:
		return agree + ". B has more after those."
	}
	return agree + "."
}

func (t *tally) addDoubts(overflow bool) {
	log := t.pair.log
	if log.Damaged() {
		t.Doubts = append(t.Doubts, "Parts of the logs are damaged or missing, so a transaction may only seem to be absent.")
	}
	for side, local := range t.local {
		if local && t.Sides[side].Ahead > 0 {
			t.Doubts = append(t.Doubts, model.SideName(side)+" has gone on with transactions of its own. Unless it was promoted, they are errant.")
		}
	}
	if overflow {
		t.Doubts = append(t.Doubts, fmt.Sprintf("The logs are out of step by more than %d transactions, so some that both have may be listed as only on one.", MaxLookahead))
	}
	partial := func(s index.Shape) bool {
		return s.Partial >= 0 && slices.Contains(t.pair.servers[:], log.Files[s.File].Server)
	}
	if slices.ContainsFunc(log.Tables, func(table index.Table) bool { return slices.ContainsFunc(table.Shapes, partial) }) {
		t.Doubts = append(t.Doubts, "Some row images are partial. Only the columns that both servers logged are compared.")
	}
}

// txnsBefore counts a side's transactions before the first shared marker.
func (p *Pair) txnsBefore(ctx context.Context, side int) (int64, error) {
	first := p.anchors[0][side]
	block := &p.log.Blocks[p.log.BlockOf(first)]
	count := block.FirstTxn - p.log.Blocks[p.log.BlockOf(p.from[side])].FirstTxn
	err := p.log.Walk(ctx, block.Start.Seq, first, func(e *decode.Event) error {
		if e.Begins {
			count++
		}
		return nil
	})
	return count, err
}
