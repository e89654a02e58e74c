// Package recovery works out what a server would do if it were started on the
// open logs after a crash.
//
// A server recovers when its newest binary log still has the in-use flag. It
// collects the XIDs in that file, and MariaDB also those back to the file that
// its last Binlog_checkpoint names. The storage engines then commit each prepared
// transaction whose XID was found, and roll back the others. MySQL also cuts an
// incomplete transaction off the file.
package recovery

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/index"
	"binlens/core/model"
)

// MaxListed is how many XIDs, and how many XA transactions, are listed. The counts are exact.
const MaxListed = 200

// Of returns the recovery of each server in the history.
func Of(ctx context.Context, log *index.Log) ([]model.Recovery, error) {
	if !log.Complete {
		return nil, errors.New("recovery depends on the end of the logs, which has not been read")
	}
	all := make([]model.Recovery, len(log.Servers))
	for i, s := range log.Servers {
		described := log.Describe(i)
		all[i] = model.Recovery{Server: described.Name, Version: described.Version, XIDs: []model.XID{}, Prepared: []model.XID{}}
		r := recoverer{Recovery: &all[i], ctx: ctx, log: log, files: log.Files[s.First:s.End], last: &log.Files[s.End-1]}
		if err := r.run(); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// recoverer works on one server's files.
type recoverer struct {
	*model.Recovery
	ctx   context.Context
	log   *index.Log
	files []index.File
	last  *index.File
	end   int64 // the first event of the last file that the server does not read
}

func (r *recoverer) mariaDB() bool { return r.last.Format != nil && r.last.Format.MariaDB }

func (r *recoverer) doubt(format string, args ...any) {
	r.Doubts = append(r.Doubts, fmt.Sprintf(format, args...))
}

func (r *recoverer) run() (err error) {
	r.Runs, r.end = r.last.InUse && !r.last.Relay && r.last.Log.Paged == nil, r.last.EndSeq
	if r.Runs {
		if r.end, err = r.readableEnd(r.last); err != nil {
			return err
		}
	}
	for _, step := range []func() error{r.listFiles, r.findLast, r.findTail} {
		if err := step(); err != nil {
			return err
		}
	}
	r.listPrepared()
	r.Verdict = r.verdict()
	return nil
}

func (r *recoverer) verdict() string {
	f := r.last
	switch {
	case f.Relay:
		return "Crash recovery does not read relay logs. A replica fetches an incomplete transaction again."
	case f.Log.Paged != nil:
		return "InnoDB recovers .ibb logs from its redo log, along with the tables. It needs no XIDs from them."
	case f.Log.Headless:
		return "The start of " + f.Name + " is missing, and with it the flag that says whether it was closed."
	case r.Runs:
		return f.Name + " was not closed. Unless the server is still writing it, a restart runs crash recovery."
	case f.LastType == event.Rotate:
		return f.Name + " was closed, and the server went on in " + f.Next + ". Recovery depends on the newest log: add it."
	case f.LastType == event.Stop:
		return "The server shut down cleanly at the end of " + f.Name + ". A restart from there needs no recovery."
	}
	return f.Name + " is marked as closed but has no closing event: it was recovered already, or the copy is cut short."
}

// readableEnd returns the first event of a file that a server could not frame, or the file's end.
func (r *recoverer) readableEnd(f *index.File) (int64, error) {
	end, doubted := f.EndSeq, false
	for n := f.FirstBlock; n < f.EndBlock && end == f.EndSeq; n++ {
		if !r.log.Blocks[n].Damaged {
			continue
		}
		err := r.log.Part(n).Walk(r.ctx, func(e *decode.Event) error {
			if e.Gap && !e.Cut && !doubted {
				doubted = true
				r.doubt("%s is damaged at %d. The server may read on, stop reading there or refuse to start, so the figures are uncertain.", f.Name, e.Position())
			}
			if e.Gap && !e.OneEvent || e.Cut {
				end = e.Seq
				return index.ErrStop
			}
			return nil
		})
		if err != nil {
			return 0, err
		}
	}
	return end, nil
}

// lastWhere returns the last event in a range that passes a test, or NoEvent.
// It reads only the blocks that may hold one.
func (r *recoverer) lastWhere(from, to int64, may func(*index.Block) bool, is func(*decode.Event) bool) (int64, error) {
	found := int64(model.NoEvent)
	for _, n := range slices.Backward(r.log.BlocksBetween(from, to)) {
		b := &r.log.Blocks[n]
		if !may(b) {
			continue
		}
		err := r.log.Walk(r.ctx, b.Start.Seq, min(b.EndSeq, to), func(e *decode.Event) error {
			if is(e) {
				found = e.Seq
			}
			return nil
		})
		if err != nil || found != model.NoEvent {
			return found, err
		}
	}
	return found, nil
}

// endings returns how many transactions end, or are given up, in a block.
func endings(b *index.Block) int {
	n := b.Txns
	if b.Start.Open != nil && b.Start.Open.Txn != nil {
		n++
	}
	if b.OpenTxn >= 0 {
		n--
	}
	return n
}

func (r *recoverer) findLast() error {
	seq, err := r.lastWhere(r.files[0].FirstSeq, r.end, func(b *index.Block) bool { return endings(b) > 0 },
		func(e *decode.Event) bool { return e.Ending != decode.NoEnding && !e.Txn.Damaged })
	if err == nil && seq != model.NoEvent {
		r.Last, err = r.log.BoundaryAt(r.ctx, seq)
	}
	return err
}

func (r *recoverer) findTail() error {
	f := r.last
	if f.Log.Paged != nil {
		return nil
	}
	tail := model.Tail{Spot: model.Spot{File: f.Name, Position: f.Log.Start, Seq: f.FirstSeq}, Truncated: r.Runs && !r.mariaDB()}
	_, err := r.lastWhere(f.FirstSeq, r.end, func(b *index.Block) bool { return endings(b) > 0 || b.Txns > 0 || b.OpenTxn < 0 },
		func(e *decode.Event) bool {
			whole := e.Ending != decode.NoEnding || e.Txn == nil && !e.Gap
			if whole {
				tail.Position, tail.Seq = r.log.EndOf(e), min(e.Seq+1, f.EndSeq-1)
			}
			return whole
		})
	if tail.Bytes = f.Log.Size - tail.Position; tail.Bytes > 0 {
		r.Tail = &tail
	}
	return err
}

func (r *recoverer) listPrepared() {
	add := func(x model.XID) {
		if r.PreparedCount++; len(r.Prepared) < MaxListed {
			r.Prepared = append(r.Prepared, x)
		}
	}
	for _, t := range r.log.PreparedXA {
		if f := &r.log.Files[t.File]; f.Server == r.last.Server {
			add(model.XID{Spot: model.Spot{File: f.Name, Position: f.Position(t.Offset), Seq: t.Seq}, XID: t.XID, GTID: t.GTID.Label(), Time: t.End})
		}
	}
	for i := range r.files {
		if f := &r.files[i]; f.Log.Paged != nil {
			for _, xa := range f.Log.Paged.Prepared {
				add(model.XID{Spot: model.Spot{File: f.Name, Position: xa.Position, Seq: model.NoEvent}, XID: xa.XID})
			}
		}
	}
	if r.PreparedCount > 0 && slices.ContainsFunc(r.files, func(f index.File) bool { return f.FollowsGap }) {
		r.doubt("Some logs are missing, and an XA transaction may have been decided in them.")
	}
}
