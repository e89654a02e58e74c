package wasmopt

import "slices"

// Go writes a function like this, where placeLocal says where to go next:
//
//	block                 leaving it unwinds the stack (only if it calls)
//	  loop                (only if it jumps)
//	    block ... block   one for each segment
//	      local.get 0; br_table
//	    end; segment 0
//	    end; segment 1    a jump is: i32.const N; local.set 0; br to the loop
//	    ...
//	  end; unreachable
//	end; i32.const 1
type function struct {
	head     []instruction // what precedes the blocks
	unwind   int64         // the label of the outer block, or none
	table    []int         // the segment for each value of placeLocal
	segments []*segment
}

// segment is straight code. A branch that leaves it has another segment's label.
type segment struct {
	index   int
	label   int64
	code    []instruction
	targets []int // the segments that it can go to
	// resumable is set where the runtime may enter: at the start, after a call,
	// and at a bare call, which is how it runs deferred calls after a recover.
	resumable bool

	order  int     // in reverse postorder, from 1; 0 if never reached
	region *region // the innermost loop that holds it
}

type parser struct {
	code   []instruction
	f      *function
	loop   int64 // its label, or none
	tables [][]int64
}

func parse(b *body) (*function, bool) {
	p := parser{code: b.code, f: &function{unwind: none}, loop: none, tables: b.tables}
	if !p.prologue() {
		return nil, false
	}
	afterCall := true
	for _, s := range p.f.segments {
		code := p.segment(s)
		if !p.link(s, code) {
			return nil, false
		}
		s.resumable = afterCall || startsWithCall(code)
		afterCall = len(code) > 0 && code[len(code)-1].op == opBrIf
	}
	return p.f, true
}

// prologue reads up to the first segment.
func (p *parser) prologue() bool {
	at := slices.IndexFunc(p.code, func(i instruction) bool { return i.op == opBrTable })
	if at < 2 || at+1 == len(p.code) || !p.code[at-1].is(opLocalGet, placeLocal) || p.code[at+1].op != opEnd {
		return false
	}
	// Labels are named in the order that they open, so the innermost has the highest.
	innermost := int(p.code[at+1].operand)
	for _, label := range p.tables[p.code[at].operand] {
		p.f.table = append(p.f.table, innermost-int(label))
	}
	first, count := slices.IndexFunc(p.code, instruction.opens), slices.Max(p.f.table)+1
	if at-1-first != innermost {
		return false
	}
	outer := p.code[first : at-1-count]
	if len(outer) > 0 && outer[0].op == opBlock {
		p.f.unwind, outer = outer[0].operand, outer[1:]
	}
	if len(outer) > 0 && outer[0].op == opLoop {
		p.loop, outer = outer[0].operand, outer[1:]
	}
	for index := range count {
		p.f.segments = append(p.f.segments, &segment{index: index, label: int64(innermost - index)})
	}
	p.f.head, p.code = p.code[:first], p.code[at+2:]
	return len(outer) == 0
}

// startsWithCall recognises the pushing of a return address: SP - 8.
func startsWithCall(code []instruction) bool {
	return len(code) > 2 && code[1].is(opI32Const, 8) && code[2].op == opI32Sub
}

// segment reads up to the end of the next block of the prologue.
func (p *parser) segment(s *segment) []instruction {
	code := p.code
	n := slices.IndexFunc(code, func(i instruction) bool { return i.op == opEnd && i.operand < s.label })
	if n < 0 {
		p.code = nil
		return code
	}
	p.code = code[n+1:]
	return code[:n]
}

// link gives the segment its code, with direct branches for jumps and for running into the next one.
func (p *parser) link(s *segment, code []instruction) bool {
	s.code = make([]instruction, 0, len(code)+1)
	jump := func(index int) {
		s.code, s.targets = append(s.code, with(opBr, p.f.segments[index].label)), append(s.targets, index)
	}
	for n, i := range code {
		switch {
		case i.op == opBrTable:
			return false
		case !i.branches() || i.operand == p.f.unwind || i.operand > p.f.segments[0].label:
			s.code = append(s.code, i)
		case i.is(opBr, p.loop) && n >= 2 && code[n-1].is(opLocalSet, placeLocal) && code[n-2].op == opI32Const:
			s.code = s.code[:len(s.code)-2]
			jump(p.f.table[min(int(code[n-2].operand), len(p.f.table)-1)])
		default:
			return false
		}
	}
	switch {
	case len(code) > 0 && code[len(code)-1].leaves():
	case s.index+1 < len(p.f.segments):
		jump(s.index + 1)
	default:
		s.code = append(s.code, plain(opUnreachable))
	}
	return true
}
