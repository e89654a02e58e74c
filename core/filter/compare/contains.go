package compare

import (
	"slices"
	"strings"

	"binlens/core/value"
)

// Search is Contains for a search of all columns. There, a number has to equal
// the text, and a time is found only by a text with - or : in it: otherwise 42
// would find most rows.
func Search(c *value.Column, n *Needle) (Test, bool) {
	text := string(n.text)
	l := NewLiteral(text, true)
	switch t := c.Type; {
	case isNumeric(c) || (t == value.TypeEnum || t == value.TypeSet) && c.Labels == nil:
		if l.isNumber {
			return numberTest(c, Equal, l), true
		}
		return Test{}, false
	case t == value.TypeJSON && l.isNumber:
		return numberInJSON(n, l), true
	case t.IsTemporal() && !strings.ContainsAny(text, "-:"):
		return Test{}, false
	}
	return Contains(c, n)
}

// Contains returns the test for a text in a column's values as they are shown,
// or false if no value of the column can hold it. Binary values are searched as
// bytes, and in their hex form only for a text that starts with 0x.
func Contains(c *value.Column, n *Needle) (Test, bool) {
	text := string(n.text)
	madeOf := func(characters string) bool { return strings.Trim(text, characters) == "" }
	shown := Test{Judge: containsShown(n)}
	switch t := c.Type; {
	case t == value.TypeEnum || t == value.TypeSet:
		spansLabels := t == value.TypeSet && strings.Contains(text, ",")
		inLabel := func(label string) bool { return n.In([]byte(label)) }
		return shown, c.Labels == nil && madeOf(digits) || spansLabels || slices.ContainsFunc(c.Labels, inLabel)
	case t == value.TypeFloat || t == value.TypeDouble:
		return shown, madeOf(digits + "-+.e")
	case isNumeric(c):
		return shown, madeOf(digits+"-") || t == value.TypeDecimal && madeOf(digits+"-.")
	case t.IsTemporal():
		return shown, madeOf(digits + "-:. ")
	case t == value.TypeJSON || t == value.TypeTypedArray:
		return containsInJSON(n), true
	case isAddress(c):
		return shown, madeOf(digits + "abcdef-:.")
	case strings.HasPrefix(text, "0x"):
		return shown, true
	case t.IsString():
		return containsInString(c, n), true
	}
	return Test{}, false
}

const digits = "0123456789"

func isNumeric(c *value.Column) bool {
	return c.Type.IsNumber() || c.Type == value.TypeBit || c.Type == value.TypeYear
}

func isAddress(c *value.Column) bool {
	return c.Logical == value.UUID || c.Logical == value.Inet4 || c.Logical == value.Inet6
}

func containsShown(n *Needle) func(*value.Value) Truth {
	var text []byte
	return func(v *value.Value) Truth {
		var reading value.Reading
		if text, reading = v.AppendText(text[:0]); reading == value.AmbiguousSign {
			_, unsigned := v.Integers()
			text = appendUnsigned(append(text, ' '), unsigned)
		}
		return Is(n.In(text))
	}
}

func containsInString(c *value.Column, n *Needle) Test {
	var text []byte
	test := Test{Judge: func(v *value.Value) Truth {
		text = c.Charset.AppendDisplay(text[:0], v.Raw)
		return Is(n.In(text))
	}}
	if !n.verbatimIn(c.Charset) {
		return test
	}
	if !c.Compressed {
		test.Clue = n
	}
	// In other character sets, the second byte of a character may look like ASCII.
	if c.Charset == nil || c.Charset.IsUTF8() || c.Charset.MaxBytes == 1 {
		test.Judge = func(v *value.Value) Truth { return Is(n.In(v.Raw)) }
	}
	return test
}
