package wasmopt

import "slices"

// builtins are the functions of Go's runtime whose calls are replaced. Each is none in a program that lacks it.
type builtins struct {
	memmove, memequal int64
	// equal and copy take two addresses and a length on WebAssembly's stack.
	// The first is the runtime's with a new body, and the second is added.
	equal, copy int64
}

// The parameters of equal and copy.
const (
	firstLocal = iota
	secondLocal
	lengthLocal
)

// callDirectly replaces Go calls that cannot unwind by plain ones, which need no place to resume at.
func (r builtins) callDirectly(b *body) {
	argument := func(n int) []instruction {
		return []instruction{with(opLocalGet, spLocal), with(opI64Load, 8*n)}
	}
	arguments := slices.Concat(argument(0), argument(1), argument(2))
	goCall := slices.Concat(directCall, renewSP, []instruction{with(opBrIf, unwindLabel(b))})
	b.rewrite(func(code []instruction) []instruction {
		n := len(code)
		switch {
		case code[n-1].op != opBrIf || !endsWith(code, goCall...):
		case code[n-4].operand == r.memmove:
			return append(append(code[:n-len(goCall)], arguments...), with(opCall, r.copy), plain(opDrop))
		case code[n-4].operand == r.memequal:
			code = append(append(code[:n-len(goCall)], with(opLocalGet, spLocal)), arguments...)
			return append(code, with(opCall, r.equal), with(opI64Store8, 8*3))
		}
		return code
	})
}

// address pushes the address of a width's bytes, so many before the end of a parameter's stretch, or at its start for 0.
func address(local int, beforeEnd int64) []instruction {
	if beforeEnd == 0 {
		return []instruction{with(opLocalGet, local), plain(opI32Wrap)}
	}
	return []instruction{with(opLocalGet, local), with(opLocalGet, lengthLocal), plain(opI64Add), with(opI64Const, beforeEnd), plain(opI64Sub), plain(opI32Wrap)}
}

// whenLength runs some code if the length compares so with n.
func (b *body) whenLength(comparison byte, n int64, code ...[]instruction) []instruction {
	label := b.newLabel()
	return slices.Concat([]instruction{with(opLocalGet, lengthLocal), with(opI64Const, n), plain(comparison), with(opIf, label)},
		slices.Concat(code...), []instruction{with(opEnd, label)})
}

func returning(result int) []instruction {
	return []instruction{with(opI64Const, result), plain(opReturn)}
}

// copyBody is memmove. Browsers leave WebAssembly for memory.copy, which for
// a few bytes takes several times as long as loading and storing them.
func copyBody() *body {
	b := &body{labels: 1}
	// Pieces from both ends meet or overlap. All are loaded before any is stored.
	ends := func(load, store byte, width, pieces int64) []instruction {
		var loads, stores []instruction
		for _, beforeEnd := range []int64{0, width * pieces} {
			for offset := int64(0); offset < width*pieces; offset += width {
				loads = slices.Concat(loads, address(firstLocal, beforeEnd), address(secondLocal, beforeEnd), []instruction{with(load, offset)})
				stores = slices.Insert(stores, 0, with(store, offset))
			}
		}
		return slices.Concat(loads, stores, returning(0))
	}
	words := func(pieces int64) []instruction { return ends(opI64Load, opI64Store, 8, pieces) }
	b.code = slices.Concat(
		b.whenLength(opI64LeU, 16,
			b.whenLength(opI64GeU, 8, words(1)),
			b.whenLength(opI64GeU, 4, ends(opI64Load32, opI64Store32, 4, 1)),
			b.whenLength(opI64GeU, 2, ends(opI64Load16, opI64Store16, 2, 1)),
			b.whenLength(opI64GeU, 1, ends(opI64Load8, opI64Store8, 1, 1)),
			returning(0)),
		b.whenLength(opI64LeU, 32, words(2)),
		b.whenLength(opI64LeU, 64, words(4)),
		address(firstLocal, 0), address(secondLocal, 0), address(lengthLocal, 0), []instruction{with(opExtended, memoryCopy)}, returning(0))
	return b
}

// equalBody compares a word at a time, where Go's own compares a byte.
func equalBody() *body {
	b := &body{labels: 1}
	compare := func(load byte, width int64) []instruction {
		loop, differ := b.newLabel(), b.newLabel()
		step := func(local int, by int64) []instruction {
			return []instruction{with(opLocalGet, local), with(opI64Const, by), plain(opI64Add), with(opLocalSet, local)}
		}
		return slices.Concat([]instruction{with(opLoop, loop)}, b.whenLength(opI64GeU, width,
			address(firstLocal, 0), []instruction{plain(load)}, address(secondLocal, 0), []instruction{plain(load), plain(opI64Ne), with(opIf, differ)},
			returning(0), []instruction{with(opEnd, differ)},
			step(firstLocal, width), step(secondLocal, width), step(lengthLocal, -width), []instruction{with(opBr, loop)},
		), []instruction{with(opEnd, loop)})
	}
	same := b.newLabel()
	b.code = slices.Concat(
		[]instruction{with(opLocalGet, firstLocal), with(opLocalGet, secondLocal), plain(opI64Eq), with(opIf, same)}, returning(1), []instruction{with(opEnd, same)},
		compare(opI64Load, 8), compare(opI64Load8, 1), returning(1))
	return b
}
