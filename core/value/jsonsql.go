package value

import (
	"bytes"
	"math"
	"strconv"

	"binlens/core/value/floats"
	"binlens/core/value/jsonb"
)

// AppendSQLAssign appends "column = value" for an UPDATE. Unlike AppendSQL it
// also takes a Diff, as the JSON functions that make its changes. The column is
// given as SQL, already quoted. On error dst is returned as it was.
func (v *Value) AppendSQLAssign(dst []byte, column string, d Dialect) ([]byte, error) {
	out := append(append(dst, column...), " = "...)
	var err error
	if v.State == Diff && d == MySQL {
		out, err = v.appendDiffSQL(out, column)
	} else {
		out, err = v.AppendSQL(out, d)
	}
	if err != nil {
		return dst, err
	}
	return out, nil
}

// appendDiffSQL nests one call for each run of changes that use the same function.
func (v *Value) appendDiffSQL(dst []byte, column string) ([]byte, error) {
	diffs, err := v.Diffs()
	if err != nil {
		return dst, ErrUndecodable
	}
	endsRun := func(i int) bool { return i == len(diffs)-1 || diffs[i].Function() != diffs[i+1].Function() }
	for i := len(diffs) - 1; i >= 0; i-- {
		if endsRun(i) {
			dst = append(append(dst, diffs[i].Function()...), '(')
		}
	}
	dst = append(dst, column...)
	for i, diff := range diffs {
		dst = AppendSQLString(append(dst, ", "...), diff.Path)
		if diff.Op != jsonb.Remove {
			if dst, err = v.Col.appendDocument(append(dst, ", "...), diff.Value); err != nil {
				return dst, err
			}
		}
		if endsRun(i) {
			dst = append(dst, ')')
		}
	}
	return dst, nil
}

func (v *Value) appendJSONSQL(dst []byte, d Dialect) ([]byte, error) {
	doc, err := jsonb.Parse(v.Raw)
	if err != nil {
		return dst, ErrUndecodable
	}
	if d == MariaDB { // where JSON is text
		return quoteTail(doc.AppendText(dst, jsonb.MySQL8), len(dst)), nil
	}
	out, err := v.Col.appendDocument(dst, doc)
	if err != nil {
		return dst, err
	}
	return out, nil
}

// appendDocument appends an expression of type JSON.
func (c *Column) appendDocument(dst []byte, n jsonb.Node) ([]byte, error) {
	if survivesText(n) {
		return appendParsed(dst, n), nil
	}
	if n.Kind == jsonb.Object || n.Kind == jsonb.Array {
		return c.appendTyped(dst, n)
	}
	dst, err := c.appendTyped(append(dst, "CAST("...), n)
	return append(dst, " AS JSON)"...), err
}

func appendParsed(dst []byte, n jsonb.Node) []byte {
	dst = append(dst, "CAST("...)
	return append(quoteTail(n.AppendText(dst, jsonb.MySQL8), len(dst)), " AS JSON)"...)
}

// survivesText reports whether MySQL parses the text of n to the same types and bits.
func survivesText(n jsonb.Node) bool {
	switch n.Kind {
	case jsonb.Object, jsonb.Array:
		m := n.Members()
		for m.Next() {
			if !survivesText(m.Value) {
				return false
			}
		}
	case jsonb.Int: // the parser makes what is past 32 bits unsigned
		return n.Int() <= math.MaxUint32
	case jsonb.Uint:
		return n.Uint() > math.MaxUint32
	case jsonb.Double: // the parser rounds correctly only up to 15 digits and with a small exponent
		var buf [40]byte
		text := floats.Append(buf[:0], n.Double(), 64)
		return len(text) <= 15 && bytes.IndexByte(text, 'e') < 0
	case jsonb.Opaque:
		return false
	}
	return true
}

// appendTyped appends an SQL value that MySQL turns into n.
func (c *Column) appendTyped(dst []byte, n jsonb.Node) ([]byte, error) {
	switch n.Kind {
	case jsonb.Object, jsonb.Array:
		return c.appendConstructor(dst, n)
	case jsonb.String:
		return AppendSQLString(dst, n.Bytes()), nil
	case jsonb.Int:
		if n.Int() > math.MaxInt32 {
			return append(strconv.AppendInt(append(dst, "CAST("...), n.Int(), 10), " AS SIGNED)"...), nil
		}
		return strconv.AppendInt(dst, n.Int(), 10), nil
	case jsonb.Uint:
		return append(strconv.AppendUint(append(dst, "CAST("...), n.Uint(), 10), " AS UNSIGNED)"...), nil
	case jsonb.Double:
		return appendDoubleLiteral(dst, n.Double()), nil
	case jsonb.Opaque:
		return c.appendOpaque(dst, n)
	}
	return appendParsed(dst, n), nil
}

func (c *Column) appendConstructor(dst []byte, n jsonb.Node) (out []byte, err error) {
	if n.Kind == jsonb.Object {
		dst = append(dst, "JSON_OBJECT("...)
	} else {
		dst = append(dst, "JSON_ARRAY("...)
	}
	m := n.Members()
	for start := len(dst); err == nil && m.Next(); {
		if len(dst) > start {
			dst = append(dst, ", "...)
		}
		if n.Kind == jsonb.Object {
			dst = append(AppendSQLString(dst, m.Key), ", "...)
		}
		dst, err = c.appendTyped(dst, m.Value)
	}
	return append(dst, ')'), err
}
