// Package jsonb reads MySQL's binary JSON and applies partial updates to it.
//
// A document is a type byte and a value. An object or array starts with its count
// and size, then an entry for each key (offset, length) and for each value (type,
// then an offset or the value itself if it fits), then the keys and values.
// Counts and offsets take two bytes in the small form and four in the large.
package jsonb

import (
	"bytes"
	"math"

	"binlens/core/value/temporal"
	"binlens/core/wire"
)

// Kind is the type of a JSON value.
type Kind uint8

// The kinds. An Opaque is a value of an SQL type, such as DECIMAL or DATE.
const (
	Null Kind = iota
	True
	False
	Object
	Array
	Int
	Uint
	Double
	String
	Opaque
)

// The stored type bytes.
const (
	smallObject = iota
	largeObject
	smallArray
	largeArray
	literal
	int16Type
	uint16Type
	int32Type
	uint32Type
	int64Type
	uint64Type
	doubleType
	stringType
	opaqueType = 15
)

// The SQL types of opaque values that print as themselves.
const (
	fieldTimestamp = 7
	fieldDate      = 10
	fieldTime      = 11
	fieldDatetime  = 12
	fieldDecimal   = 246
)

// Node is a value in a document that Parse has checked. It is a view of the
// document's bytes.
type Node struct {
	data    []byte // the stored value, without its type byte
	Kind    Kind
	stored  byte
	payload uint8 // where the content of a string or opaque starts
}

// word returns the width of a container's counts and offsets.
func (n *Node) word() int { return 2 + 2*int(n.stored&1) }

func (n *Node) read(offset, size int) int {
	b := n.data[offset : offset+size]
	if size == 2 {
		return int(b[0]) | int(b[1])<<8
	}
	return int(b[0]) | int(b[1])<<8 | int(b[2])<<16 | int(b[3])<<24
}

// Len returns the number of members of an object or array.
func (n *Node) Len() int { return n.read(0, n.word()) }

// keyEntry returns the offset of the entry for key i.
func keyEntry(word, i int) int { return 2*word + i*(word+2) }

// valueEntry returns the offset of the entry for value i of a container with so many keys.
func valueEntry(word, keys, i int) int { return keyEntry(word, keys) + i*(word+1) }

// keys returns how many of a container's members have a name.
func (n *Node) keys(members int) int {
	if n.Kind == Object {
		return members
	}
	return 0
}

// Members steps through an object or array.
type Members struct {
	Key   []byte // nil in an array
	Value Node

	of                 Node
	word               int
	key, value, values int // the offsets of the next entries, and of the end of all
	malformed          bool
}

// Members returns a cursor before the first member of an object or array.
func (n *Node) Members() Members {
	word, count := n.word(), n.Len()
	first := valueEntry(word, n.keys(count), 0)
	return Members{of: *n, word: word, key: keyEntry(word, 0), value: first, values: first + count*(word+1)}
}

// Next moves to the next member, and reports whether there is one.
func (m *Members) Next() bool {
	n, word := &m.of, m.word
	if m.value == m.values {
		return false
	}
	if n.Kind == Object {
		start := n.read(m.key, word)
		end := start + n.read(m.key+word, 2)
		if m.malformed = end > len(n.data); m.malformed {
			return false
		}
		m.Key, m.key = n.data[start:end], m.key+word+2
	}
	stored, offset := n.data[m.value], m.value+1
	if !inlined(stored, word) {
		offset = min(n.read(offset, word), len(n.data))
	}
	m.value += word + 1
	m.malformed = !m.Value.cut(stored, n.data[offset:])
	return !m.malformed
}

// inlined reports whether a value is held in its entry, in place of an offset.
func inlined(stored byte, word int) bool {
	return stored >= literal && stored <= uint16Type || word == 4 && (stored == int32Type || stored == uint32Type)
}

// Uint returns the value of a Uint.
func (n *Node) Uint() uint64 { return wire.Uint(n.data) }

// Int returns the value of an Int.
func (n *Node) Int() int64 {
	unused := uint(64 - 8*len(n.data))
	return int64(n.Uint()<<unused) >> unused
}

// Double returns the value of a Double.
func (n *Node) Double() float64 { return math.Float64frombits(n.Uint()) }

// Bytes returns the UTF-8 of a String, or the content of an Opaque.
func (n *Node) Bytes() []byte { return n.data[n.payload:] }

// FieldType returns the server's number for the SQL type of an Opaque.
func (n *Node) FieldType() uint8 { return n.data[0] }

// DecimalScale returns the number of digits after the point of an opaque DECIMAL.
func (n *Node) DecimalScale() int { return int(n.Bytes()[1]) }

// Time returns an opaque date or time, and false for any other Opaque.
func (n *Node) Time() (temporal.Time, bool) {
	kind, ok := timeKind(n.FieldType())
	if !ok || len(n.Bytes()) != 8 {
		return temporal.Time{}, false
	}
	return temporal.ReadPacked(kind, n.Bytes())
}

func timeKind(fieldType uint8) (temporal.Kind, bool) {
	switch fieldType {
	case fieldDate:
		return temporal.Date, true
	case fieldTime:
		return temporal.Clock, true
	case fieldTimestamp:
		return temporal.Timestamp, true
	}
	return temporal.Datetime, fieldType == fieldDatetime
}

// Equal reports whether two values have the same types and content, however
// they are laid out.
func (n *Node) Equal(o Node) bool {
	if n.Kind != o.Kind {
		return false
	}
	switch n.Kind {
	case Object, Array:
		if n.Len() != o.Len() {
			return false
		}
		a, b := n.Members(), o.Members()
		for a.Next() && b.Next() {
			if !bytes.Equal(a.Key, b.Key) || !a.Value.Equal(b.Value) {
				return false
			}
		}
		return true
	case Int:
		return n.Int() == o.Int()
	case Uint:
		return n.Uint() == o.Uint()
	case Opaque:
		if n.FieldType() == fieldDecimal && o.FieldType() == fieldDecimal { // with any number of leading zeros
			return bytes.Equal(n.AppendText(nil, MySQL8), o.AppendText(nil, MySQL8))
		}
	}
	return bytes.Equal(n.data, o.data)
}
