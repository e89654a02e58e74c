package wasmopt

import (
	"cmp"
	"slices"
)

// region is a loop, or the whole function. Every branch between its items goes
// forwards, except those to the head of a loop.
type region struct {
	parent *region
	head   *segment
	items  []item
}

// item is a segment, or with loop set, the inner loop that the segment heads.
type item struct {
	segment *segment
	loop    *region
}

// reversePostorder numbers the segments that can be reached, keeping Go's own order where it can.
func reversePostorder(segments []*segment) []*segment {
	var order []*segment
	seen := make([]bool, len(segments))
	var visit func(s *segment)
	visit = func(s *segment) {
		if seen[s.index] {
			return
		}
		seen[s.index] = true
		for _, t := range slices.Backward(slices.Sorted(slices.Values(s.targets))) {
			visit(segments[t])
		}
		order = append(order, s)
	}
	for _, s := range segments {
		if s.resumable {
			visit(s)
		}
	}
	slices.Reverse(order)
	for i, s := range order {
		s.order = i + 1
	}
	return order
}

// structure finds the loops. It fails for a loop with two ways in, which goto can make.
func structure(segments []*segment) (*region, bool) {
	order := reversePostorder(segments)
	sources := make([][]*segment, len(segments))
	for _, s := range order {
		for _, t := range s.targets {
			sources[t] = append(sources[t], s)
		}
	}
	root := &region{}
	for _, s := range order {
		s.region = root
	}
	// Outer loops come first, and inner ones then take their members from them.
	for _, head := range order {
		pending := slices.DeleteFunc(slices.Clone(sources[head.index]), func(s *segment) bool { return s.order < head.order })
		outer := head.region
		if len(pending) == 0 {
			outer.items = append(outer.items, item{segment: head})
			continue
		}
		loop := &region{parent: outer, head: head, items: []item{{segment: head}}}
		outer.items, head.region = append(outer.items, item{head, loop}), loop
		for len(pending) > 0 {
			s := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if s.region == loop {
				continue
			}
			if s.order < head.order || s.region != outer {
				return nil, false
			}
			s.region, pending = loop, append(pending, sources[s.index]...)
		}
	}
	return root, true
}

// itemOf returns the index of the item that holds a segment, or -1.
func (r *region) itemOf(s *segment) int {
	head := s
	for inner := s.region; inner != r; inner = inner.parent {
		if inner == nil {
			return -1
		}
		head = inner.head
	}
	i, _ := slices.BinarySearchFunc(r.items, head.order, func(it item, order int) int { return cmp.Compare(it.segment.order, order) })
	return i
}
