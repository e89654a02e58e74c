package filter

import (
	"context"
	"errors"
	"fmt"
	"time"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/index"
)

// Bounds are mysqlbinlog's start and stop options. Unlike terms, they cut the
// history at one event each, whatever the timestamps after it are. A zero field is not set.
type Bounds struct {
	StartPosition int64 // in the first file
	StopPosition  int64 // in the last file
	Start, Stop   time.Time
}

// Bound returns the filter limited to the events from the first that is at or
// past the starts, up to but not including the first that is at or past a stop.
func (s Spec) Bound(ctx context.Context, log *index.Log, b Bounds) (_ Spec, err error) {
	if b == (Bounds{}) || len(log.Files) == 0 {
		return s, nil
	}
	r := Range{0, log.Events}
	if b.StartPosition > 0 {
		r.From, err = startAt(ctx, log, b.StartPosition)
	}
	if err == nil && b.StopPosition > 0 {
		r.To, err = firstAtPosition(ctx, log, &log.Files[len(log.Files)-1], b.StopPosition)
	}
	if err == nil && !b.Start.IsZero() {
		r.From, err = firstAtTime(ctx, log, r, b.Start.Unix())
	}
	if err == nil && !b.Stop.IsZero() {
		r.To, err = firstAtTime(ctx, log, r, b.Stop.Unix())
	}
	s.Bounded, s.Within = true, r
	return s, err
}

// startAt refuses a position that cannot have come from the first file, since
// going on from somewhere near it would replay the wrong transactions.
func startAt(ctx context.Context, log *index.Log, position int64) (int64, error) {
	f := &log.Files[0]
	if f.Log.Paged == nil && position > f.Log.Start && position != f.Log.Size {
		_, start, err := log.FindPosition(ctx, 0, position)
		switch {
		case errors.Is(err, index.ErrNotFound):
			return 0, fmt.Errorf("the start position %d is past the end of %s, which is the first log", position, f.Name)
		case err != nil:
			return 0, err
		case start < position:
			return 0, fmt.Errorf("the start position %d is inside the event at %d of %s, which is the first log", position, start, f.Name)
		}
	}
	return firstAtPosition(ctx, log, f, position)
}

func firstAtPosition(ctx context.Context, log *index.Log, f *index.File, position int64) (int64, error) {
	return first(ctx, log, Range{f.FirstSeq, f.EndSeq},
		func(b *index.Block) bool { return f.Log.Paged != nil || b.EndOffset > position },
		func(e *decode.Event) bool { return e.Position() >= position })
}

// firstAtTime passes over the events that open a file, which may be stamped
// later than the transactions that a replica goes on to write there.
func firstAtTime(ctx context.Context, log *index.Log, r Range, unix int64) (int64, error) {
	return first(ctx, log, r,
		func(b *index.Block) bool { return int64(b.MaxTime) >= unix },
		func(e *decode.Event) bool { return int64(e.Time) >= unix && e.Txn != nil })
}

// first returns the first event of a range that passes, or the end of the range.
func first(ctx context.Context, log *index.Log, r Range, mayHold func(*index.Block) bool, passes func(*decode.Event) bool) (found int64, err error) {
	found = r.To
	for _, n := range log.BlocksBetween(r.From, r.To) {
		if b := &log.Blocks[n]; err == nil && found == r.To && mayHold(b) {
			err = log.Walk(ctx, max(r.From, b.Start.Seq), min(r.To, b.EndSeq), func(e *decode.Event) error {
				if !passes(e) {
					return nil
				}
				found = e.Seq
				return index.ErrStop
			})
		}
	}
	return found, err
}

// inDatabase judges rows by their table and statements by their default
// database, as mysqlbinlog does. It is unknown for the events around them, which pass.
func (s *Spec) inDatabase(e *decode.Event) verdict {
	switch {
	case e.Table != nil:
		return is(e.Table.DB == s.Database)
	case e.IsQuery() && !e.Verb.ControlsTransaction() && len(e.Query.DB) > 0:
		return is(string(e.Query.DB) == s.Database)
	case e.IsQuery() && !e.Verb.ControlsTransaction():
		return no
	case e.Op != event.NoOp:
		return yes // unreadable rows must not go unnoticed
	}
	return unknown
}
