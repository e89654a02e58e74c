package wasmopt

import "encoding/binary"

const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opFirstLoad    = 0x28
	opI64Load      = 0x29
	opI64Load8     = 0x31
	opI64Load16    = 0x33
	opI64Load32    = 0x35
	opLastLoad     = 0x35
	opI64Store     = 0x37
	opI64Store8    = 0x3c
	opI64Store16   = 0x3d
	opI64Store32   = 0x3e
	opLastStore    = 0x3e
	opMemorySize   = 0x3f
	opMemoryGrow   = 0x40
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Eqz       = 0x45
	opI32GtU       = 0x4b
	opI64Eqz       = 0x50
	opI64Eq        = 0x51
	opI64Ne        = 0x52
	opI64LtS       = 0x53
	opI64LtU       = 0x54
	opI64GtS       = 0x55
	opI64GtU       = 0x56
	opI64LeS       = 0x57
	opI64LeU       = 0x58
	opI64GeS       = 0x59
	opI64GeU       = 0x5a
	opI32Add       = 0x6a
	opI32Sub       = 0x6b
	opI64Add       = 0x7c
	opI64Sub       = 0x7d
	opI64ShrU      = 0x88
	opI32Wrap      = 0xa7
	opI64ExtendU   = 0xad
	opLastPlain    = 0xc4
	opExtended     = 0xfc

	lastConversion = 7
	memoryCopy     = 10
	memoryFill     = 11
	noResult       = 0x40
	typeI32        = 0x7f
)

type instruction struct {
	op byte
	// detail is the alignment of a load or store, or the type of a block's result XOR noResult.
	detail byte
	// operand is a constant's bits, an index, an offset, a label, one of body.tables, or which opExtended this is.
	operand int64
}

func plain(op byte) instruction { return instruction{op: op} }

func with[N int | int64](op byte, operand N) instruction {
	return instruction{op: op, operand: int64(operand)}
}

func (i instruction) is(op byte, operand int64) bool { return i.op == op && i.operand == operand }

func (i instruction) opens() bool { return i.op >= opBlock && i.op <= opIf }

func (i instruction) branches() bool { return i.op == opBr || i.op == opBrIf }

func (i instruction) leaves() bool { return i.op == opBr || i.op == opReturn || i.op == opUnreachable }

func (i instruction) loads() bool { return i.op >= opFirstLoad && i.op <= opLastLoad }

func (i instruction) stores() bool { return i.op > opLastLoad && i.op <= opLastStore }

func (i instruction) hasIndex() bool {
	return i.branches() || i.op == opCall || i.op >= opLocalGet && i.op <= opGlobalSet || i.op == opMemorySize || i.op == opMemoryGrow
}

// instruction reads one, but for the labels of a br_table.
func (r *reader) instruction() instruction {
	i := plain(r.byte())
	switch {
	case i.hasIndex():
		i.operand = int64(r.number())
	case i.op == opI32Const, i.op == opI64Const:
		i.operand = r.constant()
	case i.loads(), i.stores():
		i.detail, i.operand = r.byte(), int64(r.number())
	case i.opens():
		i.detail = r.byte() ^ noResult
	case i.op == opCallIndirect:
		i.operand = int64(r.number())
		r.expect(0)
	case i.op == opF32Const:
		i.operand = r.bits(4)
	case i.op == opF64Const:
		i.operand = r.bits(8)
	case i.op == opExtended:
		if i.operand = int64(r.number()); i.operand > lastConversion && memoriesNamed(i.operand) == 0 {
			r.fail()
		}
		r.take(memoriesNamed(i.operand))
	case i.op > opLastPlain, i.op > opElse && i.op < opEnd, i.op > opCallIndirect && i.op < opFirstLoad && i.op != opDrop && i.op != opSelect:
		r.fail()
	}
	return i
}

func (i instruction) appendTo(out []byte) []byte {
	switch out = append(out, i.op); {
	case i.hasIndex():
		return appendNumber(out, i.operand)
	case i.op == opI32Const, i.op == opI64Const:
		return appendConstant(out, i.operand)
	case i.loads(), i.stores():
		return appendNumber(append(out, i.detail), i.operand)
	case i.opens():
		return append(out, i.detail^noResult)
	case i.op == opCallIndirect:
		return append(appendNumber(out, i.operand), 0)
	case i.op == opF32Const:
		return binary.LittleEndian.AppendUint32(out, uint32(i.operand))
	case i.op == opF64Const:
		return binary.LittleEndian.AppendUint64(out, uint64(i.operand))
	case i.op == opExtended:
		return append(appendNumber(out, i.operand), make([]byte, memoriesNamed(i.operand))...)
	}
	return out
}

// memoriesNamed is how many times an opExtended names the only memory.
func memoriesNamed(extended int64) int {
	switch extended {
	case memoryCopy:
		return 2
	case memoryFill:
		return 1
	}
	return 0
}
