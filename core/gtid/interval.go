package gtid

import (
	"cmp"
	"slices"
	"sort"
)

// normalize sorts list and joins the intervals that touch, in place.
func normalize(list []Interval) []Interval {
	slices.SortFunc(list, func(a, b Interval) int { return cmp.Compare(a.First, b.First) })
	joined := list[:1]
	for _, v := range list[1:] {
		if last := &joined[len(joined)-1]; v.First <= last.Last || v.First-1 == last.Last {
			last.Last = max(last.Last, v.Last)
		} else {
			joined = append(joined, v)
		}
	}
	return joined
}

// reaching returns the index of the first interval that ends at or after n.
func reaching(list []Interval, n uint64) int {
	return sort.Search(len(list), func(i int) bool { return list[i].Last >= n })
}

func overlaps(list []Interval, v Interval) bool {
	i := reaching(list, v.First)
	return i < len(list) && list[i].First <= v.Last
}

// unite adds more to list, reworking only the intervals that more can touch.
func unite(list, more []Interval) []Interval {
	from := max(reaching(list, more[0].First)-1, 0)
	to := min(reaching(list, more[len(more)-1].Last)+1, len(list))
	var few [4]Interval
	touched := append(append(few[:0], list[from:to]...), more...)
	return slices.Replace(list, from, to, normalize(touched)...)
}

func subtract(list, holes []Interval) []Interval {
	var rest []Interval
	for _, v := range list {
		rest = appendUncovered(rest, v, holes[reaching(holes, v.First):])
	}
	return rest
}

// appendUncovered appends the parts of v outside holes, none of which ends
// before v starts.
func appendUncovered(dst []Interval, v Interval, holes []Interval) []Interval {
	for _, hole := range holes {
		if hole.First > v.Last {
			break
		}
		if hole.First > v.First {
			dst = append(dst, Interval{v.First, hole.First - 1})
		}
		if hole.Last >= v.Last {
			return dst
		}
		v.First = hole.Last + 1
	}
	return append(dst, v)
}
