package lag

import (
	"math/bits"

	"binlens/core/decode"
	"binlens/core/model"
)

const (
	// groupCommit, in place of what a transaction waits for, marks a MariaDB commit id.
	groupCommit = -1
	// clockBits is the room for a logical clock, which starts again in each file.
	clockBits = 40
	// clockSize is how many numbers appendClock adds.
	clockSize = 3
)

// appendClock appends a transaction's first event, what it waits for, and its
// own number. Plain numbers travel between workers far faster than structs.
func appendClock(clocks []int64, e *decode.Event) []int64 {
	switch t, file := e.Txn, int64(e.Txn.File)<<clockBits; {
	case t.SequenceNumber > 0 && t.LastCommitted >= 0:
		return append(clocks, t.Seq, file+t.LastCommitted, file+t.SequenceNumber)
	case e.Format != nil && e.Format.MariaDB && t.GTID.Number > 0:
		return append(clocks, t.Seq, groupCommit, int64(t.CommitID))
	}
	return clocks
}

// rounds cuts the transactions into runs that a replica may apply at once.
type rounds struct {
	result model.LagParallelism
	widest []int64 // in each of result.Widths
	// The open round: its first transaction's event and number, and its width.
	seq, number, width int64
}

func (r *rounds) add(clocks []int64) {
	for ; len(clocks) >= clockSize; clocks = clocks[clockSize:] {
		seq, waits, number := clocks[0], clocks[1], clocks[2]
		joins, basis := waits < r.number, model.LogicalClock
		if waits == groupCommit {
			joins, basis = number != 0 && number == r.number, model.GroupCommit
		}
		if !joins || r.width == 0 {
			r.end()
			r.seq, r.number, r.result.Basis = seq, number, basis
		}
		r.width++
	}
}

// end counts the open round among those of 1, 2, 3 to 4, 5 to 8 transactions and so on.
func (r *rounds) end() {
	if r.width == 0 {
		return
	}
	p, class := &r.result, bits.Len64(uint64(r.width-1))
	for n := len(p.Widths); n <= class; n++ {
		p.Widths, r.widest = append(p.Widths, model.LagWidth{Min: int64(1)<<n/2 + 1, Max: 1 << n, Seq: model.NoEvent}), append(r.widest, 0)
	}
	if p.Widths[class].Transactions += r.width; r.width > r.widest[class] {
		r.widest[class], p.Widths[class].Seq = r.width, r.seq
	}
	p.Transactions, p.Rounds, p.Widest, r.width = p.Transactions+r.width, p.Rounds+1, max(p.Widest, r.width), 0
}
