package wasmopt

import "slices"

type emitter struct {
	f *function
	b *body
	// reaches has, for each segment's label, the innermost open block or loop that leads to it.
	// For Go's other labels it has 0.
	reaches []int64
	// resumesInLoop is set if anything reads placeLocal after the function has started.
	resumesInLoop bool
}

// emit replaces the code of b.
func emit(b *body, f *function, root *region) {
	e := &emitter{f: f, b: b, reaches: make([]int64, b.labels)}
	e.resumesInLoop = slices.ContainsFunc(f.segments, func(s *segment) bool { return s.resumable && s.region != root })
	b.code = b.code[:len(f.head)] // the segments have copies of the rest
	if f.unwind != none {
		e.add(with(opBlock, f.unwind))
	}
	e.region(root)
	e.add(plain(opUnreachable))
	if f.unwind != none {
		e.add(with(opEnd, f.unwind), with(opI32Const, 1))
	}
}

func (e *emitter) add(code ...instruction) { e.b.code = append(e.b.code, code...) }

// region writes one block for each item, which ends where the item starts.
func (e *emitter) region(r *region) {
	blocks := make([]int64, len(r.items))
	for i, it := range slices.Backward(r.items) {
		blocks[i] = e.b.newLabel()
		e.add(with(opBlock, blocks[i]))
		if it.segment != r.head {
			e.reaches[it.segment.label] = blocks[i]
		}
	}
	e.resume(r, blocks)
	if r.parent == nil {
		e.add(with(opBr, e.reaches[e.f.segments[0].label]))
	}
	for i, it := range r.items {
		e.add(with(opEnd, blocks[i]))
		if it.loop == nil {
			e.segment(it.segment)
			continue
		}
		loop := e.b.newLabel()
		e.reaches[it.segment.label] = loop
		e.add(with(opLoop, loop))
		e.region(it.loop)
		e.add(with(opEnd, loop))
	}
}

// resume takes a goroutine that is resuming to the item that holds its place.
// placeLocal is that place until it gets there, and 0 whenever else it is read.
func (e *emitter) resume(r *region, blocks []int64) {
	first := none
	var labels []int64
	for place, index := range e.f.table {
		s := e.f.segments[index]
		if !s.resumable {
			continue
		}
		i := r.itemOf(s)
		if i < 0 {
			continue
		}
		if first == none {
			first = place
		}
		// The places in between are never asked for.
		labels = append(labels, slices.Repeat(blocks[i:i+1], place-first+1-len(labels))...)
	}
	if first == none || r.parent == nil && !slices.ContainsFunc(e.f.segments[1:], func(s *segment) bool { return s.resumable }) {
		return
	}
	resuming := e.b.newLabel()
	e.add(with(opLocalGet, placeLocal), with(opIf, resuming), with(opLocalGet, placeLocal), with(opI32Const, first), plain(opI32Sub),
		e.b.newTable(labels), with(opEnd, resuming))
}

func (e *emitter) segment(s *segment) {
	if s.resumable && e.resumesInLoop {
		e.add(with(opI32Const, 0), with(opLocalSet, placeLocal))
	}
	for _, i := range s.code {
		if i.op == opBr && e.reaches[i.operand] != 0 {
			i.operand = e.reaches[i.operand]
		}
		e.add(i)
	}
}
