package wasmopt

import (
	"errors"
	"runtime"
	"sync"
)

// functions is the code of a module.
type functions struct {
	imports  int
	bodies   [][]byte // encoded, in the linker's order
	callees  []callee
	builtins builtins
	// order lists the bodies as they are to be written, and numbers has each function's new number by its old one.
	order, numbers []int
	structured     int
}

func rewriteFunctions(section []byte, imports int, named names) (*functions, error) {
	bodies, err := splitBodies(section)
	if err != nil {
		return nil, err
	}
	r := builtins{
		memmove: named.find("runtime.memmove"), memequal: named.find("runtime.memequal"),
		equal: named.find("memeqbody"), copy: int64(imports + len(bodies)),
	}
	if r.equal < int64(imports) || r.equal >= r.copy {
		return nil, errNoNames
	}
	for f := range bodies {
		if neverRuns(named[imports+f]) {
			bodies[f] = (&body{code: []instruction{plain(opUnreachable)}, labels: 1}).encode()
		}
	}
	bodies[int(r.equal)-imports] = equalBody().encode()
	bodies, named[int(r.copy)] = append(bodies, copyBody().encode()), "copy"
	callees := make([]callee, imports+len(bodies))
	fs := &functions{imports: imports, bodies: bodies, callees: callees, builtins: r}
	if err := fs.each(func(f int, b *body) { callees[imports+f] = describe(b) }); err != nil {
		return nil, err
	}
	var counting sync.Mutex
	calls, prints := make([]int, len(callees)), make([][]uint32, len(bodies))
	err = fs.each(func(f int, b *body) {
		structured := callees[imports+f].isGo && fs.optimise(b)
		bodies[f] = b.encode()
		prints[f] = fingerprints(bodies[f])
		counting.Lock()
		defer counting.Unlock()
		if structured {
			fs.structured++
		}
		for _, i := range b.code {
			if i.op == opCall {
				calls[i.operand]++
			}
		}
	})
	if err != nil {
		return nil, err
	}
	const oneByteNumbers = 128
	return fs, fs.renumber(similarTogether(prints, mostCalled(calls[imports:], max(oneByteNumbers-imports, 1))))
}

// optimise rewrites a Go function, and reports whether its jumps could be made direct.
func (fs *functions) optimise(b *body) bool {
	fs.builtins.callDirectly(b)
	endAtPanics(b, fs.callees)
	f, structured := parse(b)
	if structured {
		var root *region
		if root, structured = structure(f.segments); structured {
			emit(b, f, root)
		}
	}
	simplify(b)
	unwindInPlace(b)
	dropUnusedBlocks(b)
	pushInCallee(b, fs.callees)
	return structured
}

func (fs *functions) renumber(order []int) error {
	fs.order, fs.numbers = order, make([]int, fs.imports+len(order))
	for f := range fs.imports {
		fs.numbers[f] = f
	}
	for position, f := range order {
		fs.numbers[fs.imports+f] = fs.imports + position
	}
	return fs.each(func(f int, b *body) {
		for n, i := range b.code {
			if i.op == opCall {
				b.code[n].operand = int64(fs.numbers[i.operand])
			}
		}
		fs.bodies[f] = b.encode()
	})
}

// each decodes every body, on all processors. Decoded, they would take too much memory to keep.
func (fs *functions) each(visit func(f int, b *body)) error {
	problems := make([]error, runtime.GOMAXPROCS(0))
	var running sync.WaitGroup
	for worker := range problems {
		running.Go(func() {
			for f := worker; f < len(fs.bodies); f += len(problems) {
				b, err := decodeBody(fs.bodies[f])
				if err != nil {
					problems[worker] = err
					return
				}
				visit(f, b)
			}
		})
	}
	running.Wait()
	return errors.Join(problems...)
}
