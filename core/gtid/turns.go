package gtid

import "slices"

// MariaDB numbers the transactions of a domain across servers. Where several
// write at once, the exact set of each takes an interval for every turn it had.

// fewTurns is how many intervals are worth keeping apart.
const fewTurns = 16

// Numbers returns the set with 0 for every MariaDB server id.
func (s Set) Numbers() Set {
	sources := slices.Clone(s.Sources)
	for i := range sources {
		sources[i].Origin.Server = 0
	}
	return NewSet(sources)
}

// Blurred returns a set with the same Numbers, in which each server also has
// those that others took between its first and its last.
func (s Set) Blurred() Set {
	numbers, sources := s.Numbers(), slices.Clone(s.Sources)
	for i, source := range sources {
		span := []Interval{source.Span()}
		source.Origin.Server = 0
		sources[i].Intervals = subtract(span, subtract(span, numbers.intervalsOf(source.Origin)))
	}
	return Set{Sources: sources}
}

// Interleaved reports whether servers take so many turns that Blurred is much shorter.
func (s Set) Interleaved() bool {
	count := s.intervals()
	return count > fewTurns && count > s.Blurred().intervals()+fewTurns
}

func (s Set) intervals() (count int) {
	for _, source := range s.Sources {
		count += len(source.Intervals)
	}
	return count
}
