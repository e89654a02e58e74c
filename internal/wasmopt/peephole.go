package wasmopt

import "slices"

// opposites has the integer comparison that is true when another is false.
var opposites = [256]byte{
	opI64Eq: opI64Ne, opI64LtS: opI64GeS, opI64LtU: opI64GeU, opI64GtS: opI64LeS, opI64GtU: opI64LeU,
	opI64Ne: opI64Eq, opI64GeS: opI64LtS, opI64GeU: opI64LtU, opI64LeS: opI64GtS, opI64LeU: opI64GtU,
}

// simplify replaces short runs of instructions by shorter ones that do the same.
func simplify(b *body) {
	loops := make([]bool, b.labels)
	for _, i := range b.code {
		if i.op == opLoop {
			loops[i.operand] = true
		}
	}
	b.rewrite(func(code []instruction) []instruction {
		for {
			shorter := simplifyEnd(code, loops)
			if len(shorter) == len(code) {
				return code
			}
			code = shorter
		}
	})
}

func simplifyEnd(code []instruction, loops []bool) []instruction {
	n := len(code)
	switch last := code[n-1]; {
	case last.op == opNop:
		return code[:n-1]
	case last.op == opEnd && endsWith(code, with(opBr, last.operand), last) && !loops[last.operand]:
		return append(code[:n-2], last)
	case last.op == opEnd && endsWith(code, with(opIf, last.operand), some(opBr), last):
		return append(code[:n-3], with(opBrIf, code[n-2].operand))
	case last.op == opBrIf && endsWith(code, plain(opI32Eqz), plain(opI32Eqz), last):
		return append(code[:n-3], last)
	case last.op == opI32Eqz && opposites[code[n-2].op] != 0:
		return append(code[:n-2], plain(opposites[code[n-2].op]))
	case last.op == opI64Eqz && code[n-2].op == opI64ExtendU:
		return append(code[:n-2], plain(opI32Eqz))
	case last.op == opI32Wrap:
		return narrow(code)
	case last.loads():
		return foldFrameOffset(code, n-1)
	case last.stores():
		return foldFrameOffset(code, startOfValue(code[:n-1]))
	}
	return code
}

// narrow computes in 32 bits what is about to be cut to 32.
func narrow(code []instruction) []instruction {
	switch wide := code[:len(code)-1]; {
	case endsWith(wide, plain(opI64ExtendU)):
		return wide[:len(wide)-1]
	case endsWith(wide, some(opI64Const)):
		return append(wide[:len(wide)-1], with(opI32Const, int64(int32(wide[len(wide)-1].operand))))
	case endsWith(wide, plain(opI64ExtendU), some(opI64Const), plain(opI64Add)):
		return append(wide[:len(wide)-3], with(opI32Const, int64(int32(wide[len(wide)-2].operand))), plain(opI32Add))
	}
	return code
}

// foldFrameOffset moves the N of an address SP + N, which ends at addressEnd, into the
// last instruction's offset. Only the sum could wrap around, and no frame does.
func foldFrameOffset(code []instruction, addressEnd int) []instruction {
	if !endsWith(code[:addressEnd], with(opLocalGet, spLocal), some(opI32Const), plain(opI32Add)) || code[addressEnd-2].operand < 0 {
		return code
	}
	code[len(code)-1].operand += code[addressEnd-2].operand
	return slices.Delete(code, addressEnd-2, addressEnd)
}

// startOfValue returns where the simple expression that ends the code starts, or else 0.
func startOfValue(code []instruction) int {
	wanted := 1
	for n, i := range slices.Backward(code) {
		switch {
		case i.op == opLocalGet, i.op == opI32Const, i.op == opI64Const:
			wanted--
		case i.op == opI32Add, i.op == opI64Add:
			wanted++
		case !i.loads() && i.op != opI32Wrap && i.op != opI64ExtendU:
			return 0
		}
		if wanted == 0 {
			return n
		}
	}
	return 0
}

// dropUnusedBlocks removes the blocks that nothing branches to.
func dropUnusedBlocks(b *body) {
	needed := make([]bool, b.labels)
	for _, i := range b.code {
		switch {
		case i.branches(), i.op == opIf, i.op == opLoop:
			needed[i.operand] = true
		case i.op == opBrTable:
			for _, label := range b.tables[i.operand] {
				needed[label] = true
			}
		}
	}
	b.code = slices.DeleteFunc(b.code, func(i instruction) bool { return (i.op == opBlock || i.op == opEnd) && !needed[i.operand] })
}
