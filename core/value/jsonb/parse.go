package jsonb

import (
	"encoding/binary"
	"errors"
	"math"
	"strconv"
	"unicode/utf8"

	"binlens/core/decimal"
)

// MaxDepth is how deep objects and arrays may nest. Servers stop at 100.
const MaxDepth = 256

// Why a document is refused.
var (
	ErrMalformed = errors.New("binary JSON is malformed")
	ErrTooDeep   = errors.New("binary JSON nests deeper than " + strconv.Itoa(MaxDepth))
)

var storedNull = []byte{literal, 0}

// Parse checks a whole document and returns its top value. No bytes at all are
// the JSON null, which is what a NOT NULL column holds when given nothing.
func Parse(doc []byte) (Node, error) { return ParseNoting(doc, func(uint8) {}) }

// ParseNoting is Parse that also tells the FieldType of each Opaque in the document.
func ParseNoting(doc []byte, note func(fieldType uint8)) (Node, error) {
	if len(doc) == 0 {
		doc = storedNull
	}
	var n Node
	if !n.cut(doc[0], doc[1:]) {
		return Node{}, ErrMalformed
	}
	if err := n.check(0, note); err != nil {
		return Node{}, err
	}
	return n, nil
}

// cut makes n the value at the start of b, and reports whether b holds all of it.
func (n *Node) cut(stored byte, b []byte) bool {
	n.data, n.stored, n.payload = b, stored, 0
	size := 0
	switch {
	case len(b) == 0:
	case stored <= largeArray:
		n.Kind = Object + Kind(stored/2)
		if word := n.word(); len(b) >= 2*word && n.read(word, word) >= valueEntry(word, n.keys(n.Len()), n.Len()) {
			size = n.read(word, word)
		}
	case stored == literal && Kind(b[0]) <= False:
		n.Kind, size = Kind(b[0]), 1
	case stored >= int16Type && stored <= uint64Type:
		n.Kind, size = Int+Kind(stored-int16Type)%2, 2<<((stored-int16Type)/2)
	case stored == doubleType:
		n.Kind, size = Double, 8
	case stored == stringType:
		n.Kind, size = String, n.measure(0)
	case stored == opaqueType:
		n.Kind, size = Opaque, n.measure(1)
	}
	if size == 0 || size > len(b) {
		return false
	}
	n.data = b[:size]
	return true
}

// measure reads the length at offset, notes where the content starts, and returns
// the size of the whole value, or 0.
func (n *Node) measure(offset int) int {
	length, width := binary.Uvarint(n.data[offset:])
	if width <= 0 || length > math.MaxUint32 {
		return 0
	}
	n.payload = uint8(offset + width)
	return offset + width + int(length)
}

func (n *Node) check(depth int, note func(uint8)) error {
	ok := true
	switch n.Kind {
	case Object, Array:
		return n.checkMembers(depth, note)
	case String:
		ok = utf8.Valid(n.Bytes())
	case Double:
		ok = !math.IsNaN(n.Double()) && !math.IsInf(n.Double(), 0)
	case Opaque:
		ok = n.opaqueIsSound()
		note(n.FieldType())
	}
	if !ok {
		return ErrMalformed
	}
	return nil
}

// checkMembers also sees that the members together fit in their container.
// Members that shared their bytes could make a short document endless.
func (n Node) checkMembers(depth int, note func(uint8)) error {
	if depth >= MaxDepth {
		return ErrTooDeep
	}
	m := n.Members()
	for room := len(n.data) - m.values; m.Next(); {
		if room -= len(m.Key); !inlined(m.Value.stored, m.word) {
			room -= len(m.Value.data)
		}
		if room < 0 || !utf8.Valid(m.Key) {
			return ErrMalformed
		}
		if err := m.Value.check(depth+1, note); err != nil {
			return err
		}
	}
	if m.malformed {
		return ErrMalformed
	}
	return nil
}

func (n *Node) opaqueIsSound() bool {
	if n.FieldType() == fieldDecimal {
		var buf [decimal.MaxPrecision + len("-0.")]byte
		_, ok := n.appendDecimal(buf[:0])
		return ok
	}
	_, isTime := timeKind(n.FieldType())
	_, ok := n.Time()
	return ok || !isTime
}
