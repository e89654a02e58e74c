package jsonb

import (
	"bytes"
	"encoding/base64"
	"strconv"

	"binlens/core/decimal"
	"binlens/core/jsontext"
	"binlens/core/value/floats"
)

// Style is a server's way of printing JSON.
type Style uint8

// The styles. MySQL57 prints the double 1.0 as 1, and does not escape the line
// breaks in base64.
const (
	MySQL8 Style = iota
	MySQL57
)

// AppendText appends the value as the server prints it.
func (n *Node) AppendText(dst []byte, style Style) []byte {
	switch n.Kind {
	case Object, Array:
		return n.appendMembers(dst, style)
	case String:
		return jsontext.AppendString(dst, n.Bytes())
	case Int:
		return strconv.AppendInt(dst, n.Int(), 10)
	case Uint:
		return strconv.AppendUint(dst, n.Uint(), 10)
	case Double:
		out := floats.Append(dst, n.Double(), 64)
		if style == MySQL8 && !bytes.ContainsAny(out[len(dst):], ".e") {
			out = append(out, ".0"...)
		}
		return out
	case Opaque:
		return n.appendOpaque(dst, style)
	case True:
		return append(dst, "true"...)
	case False:
		return append(dst, "false"...)
	}
	return append(dst, "null"...)
}

func (n Node) appendMembers(dst []byte, style Style) []byte {
	brackets := "[]"
	if n.Kind == Object {
		brackets = "{}"
	}
	dst = append(dst, brackets[0])
	m := n.Members()
	for start := len(dst); m.Next(); {
		if len(dst) > start {
			dst = append(dst, ", "...)
		}
		if n.Kind == Object {
			dst = append(jsontext.AppendString(dst, m.Key), ": "...)
		}
		dst = m.Value.AppendText(dst, style)
	}
	return append(dst, brackets[1])
}

func (n *Node) appendOpaque(dst []byte, style Style) []byte {
	if n.FieldType() == fieldDecimal {
		dst, _ = n.appendDecimal(dst)
		return dst
	}
	if t, ok := n.Time(); ok {
		return append(t.Append(append(dst, '"')), '"')
	}
	dst = append(strconv.AppendUint(append(dst, `"base64:type`...), uint64(n.FieldType()), 10), ':')
	const bytesPerLine = 57
	lineBreak := [...]string{MySQL8: `\n`, MySQL57: "\n"}[style]
	b := n.Bytes()
	for ; len(b) > bytesPerLine; b = b[bytesPerLine:] {
		dst = append(base64.StdEncoding.AppendEncode(dst, b[:bytesPerLine]), lineBreak...)
	}
	return append(base64.StdEncoding.AppendEncode(dst, b), '"')
}

func (n *Node) appendDecimal(dst []byte) ([]byte, bool) {
	if len(n.Bytes()) < 2 {
		return dst, false
	}
	return decimal.Append(dst, n.Bytes()[2:], int(n.Bytes()[0]), n.DecimalScale())
}
