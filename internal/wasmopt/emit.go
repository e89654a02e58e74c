package wasmopt

import "slices"

type emitter struct {
	f   *function
	out []byte
	// labels has, for each open block or loop but the one that unwinds, the segment that a branch to it reaches.
	labels []*segment
}

func emit(f *function, root *region) []byte {
	e := &emitter{f: f, out: slices.Clone(f.head)}
	if f.unwinds {
		e.out = append(e.out, opBlock, noResult)
	}
	e.region(root)
	e.out = append(e.out, opUnreachable)
	if f.unwinds {
		e.out = append(e.out, opEnd, opI32Const, 1)
	}
	return append(e.out, opEnd)
}

// region writes one block for each item, which ends where the item starts.
func (e *emitter) region(r *region) {
	for _, it := range slices.Backward(r.items) {
		e.open(opBlock, it.segment)
	}
	e.resume(r)
	if r.parent == nil {
		e.branch(opBr, e.f.segments[0], 0)
	}
	for i, it := range r.items {
		e.close()
		if it.loop != nil {
			e.open(opLoop, it.segment)
			e.region(it.loop)
			e.close()
			continue
		}
		var next *segment
		if i+1 < len(r.items) {
			next = r.items[i+1].segment
		}
		e.segment(it.segment, next)
	}
}

func (e *emitter) open(op byte, to *segment) {
	e.out, e.labels = append(e.out, op, noResult), append(e.labels, to)
}

func (e *emitter) close() {
	e.out, e.labels = append(e.out, opEnd), e.labels[:len(e.labels)-1]
}

// resume takes a goroutine that is resuming to the item that holds its place.
// Local 0 is that place until it gets there, and 0 at all other times.
func (e *emitter) resume(r *region) {
	first := -1
	var items []int
	for place, index := range e.f.table {
		s := e.f.segments[index]
		if !s.resumable {
			continue
		}
		i := r.itemOf(s)
		if i < 0 {
			continue
		}
		if first < 0 {
			first = place
		}
		// The places in between are never asked for.
		items = append(items, slices.Repeat([]int{i}, place-first+1-len(items))...)
	}
	if first < 0 {
		return
	}
	e.out = append(e.out, opLocalGet, 0, opIf, noResult, opLocalGet, 0, opI32Const)
	e.out = append(appendConstant(e.out, first), opI32Sub, opBrTable)
	e.out = appendNumber(e.out, len(items)-1)
	for _, i := range items {
		e.out = appendNumber(e.out, i+1)
	}
	e.out = append(e.out, opEnd)
}

func (e *emitter) segment(s, next *segment) {
	if s.resumable {
		e.out = append(e.out, opI32Const, 0, opLocalSet, 0)
	}
	for _, p := range s.pieces {
		e.out = append(e.out, p.code...)
		switch {
		case p.target == toNowhere:
		case p.target == toUnwind:
			e.out = appendNumber(append(e.out, p.op), len(e.labels)+p.depth)
		case p.depth > 0 || e.f.segments[p.target] != next:
			e.branch(p.op, e.f.segments[p.target], p.depth)
		default:
			return // falls through, and any code after a jump is dead
		}
	}
}

func (e *emitter) branch(op byte, to *segment, depth int) {
	for i, l := range slices.Backward(e.labels) {
		if l == to {
			e.out = appendNumber(append(e.out, op), len(e.labels)-1-i+depth)
			return
		}
	}
	panic("wasmopt: a branch has no label, although every loop has one way in")
}
