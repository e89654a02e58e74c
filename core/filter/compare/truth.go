// Package compare tests the values of a column against what a filter wrote.
// A test is prepared once for a column and then allocates nothing.
package compare

import "binlens/core/value"

// Truth is the answer to a test. "And" is the least of two answers, and "or" the greatest.
type Truth uint8

// The answers.
const (
	No      Truth = iota
	Unknown       // the log does not tell
	Yes
)

// Is turns a certain answer into a Truth.
func Is(yes bool) Truth {
	if yes {
		return Yes
	}
	return No
}

// Not swaps Yes and No.
func (t Truth) Not() Truth { return Yes - t }

// Test judges the values of one column. It is not safe for concurrent use.
type Test struct {
	// Judge takes a value that is logged and not NULL.
	Judge func(v *value.Value) Truth
	// Null is the answer for NULL.
	Null Truth
	// Clue, if set, is in the logged bytes of every value for which the answer is not No.
	Clue *Needle
}

// Of returns the answer for any value.
func (t *Test) Of(v *value.Value) Truth {
	switch v.State {
	case value.Present:
		return t.Judge(v)
	case value.Null:
		return t.Null
	}
	return Unknown
}

func always(t Truth) func(*value.Value) Truth { return func(*value.Value) Truth { return t } }
