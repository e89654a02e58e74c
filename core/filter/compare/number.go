package compare

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"strconv"
	"strings"

	"binlens/core/decimal"
	"binlens/core/value"
)

// maxExponent is past the range of every numeric type.
const maxExponent = 400

// number is a decimal of any length, without leading or trailing zeros.
type number struct {
	negative        bool
	whole, fraction []byte
}

// readNumber reads digits with a sign and a point. The result is a view of text.
func readNumber(text []byte) (n number, ok bool) {
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		n.negative, text = text[0] == '-', text[1:]
	}
	point := len(text)
	for i, c := range text {
		if c == '.' && point == len(text) {
			point, n.fraction = i, text[i+1:]
		} else if c-'0' > 9 {
			return n, false
		}
	}
	n.whole = text[:point]
	ok = len(n.whole)+len(n.fraction) > 0
	for len(n.whole) > 0 && n.whole[0] == '0' {
		n.whole = n.whole[1:]
	}
	for len(n.fraction) > 0 && n.fraction[len(n.fraction)-1] == '0' {
		n.fraction = n.fraction[:len(n.fraction)-1]
	}
	n.negative = n.negative && len(n.whole)+len(n.fraction) > 0
	return n, ok
}

// parseNumber also takes an exponent.
func parseNumber(text string) (number, bool) {
	mantissa, exponent, scaled := strings.Cut(strings.ToLower(text), "e")
	n, ok := readNumber([]byte(mantissa))
	if !ok || !scaled {
		return n, ok
	}
	shift, err := strconv.Atoi(exponent)
	if err != nil || shift < -maxExponent || shift > maxExponent {
		return n, false
	}
	zeros := strings.Repeat("0", maxExponent)
	all, point := zeros+string(n.whole)+string(n.fraction)+zeros, maxExponent+len(n.whole)+shift
	moved, _ := readNumber([]byte(all[:point] + "." + all[point:]))
	moved.negative = n.negative
	return moved, true
}

func (n *number) compare(o *number) int {
	order := 1
	if n.negative == o.negative {
		if order = cmp.Compare(len(n.whole), len(o.whole)); order == 0 {
			order = bytes.Compare(n.whole, o.whole)
		}
		if order == 0 {
			order = bytes.Compare(n.fraction, o.fraction)
		}
	}
	if n.negative {
		return -order
	}
	return order
}

// integer is a number prepared for comparing with 64-bit integers.
type integer struct {
	negative  bool
	magnitude uint64
	beyond    bool // the number lies further from zero than the magnitude
}

func (n *number) integer() integer {
	magnitude, err := strconv.ParseUint("0"+string(n.whole), 10, 64)
	return integer{n.negative, magnitude, err != nil || len(n.fraction) > 0}
}

// orderOf says whether an integer is below, at or above the number.
func (n integer) orderOf(negative bool, magnitude uint64) int {
	order := 1
	if negative == n.negative && magnitude <= n.magnitude {
		if order = -1; magnitude == n.magnitude && !n.beyond {
			return 0
		}
	}
	if negative {
		return -order
	}
	return order
}

func appendUnsigned(dst []byte, n uint64) []byte { return strconv.AppendUint(dst, n, 10) }

// integerTest takes a value whose sign is unknown to equal both of its
// readings, since both are shown. Its order is known only if they agree.
func integerTest(c *value.Column, op Operator, n integer) Test {
	test := Test{Judge: func(v *value.Value) Truth {
		signed, unsigned := v.Integers()
		if signed >= 0 || c.Sign == value.Unsigned {
			return op.truth(n.orderOf(false, unsigned))
		}
		asSigned, asUnsigned := n.orderOf(true, -uint64(signed)), n.orderOf(false, unsigned)
		switch {
		case c.Sign == value.Signed || op.truth(asSigned) == op.truth(asUnsigned):
			return op.truth(asSigned)
		case op == Equal || op == NotEqual:
			return op.truth(0)
		}
		return Unknown
	}}
	if op == Equal {
		widths := map[value.Type]int{value.TypeTiny: 1, value.TypeShort: 2, value.TypeInt24: 3, value.TypeLong: 4, value.TypeLongLong: 8}
		test.Clue = integerClue(widths[c.Type], n)
	}
	return test
}

func integerClue(width int, n integer) *Needle {
	stored := n.magnitude
	if n.negative {
		stored = -stored
	}
	clue := binary.LittleEndian.AppendUint64(nil, stored)
	// High bytes of zero, which most values have, would only slow the search.
	const telling = 2
	if used := len(bytes.TrimRight(clue, "\x00")); !n.negative {
		if used > width {
			return nowhere()
		}
		width = max(used, min(width, telling))
	}
	return exactNeedle(clue[:width])
}

func numberTest(c *value.Column, op Operator, l *Literal) Test {
	n := l.number.integer()
	switch c.Type {
	case value.TypeFloat, value.TypeDouble:
		return floatTest(c, op, &l.number)
	case value.TypeDecimal:
		return decimalTest(c, op, &l.number)
	case value.TypeYear:
		if c.Display.ShortYear && n.magnitude < 100 {
			return Test{Judge: func(v *value.Value) Truth { return op.truth(n.orderOf(false, v.Ordinal()%100)) }}
		}
		fallthrough
	case value.TypeBit, value.TypeEnum, value.TypeSet:
		return Test{Judge: func(v *value.Value) Truth { return op.truth(n.orderOf(false, v.Ordinal())) }}
	}
	return integerTest(c, op, n)
}

// floatTest rounds the number as the column would store it. Out of range, it is infinite.
func floatTest(c *value.Column, op Operator, n *number) Test {
	size := 64
	if c.Type == value.TypeFloat {
		size = 32
	}
	want, _ := strconv.ParseFloat("0"+string(n.whole)+"."+string(n.fraction), size)
	if n.negative {
		want = -want
	}
	test := Test{Judge: func(v *value.Value) Truth {
		f, _ := v.Float()
		if c.Display.Fixed { // a DOUBLE(M,D) can be a few bits off the number that it stands for
			shown, _ := v.AppendText(nil)
			f, _ = strconv.ParseFloat(string(shown), size)
		}
		return op.truth(cmp.Compare(f, want))
	}}
	if op == Equal && want != 0 && !c.Display.Fixed { // which is stored in two ways
		stored := binary.LittleEndian.AppendUint64(nil, math.Float64bits(want))
		if c.Type == value.TypeFloat {
			stored = binary.LittleEndian.AppendUint32(nil, math.Float32bits(float32(want)))
		}
		test.Clue = exactNeedle(bytes.TrimLeft(stored, "\x00"))
	}
	return test
}

func decimalTest(c *value.Column, op Operator, n *number) Test {
	var text []byte
	test := Test{Judge: func(v *value.Value) Truth {
		text, _ = v.AppendBareText(text[:0])
		if held, ok := readNumber(text); ok {
			return op.truth(held.compare(n))
		}
		return Unknown
	}}
	if op != Equal || len(n.whole)+len(n.fraction) == 0 {
		return test
	}
	stored, fits := decimal.Encode(n.negative, n.whole, n.fraction, c.Precision, c.Scale)
	if !fits {
		return Test{Judge: always(No), Clue: nowhere()}
	}
	return Test{Judge: func(v *value.Value) Truth { return Is(bytes.Equal(v.Raw, stored)) }, Clue: exactNeedle(bytes.TrimRight(stored[1:], "\x00"))}
}
