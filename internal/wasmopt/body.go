package wasmopt

import "slices"

// body is a function's code, without its last end.
//
// Its labels are names, not depths, so that passes can add and remove blocks:
// a block, loop or if, its end, and the branches to it all have one operand.
type body struct {
	locals []localGroup
	code   []instruction
	tables [][]int64 // the labels of each br_table, the default last
	labels int       // how many names are taken
}

type localGroup struct {
	count     int
	valueType byte
}

const (
	wholeFunction = 0  // the label that a branch returns by
	none          = -1 // stands for a label that a function lacks
)

func (b *body) newLabel() int64 {
	b.labels++
	return int64(b.labels - 1)
}

func (b *body) newTable(labels []int64) instruction {
	b.tables = append(b.tables, labels)
	return with(opBrTable, len(b.tables)-1)
}

func decodeBody(encoded []byte) (*body, error) {
	in, b := reader{code: encoded}, &body{code: make([]instruction, 0, len(encoded)*2/3)}
	for groups := in.number(); groups > 0 && in.more(); groups-- {
		b.locals = append(b.locals, localGroup{in.number(), in.byte()})
	}
	open := []int64{b.newLabel()}
	name := func(depth int) int64 {
		if depth < 0 || depth >= len(open) {
			in.fail()
			return 0
		}
		return open[len(open)-1-depth]
	}
	for in.at < len(encoded)-1 {
		i := in.instruction()
		switch {
		case i.opens():
			i.operand = b.newLabel()
			open = append(open, i.operand)
		case i.op == opEnd:
			i.operand = name(0)
			open = open[:max(len(open)-1, 0)]
		case i.branches():
			i.operand = name(int(i.operand))
		case i.op == opBrTable:
			var labels []int64
			for n := in.number(); n >= 0 && in.more(); n-- {
				labels = append(labels, name(in.number()))
			}
			i = b.newTable(labels)
		}
		b.code = append(b.code, i)
	}
	in.expect(opEnd)
	return b, in.err
}

func (b *body) encode() []byte {
	out := appendNumber(make([]byte, 0, 3*len(b.code)), len(b.locals))
	for _, group := range b.locals {
		out = append(appendNumber(out, group.count), group.valueType)
	}
	open, level := int64(1), make([]int64, b.labels)
	level[wholeFunction] = open
	depth := func(label int64) int64 {
		if level[label] == 0 {
			panic("wasmopt: a branch is outside its block, although every loop has one way in")
		}
		return open - level[label]
	}
	for _, i := range b.code {
		switch {
		case i.opens():
			open++
			level[i.operand] = open
		case i.op == opEnd:
			open--
			level[i.operand] = 0
		case i.branches():
			i.operand = depth(i.operand)
		}
		if out = i.appendTo(out); i.op == opBrTable {
			out = appendNumber(out, len(b.tables[i.operand])-1)
			for _, label := range b.tables[i.operand] {
				out = appendNumber(out, depth(label))
			}
		}
	}
	return append(out, opEnd)
}

// rewrite goes through the code, and lets change replace the end of what it has seen so far.
func (b *body) rewrite(change func(code []instruction) []instruction) {
	code := make([]instruction, 0, len(b.code)+len(b.code)/4)
	for _, i := range b.code {
		code = change(append(code, i))
	}
	b.code = code
}

// anyOperand in a pattern matches every operand.
const anyOperand = -1 << 63

func some(op byte) instruction { return instruction{op: op, operand: anyOperand} }

// endsWith reports whether the last instructions match the pattern.
func endsWith(code []instruction, pattern ...instruction) bool {
	return len(code) >= len(pattern) && slices.EqualFunc(code[len(code)-len(pattern):], pattern, func(i, want instruction) bool {
		return i.op == want.op && (want.operand == anyOperand || i.operand == want.operand)
	})
}
