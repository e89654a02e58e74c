package index

import (
	"context"

	"binlens/core/decode"
	"binlens/core/model"
	"binlens/core/pool"
	"binlens/core/schema"
	"binlens/core/stream"
)

const (
	// A block ends at the first transaction boundary after blockBytes of decoded
	// events, or inside a transaction after twice that.
	blockBytes = 384 << 10
	// A scan leaves a transaction that goes on this far past its range to the next.
	overshootBytes = 1 << 20
)

// scanRange asks for the blocks from a mark up to the first transaction boundary at or after Until.
type scanRange struct {
	From  decode.Mark
	Carry carry
	// Guess means that From is only an offset, after which a transaction's start is to be guessed.
	Guess bool
	Until int64
	// Rankings starts those of the range. With floors, fewer transactions have to travel back.
	Rankings TxnRankings
}

// carry is what a scan remembers of the open transaction, beyond what the decoder does.
type carry struct {
	Savepoints []savepoint
	Changes    []Change // of the open statement
}

// endStatement ranks the mass changes of the open statement, and forgets it.
func (c *carry) endStatement(ranking *Ranking[Change]) {
	for i := range c.Changes {
		if change := &c.Changes[i]; change.Rows >= MassChangeRows {
			ranking.Add(change, change.Rows)
		}
	}
	c.Changes = c.Changes[:0]
}

// scanned is the result of a range. Its Seqs count from that of the range's mark.
type scanned struct {
	Start  int64 // the offset where it began; -1 if nothing could be guessed
	End    decode.Mark
	Carry  carry
	Blocks []Block // whose TableCount.Table is an index into Maps

	Maps        []mapUse
	Ticks       []Tick
	Rankings    TxnRankings
	MassChanges Ranking[Change]
	Crossing    []decode.Txn
	Endings     []ending
	Undone      []decode.Fate
	Statements  []schema.Statement
	Problems    []model.Problem
	Omitted     int
	LastType    uint8
}

func scanTask() pool.Task[decode.Catalog, []scanRange, []*scanned] {
	return pool.Task[decode.Catalog, []scanRange, []*scanned]{Name: "scan", Run: scanAll}
}

// scanAll scans one range, or several that are each a whole file.
func scanAll(ctx context.Context, catalog *decode.Catalog, ranges []scanRange) ([]*scanned, error) {
	var files []int
	for _, r := range ranges {
		files = append(files, r.From.File)
	}
	defer catalog.Preload(files)()
	var results []*scanned
	for _, r := range ranges {
		result, err := scan(ctx, catalog, r)
		if err != nil && len(results) > 0 && ctx.Err() == nil {
			// The files before it count. The error comes again when this one is scanned for certain.
			result, err = &scanned{Start: -1}, nil
		}
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}

// ScanTask is the indexing work, for a pool.Server to offer.
func ScanTask() pool.Servable[decode.Catalog] { return scanTask() }

func scan(ctx context.Context, catalog *decode.Catalog, r scanRange) (*scanned, error) {
	d, err := catalog.Decoder(ctx, r.From, stream.Plan{Until: r.Until, Overrun: min((r.Until-r.From.Point.Offset)/8, overshootBytes)})
	if err != nil {
		return nil, err
	}
	defer d.Close()
	in := d.Stream()
	// Inside a huge transaction, a search of the whole range would read the file twice.
	reach := max((r.Until-in.Offset())/4, overshootBytes)
	if r.Guess && !in.Guess(min(in.Offset()+reach, r.Until)) {
		return &scanned{Start: -1}, d.Err()
	}
	s := newScanner(d, r.Carry)
	s.Start, s.Rankings = in.Offset(), r.Rankings
	for stop := false; !stop && d.Next(); {
		s.add(&d.Event)
		if s.size < blockBytes && in.Offset() < r.Until {
			continue
		}
		idle := d.Idle()
		if idle || s.size >= 2*blockBytes && !in.Joining() {
			s.endBlock()
			stop = idle && in.Offset() >= r.Until || in.Offset() >= r.Until+overshootBytes && !in.Unpacking()
		}
	}
	s.finish()
	return s.scanned, d.Err()
}

// shift renumbers the result of a scan that counted its events from 0.
func (s *scanned) shift(by int64) {
	s.End.Shift(by)
	for i := range s.Carry.Changes {
		s.Carry.Changes[i].shift(by)
	}
	for i := range s.Carry.Savepoints {
		s.Carry.Savepoints[i].Seq += by
	}
	for i := range s.Blocks {
		b := &s.Blocks[i]
		b.Start.Shift(by)
		b.EndSeq += by
		if b.OpenTxn >= 0 {
			b.OpenTxn += by
		}
	}
	for i := range s.Maps {
		shape := &s.Maps[i].Shape
		shape.First += by
		shape.Last += by
		if shape.Partial >= 0 {
			shape.Partial += by
		}
	}
	for _, txns := range [][]decode.Txn{s.Crossing, s.Rankings.Bytes.Items, s.Rankings.Rows.Items, s.Rankings.Duration.Items} {
		for i := range txns {
			txns[i].Shift(by)
		}
	}
	for i := range s.MassChanges.Items {
		s.MassChanges.Items[i].shift(by)
	}
	for i := range s.Endings {
		e := &s.Endings[i]
		if e.From, e.To = e.From+by, e.To+by; e.Prepared != nil {
			e.Prepared.Shift(by)
		}
	}
	for i := range s.Undone {
		s.Undone[i].From += by
		s.Undone[i].To += by
	}
	for i := range s.Statements {
		s.Statements[i].Seq += by
	}
	for i := range s.Problems {
		s.Problems[i].Seq += by
	}
}

func (c *Change) shift(by int64) {
	c.Seq += by
	c.Last += by
	c.Txn += by
}
