package index

import (
	"cmp"
	"maps"
	"slices"
)

// maxTicks is a second each for 18 hours of activity.
const maxTicks = 1 << 16

// Timeline is write activity over time. It has no ticks for quiet stretches.
type Timeline struct {
	Step        uint32 // seconds in a tick
	Ticks       []Tick // in order of time
	First, Last uint32 // the earliest and latest timestamp in any transaction
}

// Tick counts the events of transactions that are stamped from Time to Time+Step.
type Tick struct {
	Time                      uint32
	Txns, Bytes               int64
	Inserts, Updates, Deletes int64
}

// Add adds the counts of another tick.
func (t *Tick) Add(other Tick) {
	t.Txns += other.Txns
	t.Bytes += other.Bytes
	t.Inserts += other.Inserts
	t.Updates += other.Updates
	t.Deletes += other.Deletes
}

// Histogram gathers ticks, and widens them as needed to keep their number bounded.
type Histogram struct {
	shift       uint8
	ticks       map[uint32]Tick
	first, last uint32
}

// Add counts a tick of one second.
func (h *Histogram) Add(t Tick) {
	if t.Time == 0 {
		return
	}
	if h.ticks == nil {
		h.ticks, h.first = map[uint32]Tick{}, t.Time
	}
	h.first, h.last = min(h.first, t.Time), max(h.last, t.Time)
	h.put(t)
	for len(h.ticks) > maxTicks {
		narrow := h.ticks
		h.ticks, h.shift = map[uint32]Tick{}, h.shift+1
		for _, t := range narrow {
			h.put(t)
		}
	}
}

func (h *Histogram) put(t Tick) {
	t.Time = t.Time >> h.shift << h.shift
	t.Add(h.ticks[t.Time])
	h.ticks[t.Time] = t
}

// Timeline returns what has been added.
func (h *Histogram) Timeline() Timeline {
	ticks := slices.SortedFunc(maps.Values(h.ticks), func(a, b Tick) int { return cmp.Compare(a.Time, b.Time) })
	return Timeline{Step: 1 << h.shift, Ticks: ticks, First: h.first, Last: h.last}
}
