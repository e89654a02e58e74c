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
func (n *Node) keyEntry(i int) int { return 2*n.word() + i*(n.word()+2) }

// valueEntry returns the offset of the entry for value i.
func (n *Node) valueEntry(i int) int {
	keys := 0
	if n.Kind == Object {
		keys = n.Len()
	}
	return n.keyEntry(keys) + i*(n.word()+1)
}

// Key returns the name of member i of an object.
func (n *Node) Key(i int) []byte {
	key, _ := n.key(i)
	return key
}

func (n *Node) key(i int) ([]byte, bool) {
	entry := n.keyEntry(i)
	start := n.read(entry, n.word())
	end := start + n.read(entry+n.word(), 2)
	if end > len(n.data) {
		return nil, false
	}
	return n.data[start:end], true
}

// Child returns member i of an object or array.
func (n *Node) Child(i int) Node {
	child, _ := n.child(i)
	return child
}

func (n *Node) child(i int) (Node, bool) {
	entry := n.valueEntry(i)
	stored, offset := n.data[entry], entry+1
	if !inlined(stored, n.word()) {
		offset = min(n.read(offset, n.word()), len(n.data))
	}
	return cut(stored, n.data[offset:])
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
		for i := range n.Len() {
			child := n.Child(i)
			if n.Kind == Object && !bytes.Equal(n.Key(i), o.Key(i)) || !child.Equal(o.Child(i)) {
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
