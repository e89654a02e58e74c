package index

import (
	"context"
	"errors"
	"slices"

	"binlens/core/decode"
	"binlens/core/gtid"
)

// ErrNotFound says that the history has no such event.
var ErrNotFound = errors.New("no such event in the open logs")

// Visit gives one event to a visitor.
func (l *Log) Visit(ctx context.Context, seq int64, visit Visitor) error {
	if seq < 0 || seq >= l.Events {
		return ErrNotFound
	}
	return l.Walk(ctx, seq, seq+1, visit)
}

// first returns the first event in the blocks that matches.
func (l *Log) first(ctx context.Context, blocks []int, match func(e *decode.Event) bool) (int64, error) {
	for _, n := range blocks {
		found := int64(-1)
		err := l.Part(n).Walk(ctx, func(e *decode.Event) error {
			if !match(e) {
				return nil
			}
			found = e.Seq
			return ErrStop
		})
		if err != nil || found >= 0 {
			return found, err
		}
	}
	return -1, ErrNotFound
}

// FindPosition returns the event that covers a position of a file, and where that event starts.
func (l *Log) FindPosition(ctx context.Context, file int, position int64) (seq, start int64, err error) {
	f := &l.Files[file]
	offset := position
	if f.Log.Paged != nil {
		offset = f.Log.Paged.OffsetOf(position)
	}
	i := slices.IndexFunc(l.Blocks[f.FirstBlock:f.EndBlock], func(b Block) bool { return b.EndOffset > offset })
	if i < 0 {
		return -1, 0, ErrNotFound
	}
	seq, err = l.first(ctx, []int{f.FirstBlock + i}, func(e *decode.Event) bool {
		start = e.Position()
		return e.Offset+e.Length > offset
	})
	return seq, start, err
}

// FindTime returns the first event of a transaction that is stamped at or after a time.
func (l *Log) FindTime(ctx context.Context, unix uint32) (int64, error) {
	blocks := l.BlocksWhere(func(b *Block) bool { return b.MaxTime >= unix })
	return l.first(ctx, blocks, func(e *decode.Event) bool { return e.Txn != nil && e.Time >= unix })
}

// FindGTID returns the first event of the first transaction whose GTID is in a set.
func (l *Log) FindGTID(ctx context.Context, set gtid.Set) (int64, error) {
	blocks := l.BlocksWhere(func(b *Block) bool { return b.GTIDs.Intersects(set) })
	return l.first(ctx, blocks, func(e *decode.Event) bool { return e.Begins && set.Contains(e.Txn.GTID) })
}

// ExactGTIDs returns the GTIDs in the blocks that hold the events from one Seq up to another. It reads those that are Blurred.
func (l *Log) ExactGTIDs(ctx context.Context, from, to int64) (all gtid.Set, err error) {
	var blurred []int
	for _, n := range l.BlocksBetween(from, to) {
		if b := &l.Blocks[n]; b.Blurred {
			blurred = append(blurred, n)
		} else {
			all.AddSet(b.GTIDs)
		}
	}
	var read gtid.Set
	err = l.Part(blurred...).Walk(ctx, func(e *decode.Event) error {
		if e.Begins {
			read.Add(e.Txn.GTID)
		}
		return nil
	})
	all.AddSet(read)
	return all, err
}

// TxnAt returns, with its final totals, the transaction that an event is part of.
func (l *Log) TxnAt(ctx context.Context, seq int64) (decode.Txn, error) {
	var txn decode.Txn
	if seq < 0 || seq >= l.Events {
		return txn, ErrNotFound
	}
	missing := ErrNotFound
	part := l.Part(l.BlockOf(seq))
	err := part.Transactions(ctx, &part.Spans[0], func(t *decode.Txn) {
		if t.Seq <= seq && seq <= t.Last {
			txn, missing = *t, nil
		}
	})
	if err != nil {
		return txn, err
	}
	return txn, missing
}
