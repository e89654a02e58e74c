// Package syntax reads the text of a filter into a tree. It knows the grammar,
// but not what any term means.
package syntax

import "fmt"

// The limits of a filter.
const (
	MaxBytes = 64 << 10
	MaxDepth = 64 // of parentheses and negations
)

// Kind is what a node of the tree does.
type Kind uint8

// The kinds.
const (
	And Kind = iota
	Or
	Not
	Maybe
	Term       // Key:Values
	Comparison // Key Operator Values, true if it is for any of the values
	Search     // Key alone
)

// Node is a filter or a part of one. An And without children matches everything.
type Node struct {
	Kind     Kind
	Children []*Node
	Key      Word
	Operator string // = != < <= > >= ~
	Values   []Word
}

// Word is a name or a value, with its quotes taken off.
type Word struct {
	Text       string
	Start, End int // in the filter, in bytes
	// Quoted tells for each byte of Text whether it stood in quotes.
	Quoted    []bool
	HasQuotes bool
}

// Cut splits the word at the first separator that stands outside quotes.
// Both halves keep the place of the whole.
func (w Word) Cut(separator string) (before, after Word, found bool) {
	for i := 0; i+len(separator) <= len(w.Text); i++ {
		if end := i + len(separator); w.Text[i:end] == separator && !w.Quoted[i] && !w.Quoted[end-1] {
			before, after = w, w
			before.Text, before.Quoted = w.Text[:i], w.Quoted[:i]
			after.Text, after.Quoted = w.Text[end:], w.Quoted[end:]
			return before, after, true
		}
	}
	return w, Word{}, false
}

// Errorf returns a mistake at the word.
func (w Word) Errorf(format string, args ...any) error {
	return &Error{Message: fmt.Sprintf(format, args...), Start: w.Start, End: w.End}
}

// Error is a mistake in a filter, with its place in bytes.
type Error struct {
	Message    string
	Start, End int
}

func (e *Error) Error() string { return "filter: " + e.Message }
