package wasmopt

import "slices"

const (
	customSection   = 0
	importSection   = 2
	functionSection = 3
	exportSection   = 7
	elementSection  = 9
	codeSection     = 10
	dataSection     = 11

	functionKind = 0
)

// countImports returns how many functions are numbered before the module's own. Go imports nothing else.
func countImports(section []byte) int { return (&reader{code: section}).number() }

func splitBodies(section []byte) ([][]byte, error) {
	in := reader{code: section}
	var bodies [][]byte
	for count := in.number(); count > 0 && in.more(); count-- {
		bodies = append(bodies, in.take(in.number()))
	}
	return bodies, in.err
}

func joinBodies(bodies [][]byte, order []int) []byte {
	out := appendNumber(nil, len(order))
	for _, f := range order {
		out = appendSized(out, bodies[f])
	}
	return out
}

// reorderTypes rewrites the function section, which has the type of each body.
func reorderTypes(section []byte, order []int) ([]byte, error) {
	in := reader{code: section}
	if in.number() != len(order) {
		return nil, errMalformed
	}
	types := make([]int, len(order))
	for f := range types {
		types[f] = in.number()
	}
	out := appendNumber(nil, len(order))
	for _, f := range order {
		out = appendNumber(out, types[f])
	}
	return out, in.err
}

func renumberExports(section []byte, numbers []int) ([]byte, error) {
	in := reader{code: section}
	out := appendNumber(nil, in.number())
	for in.more() {
		name, kind := in.take(in.number()), in.byte()
		out = append(appendSized(out, name), kind)
		if kind == functionKind {
			out = appendNumber(out, in.function(numbers))
		} else {
			out = appendNumber(out, in.number())
		}
	}
	return out, in.err
}

// renumberElements keeps each function at its place in the table, which is its address in Go.
func renumberElements(section []byte, numbers []int) ([]byte, error) {
	in := reader{code: section}
	segments, table, offset, end := in.number(), in.number(), in.instruction(), in.instruction()
	if in.number(); segments != 1 || table != 0 || offset.op != opI32Const || end.op != opEnd {
		return nil, errMalformed
	}
	out := slices.Clone(section[:in.at])
	for in.more() {
		out = appendNumber(out, in.function(numbers))
	}
	return out, in.err
}

// function reads a function's old number, and returns its new one.
func (r *reader) function(numbers []int) int {
	old := r.number()
	if old < 0 || old >= len(numbers) {
		r.fail()
		return 0
	}
	return numbers[old]
}

// withTypeOf adds a body to the function section, with the type of another.
func withTypeOf(section []byte, other int) []byte {
	in := reader{code: section}
	out := append(appendNumber(nil, in.number()+1), section[in.at:]...)
	for range other {
		in.number()
	}
	return appendNumber(out, in.number())
}
