package index

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"binlens/core/decode"
	"binlens/core/stream"
)

// ErrStop is what a visitor returns to end a walk early without an error.
var ErrStop = errors.New("stop the walk")

// blocksAtOnce is how far a walk plans its reads.
const blocksAtOnce = 16

// Visitor is given each event of a walk. The event is valid only during the call.
type Visitor func(e *decode.Event) error

// Span is what a worker needs to decode one block.
type Span struct {
	Block  int // index into Log.Blocks
	Start  decode.Mark
	EndSeq int64
	Plan   stream.Plan
	// Open is the transaction that is open at the end of the block, with its final totals.
	Open *decode.Txn
}

// Part is some blocks of a history, ready to be decoded in any worker.
type Part struct {
	Spans   []Span
	Catalog *decode.Catalog
}

// Part returns the given blocks for decoding here.
func (l *Log) Part(blocks ...int) *Part { return &Part{Spans: l.spans(blocks), Catalog: l.Catalog} }

func (l *Log) spans(blocks []int) []Span {
	spans := make([]Span, len(blocks))
	for i, n := range slices.Backward(blocks) {
		b := &l.Blocks[n]
		// Indexing has verified every checksum.
		spans[i] = Span{Block: n, Start: b.Start, EndSeq: b.EndSeq, Plan: stream.Plan{Until: b.EndOffset, Trusted: !b.Damaged}, Open: l.openAtEnd(b)}
		if next := i + 1; next < len(blocks) && blocks[next] == n+1 && spans[next].Start.File == b.Start.File {
			spans[i].Plan.Until = spans[next].Plan.Until
		}
	}
	return spans
}

func (l *Log) openAtEnd(b *Block) *decode.Txn {
	if b.OpenTxn < 0 {
		return nil
	}
	i, found := slices.BinarySearchFunc(l.crossing, b.OpenTxn, func(t decode.Txn, seq int64) int { return cmp.Compare(t.Seq, seq) })
	if !found {
		return nil
	}
	return &l.crossing[i]
}

// Walk visits the events of every block of the part.
func (p *Part) Walk(ctx context.Context, visit Visitor) error {
	for i := range p.Spans {
		if err := p.walk(ctx, &p.Spans[i], visit); err != nil {
			return unlessStop(err)
		}
	}
	return nil
}

// WalkSpan visits the events of one block.
func (p *Part) WalkSpan(ctx context.Context, s *Span, visit Visitor) error {
	return unlessStop(p.walk(ctx, s, visit))
}

func unlessStop(err error) error {
	if errors.Is(err, ErrStop) {
		return nil
	}
	return err
}

func (p *Part) walk(ctx context.Context, s *Span, visit Visitor) error {
	d, err := p.Catalog.Decoder(ctx, s.Start, s.Plan)
	if err != nil {
		return err
	}
	defer d.Close()
	for e := &d.Event; e.Seq+1 < s.EndSeq; {
		if !d.Next() {
			return endedEarly(d)
		}
		if err := visit(e); err != nil {
			return err
		}
	}
	return nil
}

func endedEarly(d *decode.Decoder) error {
	return cmp.Or(d.Err(), fmt.Errorf("%s: %w", d.Event.File.Name, stream.ErrChanged))
}

// Transactions visits, in order and with its final totals, each transaction
// that has events in a block. The first may have begun before s.Start.Seq.
func (p *Part) Transactions(ctx context.Context, s *Span, visit func(t *decode.Txn)) error {
	err := p.WalkSpan(ctx, s, func(e *decode.Event) error {
		if e.Abandoned != nil {
			visit(e.Abandoned)
		}
		if e.Ending != decode.NoEnding {
			visit(e.Txn)
		}
		return nil
	})
	if err == nil && s.Open != nil {
		visit(s.Open)
	}
	return err
}

// Walk visits the events from one Seq up to but not including another, on the caller's goroutine.
func (l *Log) Walk(ctx context.Context, from, to int64, visit Visitor) error {
	from, to = max(from, 0), min(to, l.Events)
	if from >= to {
		return nil
	}
	for blocks := range slices.Chunk(l.BlocksBetween(from, to), blocksAtOnce) {
		part := l.Part(blocks...)
		for i := range part.Spans {
			s := &part.Spans[i]
			s.EndSeq = min(s.EndSeq, to)
			err := part.walk(ctx, s, func(e *decode.Event) error {
				if e.Seq < from {
					return nil
				}
				return visit(e)
			})
			if err != nil {
				return unlessStop(err)
			}
		}
	}
	return nil
}

// BlocksBetween lists the blocks that hold the events from one Seq up to but not including another.
func (l *Log) BlocksBetween(from, to int64) []int {
	var blocks []int
	for i := l.BlockOf(from); i < len(l.Blocks) && l.Blocks[i].Start.Seq < to; i++ {
		blocks = append(blocks, i)
	}
	return blocks
}

// BlocksWhere lists the blocks whose summaries pass a test.
func (l *Log) BlocksWhere(keep func(b *Block) bool) []int {
	var blocks []int
	for i := range l.Blocks {
		if keep(&l.Blocks[i]) {
			blocks = append(blocks, i)
		}
	}
	return blocks
}
