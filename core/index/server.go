package index

import (
	"context"
	"fmt"

	"binlens/core/decode"
	"binlens/core/model"
)

// SeqRange returns a server's first event, and the one after its last.
func (l *Log) SeqRange(server int) (from, to int64) {
	s := l.Servers[server]
	return l.Files[s.First].FirstSeq, l.Files[s.End-1].EndSeq
}

// Describe says whose logs a server's are.
func (l *Log) Describe(server int) model.ServerLogs {
	s := l.Servers[server]
	first, last := &l.Files[s.First], &l.Files[s.End-1]
	d := model.ServerLogs{Name: fmt.Sprintf("Binary logs of server %d", s.ID), Files: first.Name}
	if s.Relay {
		d.Name = fmt.Sprintf("Relay logs of server %d", s.ID)
	}
	if first != last {
		d.Files += " to " + last.Name
	}
	if last.Format != nil {
		d.Version = last.Format.ServerVersion
	}
	for n := first.FirstBlock; n < last.EndBlock; n++ {
		d.Transactions += int64(l.Blocks[n].Txns)
	}
	return d
}

// EndOf returns the position after an event. That of an inner event is the end
// of its payload, and that of an .ibb event the start of its commit record.
func (l *Log) EndOf(e *decode.Event) int64 {
	switch {
	case l.Files[e.File.Index].Log.Paged != nil:
		return e.Position()
	case e.Inner:
		return e.PayloadEnd
	}
	return e.Offset + e.Length
}

// BoundaryAt describes the transaction that an event ends.
func (l *Log) BoundaryAt(ctx context.Context, last int64) (*model.Boundary, error) {
	b := &model.Boundary{}
	err := l.Visit(ctx, last, func(e *decode.Event) error {
		t, f := e.Txn, &l.Files[e.Txn.File]
		*b = model.Boundary{
			Spot: model.Spot{File: f.Name, Position: f.Position(t.Offset), Seq: t.Seq},
			GTID: t.GTID.Label(), Time: t.End, EndFile: e.File.Name, End: l.EndOf(e),
		}
		if _, known := e.SourcePosition(); known {
			b.Source = fmt.Sprintf("%s:%d", e.SourceFile, e.EndPos)
		}
		return nil
	})
	return b, err
}
