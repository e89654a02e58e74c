// Package wasmopt speeds up the WebAssembly that Go's linker writes.
//
// So that a goroutine can resume in the middle of a function, Go wraps each
// function in one loop around one branch table, and sends every jump through
// that table. Browsers can then neither keep values in registers nor predict
// the branches. Module rewrites the jumps as direct branches and real loops,
// and leaves the table only for resuming. No other instruction is changed, and
// a function of any other shape is copied as it is.
//
// The linker also cuts the data into 100,000 segments to leave out zeros.
// Joined again, they load faster and compress better.
package wasmopt

import (
	"encoding/binary"
	"errors"
)

const (
	preambleSize = 8
	codeSection  = 10
	dataSection  = 11
)

var errMalformed = errors.New("the WebAssembly module is malformed")

// Module returns the rewritten module, and how many functions were rewritten.
func Module(wasm []byte) (out []byte, rewritten int, err error) {
	in := reader{code: wasm}
	out = append(out, in.take(preambleSize)...)
	for in.more() {
		id := in.byte()
		section := in.take(in.number())
		switch id {
		case codeSection:
			section, rewritten, err = functions(section)
		case dataSection:
			section, err = joinData(section)
		}
		if err != nil {
			return nil, 0, err
		}
		out = appendSized(append(out, id), section)
	}
	return out, rewritten, in.err
}

func functions(section []byte) (out []byte, rewritten int, err error) {
	in := reader{code: section}
	out = appendNumber(out, in.number())
	for in.more() {
		body := in.take(in.number())
		if f, ok := parse(body); ok {
			if root, ok := structure(f.segments); ok {
				body = emit(f, root)
				rewritten++
			}
		}
		out = appendSized(out, body)
	}
	return out, rewritten, in.err
}

func appendNumber(dst []byte, n int) []byte { return binary.AppendUvarint(dst, uint64(n)) }

// appendConstant appends a positive number as signed LEB128, whose last byte has a sign bit.
func appendConstant(dst []byte, n int) []byte {
	for ; n >= 0x40; n >>= 7 {
		dst = append(dst, byte(n)|0x80)
	}
	return append(dst, byte(n))
}

func appendSized(dst, content []byte) []byte {
	return append(appendNumber(dst, len(content)), content...)
}
