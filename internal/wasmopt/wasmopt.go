// Package wasmopt makes the WebAssembly that Go's linker writes faster and smaller.
//
// So that a goroutine can resume in the middle of a function, Go wraps each
// function in one loop around one branch table, and sends every jump through
// that table. Browsers can then neither keep values in registers nor predict
// the branches. Module rewrites the jumps as direct branches and real loops,
// and leaves the table only for resuming (parse.go, structure.go, emit.go).
//
// It also speeds up the copying and comparing of bytes (builtins.go),
// shortens calls (calls.go) and other runs of instructions (peephole.go),
// puts similar functions side by side for gzip (order.go), and joins the data,
// which the linker cuts into 100,000 segments to leave out zeros (data.go).
//
// Memory holds the same bytes as before at every function's entry, so the
// runtime's stack maps, tracebacks and addresses stay true.
package wasmopt

import (
	"cmp"
	"slices"
)

const preambleSize = 8

type section struct {
	id      byte
	content []byte
}

// Module rewrites a module that was linked with its function names, which only a
// profiler needs kept. It also returns in how many functions the jumps were made direct.
func Module(wasm []byte, keepNames bool) (out []byte, structured int, err error) {
	in := reader{code: wasm}
	out = slices.Clone(in.take(preambleSize))
	var sections []section
	var byID [256][]byte
	var named names
	for in.more() {
		s := section{in.byte(), in.take(in.number())}
		if s.id == customSection && named == nil {
			if named, err = readNames(s.content); named != nil {
				continue
			}
		}
		sections, byID[s.id] = append(sections, s), s.content
	}
	if err = cmp.Or(in.err, err); err != nil {
		return nil, 0, err
	}
	fs, err := rewriteFunctions(byID[codeSection], countImports(byID[importSection]), named)
	if err != nil {
		return nil, 0, err
	}
	for _, s := range sections {
		switch s.id {
		case functionSection:
			s.content, err = reorderTypes(withTypeOf(s.content, int(fs.builtins.equal)-fs.imports), fs.order)
		case exportSection:
			s.content, err = renumberExports(s.content, fs.numbers)
		case elementSection:
			s.content, err = renumberElements(s.content, fs.numbers)
		case codeSection:
			s.content = joinBodies(fs.bodies, fs.order)
		case dataSection:
			s.content, err = joinData(s.content)
		}
		if err != nil {
			return nil, 0, err
		}
		out = appendSized(append(out, s.id), s.content)
	}
	if keepNames {
		out = appendSized(append(out, customSection), named.encode(fs.numbers))
	}
	return out, fs.structured, nil
}
