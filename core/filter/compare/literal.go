package compare

import (
	"bytes"
	"encoding/hex"
	"strings"

	"binlens/core/charset"
	"binlens/core/value"
)

// Operator is the set of orders, of a value to a literal, that pass.
type Operator uint8

// The operators. Others are unions, such as Less | Equal.
const (
	Less Operator = 1 << iota
	Equal
	Greater
	NotEqual = Less | Greater
)

func (op Operator) truth(order int) Truth { return Is(op&(1<<(order+1)) != 0) }

func (op Operator) orders() bool { return op != Equal && op != NotEqual }

// Literal is a value as a filter wrote it. Each column reads it in its own type.
type Literal struct {
	text     string
	quoted   bool
	number   number
	isNumber bool
	bytes    []byte // of 0x…; nil for any other
}

// NewLiteral reads a value. Without quotes, null, true and false mean what they do in SQL.
func NewLiteral(text string, quoted bool) *Literal {
	l := &Literal{text: text, quoted: quoted}
	if l.isWord("true") {
		text = "1"
	} else if l.isWord("false") {
		text = "0"
	}
	l.number, l.isNumber = parseNumber(text)
	if digits, ok := strings.CutPrefix(text, "0x"); ok {
		if b, err := hex.DecodeString(digits); err == nil {
			l.bytes = append([]byte{}, b...)
		}
	}
	return l
}

func (l *Literal) isWord(word string) bool { return !l.quoted && strings.EqualFold(l.text, word) }

// IsNull reports whether the literal is NULL.
func (l *Literal) IsNull() bool { return l.isWord("null") }

// Test returns the comparison of a column with the literal. NULL equals only
// NULL and has no order. The same goes for a literal that the column's type
// cannot hold, such as a word for a number, and then fits is false.
func (l *Literal) Test(c *value.Column, op Operator) (test Test, fits bool) {
	if l.IsNull() {
		return Test{Judge: always(Is(op == NotEqual)), Null: Is(op == Equal)}, true
	}
	if test, fits = l.typedTest(c, op); !fits {
		test = Test{Judge: always(Is(op == NotEqual))}
	}
	test.Null = Is(op == NotEqual)
	return test, fits
}

func (l *Literal) typedTest(c *value.Column, op Operator) (Test, bool) {
	switch t := c.Type; {
	case isNumeric(c):
		return numberTest(c, op, l), l.isNumber
	case t.IsTemporal():
		when, ok := parseTime(l.text, t == value.TypeTime || t == value.TypeTime2)
		return timeTest(op, when), ok
	case (t == value.TypeEnum || t == value.TypeSet) && c.Labels == nil:
		if l.isNumber {
			return numberTest(c, op, l), true
		}
		return Test{Judge: always(Unknown)}, true
	case l.bytes != nil && (!l.quoted || c.IsBinary() || !t.IsString()):
		return bytesTest(op, l.bytes), true
	case c.IsBinary() && !isAddress(c):
		return bytesTest(op, []byte(l.text)), true
	}
	return l.textTest(c, op), true
}

func bytesTest(op Operator, want []byte) Test {
	var held []byte
	return Test{Judge: func(v *value.Value) Truth {
		held = v.AppendBytes(held[:0])
		return op.truth(bytes.Compare(held, want))
	}}
}

// textTest compares by code points. Against a bare number, text that is a number has its order.
func (l *Literal) textTest(c *value.Column, op Operator) Test {
	want, numeric := []byte(l.text), l.isNumber && !l.quoted && op.orders()
	if isAddress(c) {
		want = bytes.ToLower(want)
	}
	ascii := charset.IsASCII(want)
	var text []byte
	test := Test{Judge: func(v *value.Value) Truth {
		var reading value.Reading
		switch text, reading = v.AppendText(text[:0]); {
		case reading == value.Bytes && l.bytes != nil:
			return op.truth(bytes.Compare(v.Raw, l.bytes))
		case reading == value.Bytes && ascii && !op.orders():
			return op.truth(bytes.Compare(v.Raw, want))
		case reading == value.Bytes || reading == value.UnknownLabels:
			return Unknown
		case numeric:
			held, ok := readNumber(text)
			return min(Is(ok), op.truth(held.compare(&l.number)))
		}
		return op.truth(bytes.Compare(text, want))
	}}
	clue := exactNeedle(want)
	if op == Equal && c.Type.IsString() && !c.Compressed && !isAddress(c) && l.bytes == nil && (ascii || c.Charset != nil) && clue.verbatimIn(c.Charset) {
		test.Clue = clue
	}
	return test
}
