package gtid

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"
)

// Set is a set of MySQL and MariaDB GTIDs. The zero value is empty. A copy
// shares memory with the original: Clone it before adding to either.
type Set struct {
	Sources []Source // in order of Origin, none of them empty
	recent  int      // the source that Add last used
}

// Source holds the GTIDs that differ only in their number.
type Source struct {
	Origin    GTID       // with Number 0
	Intervals []Interval // ascending, with a gap between any two
}

// Span returns its lowest and highest number.
func (s Source) Span() Interval {
	return Interval{s.Intervals[0].First, s.Intervals[len(s.Intervals)-1].Last}
}

// Interval is the numbers from First to Last, both included.
type Interval struct{ First, Last uint64 }

// NewSet returns the union of sources, which may be in any order, repeat and
// overlap. It reorders sources but keeps none of their memory.
func NewSet(sources []Source) Set {
	slices.SortFunc(sources, func(a, b Source) int { return compareOrigin(a, b.Origin) })
	var s Set
	for _, source := range sources {
		if len(source.Intervals) == 0 {
			continue
		}
		if n := len(s.Sources); n == 0 || s.Sources[n-1].Origin != source.Origin {
			s.Sources = append(s.Sources, Source{Origin: source.Origin})
		}
		last := &s.Sources[len(s.Sources)-1]
		last.Intervals = append(last.Intervals, source.Intervals...)
	}
	for i := range s.Sources {
		s.Sources[i].Intervals = normalize(s.Sources[i].Intervals)
	}
	return s
}

// compareOrigin orders sources as MySQL prints them. It ignores g.Number.
func compareOrigin(s Source, g GTID) int {
	return cmp.Or(
		cmp.Compare(s.Origin.Kind, g.Kind),
		bytes.Compare(s.Origin.UUID[:], g.UUID[:]),
		strings.Compare(s.Origin.Tag, g.Tag),
		cmp.Compare(s.Origin.Domain, g.Domain),
		cmp.Compare(s.Origin.Server, g.Server),
	)
}

// sameOrigin is a test for equality that inlines.
func sameOrigin(a, b *GTID) bool {
	return a.Kind == b.Kind && a.Domain == b.Domain && a.Server == b.Server && a.UUID == b.UUID && a.Tag == b.Tag
}

func (s Set) intervalsOf(g GTID) []Interval {
	if i, found := slices.BinarySearchFunc(s.Sources, g, compareOrigin); found {
		return s.Sources[i].Intervals
	}
	return nil
}

// source finds or makes the source of origin.
func (s *Set) source(origin GTID) *Source {
	i, found := slices.BinarySearchFunc(s.Sources, origin, compareOrigin)
	if !found {
		s.Sources = slices.Insert(s.Sources, i, Source{Origin: origin})
	}
	s.recent = i
	return &s.Sources[i]
}

// Add adds g, unless it is None or Anonymous. The successor of a source's last GTID takes no memory.
func (s *Set) Add(g GTID) {
	if g.Kind < MySQL {
		return
	}
	n := g.Number
	if s.recent >= len(s.Sources) || !sameOrigin(&s.Sources[s.recent].Origin, &g) {
		g.Number = 0
		s.source(g)
	}
	source := &s.Sources[s.recent]
	switch list := source.Intervals; {
	case len(list) > 0 && n <= list[len(list)-1].Last:
		source.Intervals = unite(list, []Interval{{n, n}})
	case len(list) > 0 && n-1 == list[len(list)-1].Last:
		list[len(list)-1].Last = n
	default:
		source.Intervals = append(list, Interval{n, n})
	}
}

// AddSet adds every GTID of other.
func (s *Set) AddSet(other Set) {
	for _, from := range other.Sources {
		source := s.source(from.Origin)
		source.Intervals = unite(source.Intervals, from.Intervals)
	}
}

// Contains reports whether g is in the set.
func (s Set) Contains(g GTID) bool {
	return overlaps(s.intervalsOf(g), Interval{g.Number, g.Number})
}

// Intersects reports whether the sets have a GTID in common.
func (s Set) Intersects(other Set) bool {
	for _, source := range s.Sources {
		theirs := other.intervalsOf(source.Origin)
		for _, v := range source.Intervals {
			if overlaps(theirs, v) {
				return true
			}
		}
	}
	return false
}

// Minus returns the GTIDs of s that are not in other.
func (s Set) Minus(other Set) Set {
	var rest Set
	for _, source := range s.Sources {
		if left := subtract(source.Intervals, other.intervalsOf(source.Origin)); len(left) > 0 {
			rest.Sources = append(rest.Sources, Source{source.Origin, left})
		}
	}
	return rest
}

// Empty reports whether the set has no GTID.
func (s Set) Empty() bool { return len(s.Sources) == 0 }

// Count returns the number of GTIDs, or math.MaxUint64 if there are more.
func (s Set) Count() uint64 {
	var total uint64
	for _, source := range s.Sources {
		for _, v := range source.Intervals {
			if v.Last-v.First >= math.MaxUint64-total {
				return math.MaxUint64
			}
			total += v.Last - v.First + 1
		}
	}
	return total
}

// Clone returns a copy that shares no memory with s.
func (s Set) Clone() Set {
	sources := slices.Clone(s.Sources)
	for i := range sources {
		sources[i].Intervals = slices.Clone(sources[i].Intervals)
	}
	return Set{Sources: sources}
}
