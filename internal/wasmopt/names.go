package wasmopt

import (
	"errors"
	"maps"
	"slices"
	"strings"
)

const (
	nameSection   = "name"
	functionNames = 1 // its only part in what Go writes
)

var errNoNames = errors.New("the WebAssembly module has no function names: link it without -s")

// names has the name of each function by its number. The linker writes _ for all punctuation but dots.
type names map[int]string

// readNames returns nil for another custom section.
func readNames(section []byte) (names, error) {
	in := reader{code: section}
	if string(in.take(in.number())) != nameSection {
		return nil, in.err
	}
	in.expect(functionNames)
	in.number() // their size
	all := names{}
	for count := in.number(); count > 0 && in.more(); count-- {
		f := in.number()
		all[f] = string(in.take(in.number()))
	}
	return all, in.err
}

// find returns the number of a function, or none.
func (all names) find(name string) int64 {
	for f, own := range all {
		if own == name {
			return int64(f)
		}
	}
	return none
}

// encode returns the section for functions with new numbers.
func (all names) encode(numbers []int) []byte {
	renumbered := names{}
	for f, name := range all {
		renumbered[numbers[f]] = name
	}
	list := appendNumber(nil, len(renumbered))
	for _, f := range slices.Sorted(maps.Keys(renumbered)) {
		list = appendSized(appendNumber(list, f), []byte(renumbered[f]))
	}
	return appendSized(append(appendSized(nil, []byte(nameSection)), functionNames), list)
}

// neverRuns reports whether a function is elliptic curve arithmetic, which net/http
// links in for TLS. A page leaves TLS to the browser.
func neverRuns(name string) bool {
	return strings.HasPrefix(name, "crypto_internal_fips140_nistec_fiat.") && !strings.Contains(name, ".init")
}
