package value

import (
	"math"
	"strconv"
)

// maxKeyBytes is the longest index key that servers allow.
const maxKeyBytes = 3072

// AppendSQLMatch appends a condition that is true where the column holds exactly
// this value, and that an index on the column can serve. Text is compared by its
// bytes. Two pairs are not told apart: the 0 and -0 of a FLOAT or DOUBLE, and JSON
// numbers that print alike, such as the decimal and the double 1.5.
//
// The column is given as SQL, already quoted. The condition may be several joined
// by AND; for a NULL in the table it is false or NULL. It assumes the same session
// as AppendSQL, and on error dst is returned as it was.
func (v *Value) AppendSQLMatch(dst []byte, column string, d Dialect) ([]byte, error) {
	if v.State == Null {
		if v.Col.Type == TypeVector { // which <=> refuses
			return append(append(dst, column...), " IS NULL"...), nil
		}
		return append(append(dst, column...), " <=> NULL"...), nil
	}
	out, err := v.appendMatch(dst, column, d)
	if err != nil {
		return dst, err
	}
	return out, nil
}

// AppendSQLCheck is AppendSQLMatch for a row that is found by other means. It is
// shorter for text, since no index has to serve it.
func (v *Value) AppendSQLCheck(dst []byte, column string, d Dialect) ([]byte, error) {
	if c := v.Col; v.State == Present && c.Type.IsString() && (c.Logical == NoLogical || c.Logical == JSONText) && c.Charset != nil && !c.IsBinary() {
		return v.appendBytesMatch(dst, column), nil
	}
	return v.AppendSQLMatch(dst, column, d)
}

func (v *Value) appendMatch(dst []byte, column string, d Dialect) ([]byte, error) {
	equals := append(append(dst, column...), " = "...)
	if v.State != Present {
		return v.AppendSQL(equals, d)
	}
	switch c := v.Col; c.Type {
	case TypeVarchar, TypeChar, TypeBlob:
		switch c.Logical {
		case NoLogical, JSONText:
			return v.appendStringMatch(dst, column)
		case Vector:
			return v.appendHexMatch(dst, column), nil
		}
	case TypeGeometry, TypeVector:
		return v.appendHexMatch(dst, column), nil
	case TypeFloat, TypeDouble:
		// A FLOAT is compared as a double, so give that double: MySQL 5.7 has no CAST AS FLOAT.
		if f, _ := v.float(); !math.IsNaN(f) && !math.IsInf(f, 0) {
			return appendDoubleLiteral(equals, f), nil
		}
	case TypeYear:
		out := strconv.AppendUint(equals, v.Ordinal(), 10)
		if c.Display.ShortYear { // which = compares without its century. Its zero is the year 1900.
			out = strconv.AppendUint(append(append(append(out, " AND YEAR("...), column...), ") = "...), max(v.Ordinal(), 1900), 10)
		}
		return out, nil
	case TypeBit:
		return strconv.AppendUint(equals, v.Ordinal(), 10), nil
	case TypeEnum, TypeSet:
		if v.Ordinal() >= 1<<53 { // the column is compared as a signed integer or a double
			dst = append(append(append(dst, "CAST("...), column...), " AS UNSIGNED) = "...)
			return strconv.AppendUint(dst, v.Ordinal(), 10), nil
		}
	case TypeJSON, TypeTypedArray:
		return v.appendJSONMatch(dst, column, d)
	}
	return v.AppendSQL(equals, d)
}

// appendHexMatch is for types that some servers neither compare nor cast.
func (v *Value) appendHexMatch(dst []byte, column string) []byte {
	dst = append(append(append(dst, "HEX("...), column...), ") = '"...)
	return append(appendHexDigits(dst, v.Raw, 0), '\'')
}

func (v *Value) appendStringMatch(dst []byte, column string) ([]byte, error) {
	c := v.Col
	if v.mayBePadded() {
		return dst, ErrUnknownCharset
	}
	if c.IsBinary() {
		return v.appendStringSQL(append(append(dst, column...), " = "...)), nil
	}
	if len(v.Raw) <= maxKeyBytes {
		// Comparing by collation first lets the server use an index.
		dst = append(v.appendStringSQL(append(append(dst, column...), " = "...)), " AND "...)
	}
	return v.appendBytesMatch(dst, column), nil
}

func (v *Value) appendBytesMatch(dst []byte, column string) []byte {
	dst = appendAsBinary(dst, column)
	if v.Col.Charset != nil && v.isOwnUTF8() {
		return AppendSQLString(dst, v.Raw)
	}
	return appendHexLiteral(dst, "", v.Raw, 0)
}

// appendAsBinary starts a comparison of a column's bytes.
func appendAsBinary(dst []byte, column string) []byte {
	return append(append(append(dst, "CAST("...), column...), " AS BINARY) = "...)
}

// appendJSONMatch compares the documents, which tells a date from a string, and
// their texts, which tells 1 from 1.0 and 1.5 from 1.50.
func (v *Value) appendJSONMatch(dst []byte, column string, d Dialect) ([]byte, error) {
	if d == MariaDB {
		return v.appendJSONSQL(appendAsBinary(dst, column), d)
	}
	dst = append(append(dst, column...), " = "...)
	start := len(dst)
	dst, err := v.appendJSONSQL(dst, d)
	document := dst[start:]
	dst = append(appendAsBinary(append(dst, " AND "...), column), "CAST("...)
	return append(append(dst, document...), " AS BINARY)"...), err
}
