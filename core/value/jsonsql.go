package value

import (
	"bytes"
	"math"
	"strconv"

	"binlens/core/value/floats"
	"binlens/core/value/jsonb"
)

// Limits of CAST(... AS DECIMAL(p,s)).
const maxCastPrecision, maxCastScale = 65, 30

// AppendSQLAssign appends "column = value" for an UPDATE. Unlike AppendSQL it
// also takes a Diff, as the JSON functions that make its changes. The column is
// given as SQL, already quoted. On error dst is returned as it was.
func (v Value) AppendSQLAssign(dst []byte, column string, d Dialect) ([]byte, error) {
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
			if dst, err = appendDocument(append(dst, ", "...), diff.Value); err != nil {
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
		return quoteTail(doc.AppendText(dst, v.Col.jsonStyle()), len(dst)), nil
	}
	out, err := appendDocument(dst, doc)
	if err != nil {
		return dst, err
	}
	return out, nil
}

// appendDocument appends an expression of type JSON.
func appendDocument(dst []byte, n jsonb.Node) ([]byte, error) {
	if survivesText(n) {
		return appendParsed(dst, n), nil
	}
	if n.Kind == jsonb.Object || n.Kind == jsonb.Array {
		return appendTyped(dst, n)
	}
	dst, err := appendTyped(append(dst, "CAST("...), n)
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
		for i := range n.Len() {
			if !survivesText(n.Child(i)) {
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
func appendTyped(dst []byte, n jsonb.Node) ([]byte, error) {
	switch n.Kind {
	case jsonb.Object, jsonb.Array:
		return appendConstructor(dst, n)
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
		return appendOpaque(dst, n)
	}
	return appendParsed(dst, n), nil
}

func appendConstructor(dst []byte, n jsonb.Node) (out []byte, err error) {
	if n.Kind == jsonb.Object {
		dst = append(dst, "JSON_OBJECT("...)
	} else {
		dst = append(dst, "JSON_ARRAY("...)
	}
	for i := 0; i < n.Len() && err == nil; i++ {
		if i > 0 {
			dst = append(dst, ", "...)
		}
		if n.Kind == jsonb.Object {
			dst = append(AppendSQLString(dst, n.Key(i)), ", "...)
		}
		dst, err = appendTyped(dst, n.Child(i))
	}
	return append(dst, ')'), err
}

func appendOpaque(dst []byte, n jsonb.Node) ([]byte, error) {
	switch Type(n.FieldType()) {
	case TypeDecimal:
		precision, scale := n.DecimalType()
		if precision > maxCastPrecision || scale > maxCastScale {
			if scale == 0 {
				return append(n.AppendText(dst, jsonb.MySQL8), '.'), nil
			}
			return n.AppendText(dst, jsonb.MySQL8), nil
		}
		dst = append(n.AppendText(append(dst, "CAST("...), jsonb.MySQL8), " AS DECIMAL("...)
		dst = append(strconv.AppendInt(dst, int64(precision), 10), ',')
		return append(strconv.AppendInt(dst, int64(scale), 10), "))"...), nil
	case TypeDate:
		return appendTimeCast(dst, n, "DATE"), nil
	case TypeTime:
		return appendTimeCast(dst, n, "TIME(6)"), nil
	case TypeDatetime:
		return appendTimeCast(dst, n, "DATETIME(6)"), nil
	case TypeTimestamp:
		// Only a column has this type. MySQL 5.7 cannot make one in an expression,
		// and gets the DATETIME that prints and compares the same.
		dst = append(dst, "COALESCE(/*!80004 (SELECT CAST(t AS JSON) FROM JSON_TABLE(JSON_ARRAY("...)
		dst = appendTimeCast(dst, n, "DATETIME(6)")
		dst = append(dst, "), '$[0]' COLUMNS (t TIMESTAMP(6) PATH '$')) AS j), */ CAST("...)
		return append(appendTimeCast(dst, n, "DATETIME(6)"), " AS JSON))"...), nil
	case TypeVarchar:
		return appendHexLiteral(dst, "", n.Bytes(), 0), nil
	}
	return dst, ErrNoLiteral
}

func appendTimeCast(dst []byte, n jsonb.Node, sqlType string) []byte {
	t, _ := n.Time()
	dst = append(t.Append(append(dst, "CAST('"...)), "' AS "...)
	return append(append(dst, sqlType...), ')')
}
