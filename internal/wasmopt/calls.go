package wasmopt

import "slices"

// Go's calling convention. A call pushes a return address on the goroutine's
// stack and passes 0, the callee's first place. The result is 1 if the caller
// must unwind: return 1 at once, to be entered again later at the address's place.
const (
	placeLocal = 0 // the parameter
	spLocal    = 1 // a copy of spGlobal, renewed after each call and set whenever that is
	spGlobal   = 0 // the top of the goroutine's stack

	// lastPlace is the part of an address that is a place. The rest names the function, and is never 0.
	lastPlace = 1<<16 - 1
)

var renewSP = []instruction{with(opGlobalGet, spGlobal), with(opLocalSet, spLocal)}

// callee is what the callers of a function may rely on.
type callee struct {
	// isGo is false for imports, and for the few assembly functions with conventions of their own.
	isGo bool
	// onlyUnwinds is set for a function without a return, such as one that panics.
	onlyUnwinds bool
}

func describe(b *body) callee {
	isGo := len(b.locals) > 0 && b.locals[0] == localGroup{1, typeI32} &&
		len(b.code) > len(renewSP) && slices.Equal(b.code[:len(renewSP)], renewSP)
	returns := slices.ContainsFunc(b.code, func(i instruction) bool { return i.op == opReturn || i.branches() && i.operand == wholeFunction })
	return callee{isGo: isGo, onlyUnwinds: isGo && !returns && unwindLabel(b) != none}
}

// unwindLabel returns the block that the function leaves to unwind, or none.
func unwindLabel(b *body) int64 {
	if !endsWith(b.code, plain(opUnreachable), some(opEnd), with(opI32Const, 1)) {
		return none
	}
	return b.code[len(b.code)-2].operand
}

// endAtPanics returns the 1 of a callee that only unwinds, so that what follows is no place to resume at.
func endAtPanics(b *body, callees []callee) {
	checkedCall := slices.Concat([]instruction{some(opCall)}, renewSP, []instruction{with(opBrIf, unwindLabel(b))})
	b.rewrite(func(code []instruction) []instruction {
		call := len(code) - len(checkedCall)
		if code[len(code)-1].op == opBrIf && endsWith(code, checkedCall...) && callees[code[call].operand].onlyUnwinds {
			return append(code[:call+1], plain(opReturn))
		}
		return code
	})
}

// unwindInPlace returns where Go branches to a return. The depth of that branch
// is different at each call, which compresses badly.
func unwindInPlace(b *body) {
	unwind := unwindLabel(b)
	b.rewrite(func(code []instruction) []instruction {
		last := len(code) - 1
		if !code[last].is(opBrIf, unwind) {
			return code
		}
		unwinding := b.newLabel()
		return append(code[:last], with(opIf, unwinding), with(opI32Const, 1), plain(opReturn), with(opEnd, unwinding))
	})
}

func push(address ...instruction) []instruction {
	const eightByteAlignment = 3
	return slices.Concat([]instruction{
		with(opLocalGet, spLocal), with(opI32Const, 8), plain(opI32Sub), with(opLocalTee, spLocal), with(opGlobalSet, spGlobal), with(opLocalGet, spLocal),
	}, address, []instruction{{op: opI64Store, detail: eightByteAlignment}})
}

var (
	pushAddress = push(some(opI64Const))
	directCall  = slices.Concat(pushAddress, []instruction{with(opI32Const, 0), some(opCall)})
	// The callee's address is on WebAssembly's stack, and waits in placeLocal while the 0 goes under it.
	indirectCall = slices.Concat(pushAddress, []instruction{
		with(opI64Const, 16), plain(opI64ShrU), plain(opI32Wrap), with(opLocalSet, placeLocal),
		with(opI32Const, 0), with(opLocalGet, placeLocal), some(opCallIndirect),
	})
)

// pushInCallee makes calls pass the return address in place of the 0, and makes
// the function push it when its parameter is more than a place. Every Go function
// must get this. The address is a local plus the place, so that similar functions have equal bytes.
func pushInCallee(b *body, callees []callee) {
	const startLocal = spLocal + 1
	b.locals[0].count++ // the i32s, of which spLocal was the only one
	for n, i := range b.code {
		if i.op >= opLocalGet && i.op <= opLocalTee && i.operand >= startLocal {
			b.code[n].operand++
		}
	}
	var start int64 // the function's own address
	shorten := func(code, call []instruction) []instruction {
		at := len(code) - len(call)
		address, rest := code[at+len(pushAddress)-2].operand, slices.Clone(code[at+len(pushAddress):])
		if start == 0 {
			start = address &^ lastPlace
		}
		if start == 0 || address&^lastPlace != start || address != int64(int32(address)) {
			return code
		}
		zero := slices.Index(rest, with(opI32Const, 0))
		code = append(append(code[:at], rest[:zero]...), with(opLocalGet, startLocal), with(opI32Const, address&lastPlace), plain(opI32Add))
		return append(code, rest[zero+1:]...)
	}
	b.rewrite(func(code []instruction) []instruction {
		switch last := code[len(code)-1]; {
		case last.op == opCall && callees[last.operand].isGo && endsWith(code, directCall...):
			return shorten(code, directCall)
		case last.op == opCallIndirect && endsWith(code, indirectCall...):
			return shorten(code, indirectCall)
		}
		return code
	})

	called := b.newLabel()
	b.code = slices.Insert(b.code, len(renewSP), slices.Concat(
		[]instruction{with(opLocalGet, placeLocal), with(opI32Const, lastPlace), plain(opI32GtU), with(opIf, called)},
		push(with(opLocalGet, placeLocal), plain(opI64ExtendU)),
		[]instruction{with(opI32Const, 0), with(opLocalSet, placeLocal), with(opEnd, called)},
	)...)
	if start != 0 {
		b.code = slices.Insert(b.code, 0, with(opI32Const, int64(int32(start))), with(opLocalSet, startLocal))
	}
}
