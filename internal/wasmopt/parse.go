package wasmopt

import "slices"

// Go writes a function like this, where local 0 says where to go next:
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
	head     []byte // locals and whatever precedes the blocks
	unwinds  bool
	table    []int // the segment for each value of local 0
	segments []*segment
}

// segment is straight code, apart from the branches that leave it.
type segment struct {
	index  int
	pieces []piece
	// resumable is set where the runtime may enter: at the start, after a call,
	// and at a bare call, which is how it runs deferred calls after a recover.
	resumable bool

	order  int     // in reverse postorder, from 1; 0 if never reached
	region *region // the innermost loop that holds it
}

const (
	toNowhere = -1
	toUnwind  = -2
)

// piece is code followed by a branch.
type piece struct {
	code   []byte
	op     byte // opBr or opBrIf
	target int  // a segment, toUnwind or toNowhere
	depth  int  // of the branch within its segment
}

type parser struct {
	body  []byte
	code  []instruction
	f     *function
	jumps bool
}

func parse(body []byte) (*function, bool) {
	in := reader{code: body}
	for groups := in.number(); groups > 0 && in.more(); groups-- {
		in.number()
		in.byte()
	}
	p := parser{body: body, f: &function{}}
	for in.more() {
		p.code = append(p.code, in.instruction())
	}
	count := p.prologue()
	if in.err != nil || count == 0 {
		return nil, false
	}
	for afterCall := true; len(p.f.segments) < count; {
		s := &segment{index: len(p.f.segments)}
		code, ok := p.segment(s, count)
		if !ok {
			return nil, false
		}
		s.resumable = afterCall || startsWithCall(code)
		afterCall = len(code) > 0 && code[len(code)-1].op == opBrIf
		p.f.segments = append(p.f.segments, s)
	}
	return p.f, true
}

// prologue reads up to the first segment, and returns the number of segments, or 0.
func (p *parser) prologue() int {
	at := slices.IndexFunc(p.code, func(i instruction) bool { return i.op == opBrTable })
	if at < 2 || p.code[at-1].op != opLocalGet || p.code[at-1].operand != 0 || p.code[at+1].op != opEnd {
		return 0
	}
	first := slices.IndexFunc(p.code, opens)
	p.f.table = p.code[at].labels
	count := slices.Max(p.f.table) + 1
	if first < 0 || at-1-first < count || slices.ContainsFunc(p.code[first:at-1], func(i instruction) bool { return !opens(i) }) {
		return 0
	}
	outer := p.code[first : at-1-count]
	if p.f.unwinds = len(outer) > 0 && outer[0].op == opBlock; p.f.unwinds {
		outer = outer[1:]
	}
	if p.jumps = len(outer) == 1 && outer[0].op == opLoop; len(outer) > 0 && !p.jumps {
		return 0
	}
	p.f.head, p.code = p.body[:p.code[first].start], p.code[at+2:]
	return count
}

func opens(i instruction) bool { return i.op >= opBlock && i.op <= opIf }

// startsWithCall recognises the pushing of a return address: SP - 8.
func startsWithCall(code []instruction) bool {
	return len(code) > 2 && code[1].op == opI32Const && code[1].operand == 8 && code[2].op == opI32Sub
}

// segment reads one segment and returns its instructions.
func (p *parser) segment(s *segment, count int) ([]instruction, bool) {
	open := count - 1 - s.index // blocks of later segments
	from, depth := p.code[0].start, 0
	for n, i := range p.code {
		switch {
		case opens(i):
			depth++
		case i.op == opEnd && depth > 0:
			depth--
		case i.op == opEnd:
			last := piece{code: p.body[from:i.start], op: opBr, target: s.index + 1}
			if n > 0 && slices.Contains([]byte{opBr, opReturn, opUnreachable}, p.code[n-1].op) {
				last.target = toNowhere
			} else if open == 0 {
				last.code, last.target = append(slices.Clone(last.code), opUnreachable), toNowhere
			}
			code := p.code[:n]
			s.pieces, p.code = append(s.pieces, last), p.code[n+1:]
			return code, open == 0 || len(p.code) > 0
		case i.op == opBrTable:
			return nil, false
		case (i.op == opBr || i.op == opBrIf) && i.operand >= depth:
			leaving, ok := p.branch(n, from, i.operand-depth-open)
			if !ok {
				return nil, false
			}
			leaving.depth = depth
			s.pieces, from = append(s.pieces, leaving), i.end
		}
	}
	return nil, false
}

// branch reads the nth instruction, which goes to the given label beyond the segments' blocks.
func (p *parser) branch(n, from, label int) (piece, bool) {
	i := p.code[n]
	if !p.jumps || label != 0 {
		unwinds := p.f.unwinds && (p.jumps && label == 1 || !p.jumps && label == 0)
		return piece{code: p.body[from:i.start], op: i.op, target: toUnwind}, unwinds
	}
	if n < 2 || i.op != opBr || p.code[n-1].op != opLocalSet || p.code[n-1].operand != 0 || p.code[n-2].op != opI32Const {
		return piece{}, false
	}
	where := p.code[n-2]
	return piece{code: p.body[from:where.start], op: opBr, target: p.f.table[min(where.operand, len(p.f.table)-1)]}, true
}
