package wasmopt

import "encoding/binary"

const (
	opUnreachable  = 0x00
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opGlobalSet    = 0x24
	opFirstLoad    = 0x28
	opLastStore    = 0x3e
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Sub       = 0x6b
	opLastPlain    = 0xc4
	opExtended     = 0xfc

	memoryCopy = 10
	memoryFill = 11
	noResult   = 0x40
)

// reader remembers its first failure.
type reader struct {
	code []byte
	at   int
	err  error
}

func (r *reader) more() bool { return r.at < len(r.code) }

func (r *reader) fail() { r.at, r.err = len(r.code), errMalformed }

func (r *reader) take(n int) []byte {
	if n < 0 || n > len(r.code)-r.at {
		r.fail()
		return nil
	}
	r.at += n
	return r.code[r.at-n : r.at]
}

func (r *reader) byte() byte {
	if b := r.take(1); b != nil {
		return b[0]
	}
	return 0
}

// number reads a LEB128 number. Of a negative one, only the length is right.
func (r *reader) number() int {
	start := r.at
	for continued := true; continued; {
		continued = r.byte() >= 0x80
	}
	n, _ := binary.Uvarint(r.code[start:r.at])
	return int(n)
}

type instruction struct {
	op         byte
	operand    int   // the first, if it has any
	labels     []int // of br_table, the default last
	start, end int
}

func (r *reader) instruction() instruction {
	i := instruction{start: r.at}
	switch i.op = r.byte(); {
	case i.op == opBrTable:
		for n := r.number(); n >= 0 && r.more(); n-- {
			i.labels = append(i.labels, r.number())
		}
	case i.op == opCallIndirect || i.op >= opFirstLoad && i.op <= opLastStore:
		r.number()
		r.number()
	case i.op >= opBlock && i.op <= opIf, i.op == opBr, i.op == opBrIf, i.op == opCall,
		i.op >= opLocalGet && i.op <= opGlobalSet, i.op > opLastStore && i.op <= opI64Const:
		i.operand = r.number()
	case i.op == opF32Const:
		r.take(4)
	case i.op == opF64Const:
		r.take(8)
	case i.op == opExtended:
		r.extended()
	case i.op > opLastPlain || i.op > opCallIndirect && i.op < opFirstLoad && i.op != 0x1a && i.op != 0x1b: // drop, select
		r.fail()
	}
	i.end = r.at
	return i
}

func (r *reader) extended() {
	const conversions = 8
	switch op := r.number(); {
	case op == memoryCopy:
		r.take(2)
	case op == memoryFill:
		r.take(1)
	case op >= conversions:
		r.fail()
	}
}
