package lag

import (
	"math"
	"slices"

	"binlens/core/decode"
	"binlens/core/index"
	"binlens/core/model"
)

// maxLoads bounds the work on a transaction over very many tables. The loads of
// further tables are taken for that of the first with the same kind of work.
const maxLoads = 256

// maxCost keeps a sum of costs within an int64, and exact in JSON.
const maxCost = 1 << 53

// suspect is a transaction with its costliest load.
type suspect struct {
	Txn  decode.Txn
	Main load
}

// open is a transaction whose loads are being gathered.
type open struct {
	Txn   decode.Txn
	Loads []load
}

func (o *open) add(more *load) {
	i := slices.IndexFunc(o.Loads, func(l load) bool { return l.Work == more.Work && l.Table == more.Table && l.DB == more.DB })
	if i < 0 && len(o.Loads) >= maxLoads {
		i = slices.IndexFunc(o.Loads, func(l load) bool { return l.Work == more.Work })
	}
	if i < 0 {
		o.Loads = append(o.Loads, *more)
		return
	}
	l := &o.Loads[i]
	l.Count, l.Bytes, l.Seconds = l.Count+more.Count, l.Bytes+more.Bytes, l.Seconds+more.Seconds
}

// suspects ranks transactions by cost.
type suspects struct {
	Ranking index.Ranking[suspect]
	Cost    float64
}

// end ranks an open transaction, and empties it.
func (s *suspects) end(o *open) {
	if len(o.Loads) == 0 {
		return
	}
	cost, highest, main := 0.0, 0.0, 0
	for i := range o.Loads {
		c := o.Loads[i].cost()
		if cost += c; c > highest {
			highest, main = c, i
		}
	}
	// Rounding keeps the sum exact, however the history is cut into parts.
	score := whole(cost)
	if s.Cost += float64(score); score > s.Ranking.Floor {
		s.Ranking.Add(&suspect{o.Txn, o.Loads[main]}, score)
	}
	o.Loads = o.Loads[:0]
}

// join continues an open transaction with what a later part holds of one, or ends it and opens that.
func (s *suspects) join(o, later *open) {
	if later.Txn.Last == 0 { // it holds none
		return
	}
	if o.Txn.Seq != later.Txn.Seq {
		s.end(o)
	}
	o.Txn = later.Txn
	for i := range later.Loads {
		o.add(&later.Loads[i])
	}
}

func whole(cost float64) int64 { return int64(min(math.Round(cost), maxCost)) }

func (s *suspect) describe(t model.Transaction, cost int64) model.LagSuspect {
	cause, reason := s.Main.explain()
	return model.LagSuspect{Transaction: t, Cost: cost, Cause: cause, Reason: reason}
}
