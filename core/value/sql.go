package value

import (
	"bytes"
	"errors"
	"math"
	"strconv"
	"unicode/utf8"

	"binlens/core/charset"
	"binlens/core/value/floats"
)

// Dialect is the kind of server that SQL is written for. Only binary JSON differs.
type Dialect uint8

// The dialects.
const (
	MySQL Dialect = iota
	MariaDB
)

// The session that the SQL of this package assumes.
const (
	// SQLMode accepts zero and invalid dates and keeps an AUTO_INCREMENT 0.
	SQLMode = "STRICT_ALL_TABLES," + LaxSQLMode
	// LaxSQLMode replaces SQLMode for a statement that stores a value for which
	// NeedsLaxMode is true.
	LaxSQLMode = "NO_AUTO_VALUE_ON_ZERO,ALLOW_INVALID_DATES"
	// SessionSQL pins the settings.
	SessionSQL = "SET NAMES utf8mb4;\nSET time_zone = '+00:00', sql_mode = '" + SQLMode + "';\n"
)

// Why a value has no SQL.
var (
	ErrNotLogged      = errors.New("the value is not in the log")
	ErrOnlyChanges    = errors.New("only the changes to the JSON document are in the log")
	ErrUndecodable    = errors.New("the value does not decode")
	ErrUnknownSign    = errors.New("the integer depends on whether its column is UNSIGNED, which is unknown")
	ErrUnknownCharset = errors.New("the value depends on whether its column is CHAR or BINARY, which is unknown")
	ErrNoLiteral      = errors.New("no SQL expression gives exactly this value")
)

// NeedsLaxMode reports whether strict mode refuses to store the value: it is the
// empty value that an ENUM gets for an invalid label.
func (v Value) NeedsLaxMode() bool {
	return v.State == Present && v.Col.Type == TypeEnum && v.Ordinal() == 0
}

// AppendSQL appends a literal or expression that stores exactly this value in its
// column, in a session set up by SessionSQL. It is one line of valid UTF-8 with
// no backslash. On error dst is returned as it was.
func (v *Value) AppendSQL(dst []byte, d Dialect) ([]byte, error) {
	switch v.State {
	case Null:
		return append(dst, "NULL"...), nil
	case NotLogged:
		return dst, ErrNotLogged
	case Diff:
		return dst, ErrOnlyChanges
	case Undecodable:
		return dst, ErrUndecodable
	}
	switch c := v.Col; c.Type {
	case TypeTiny, TypeShort, TypeInt24, TypeLong, TypeLongLong:
		if out, reading := v.appendInteger(dst); reading == Exact {
			return out, nil
		}
		return dst, ErrUnknownSign
	case TypeVarchar, TypeChar, TypeBlob:
		if c.Logical == NoLogical || c.Logical == JSONText || c.Logical == Vector {
			return v.appendStringSQL(dst), nil
		}
	case TypeGeometry, TypeVector:
		return appendHexLiteral(dst, "", v.Raw, 0), nil
	case TypeFloat, TypeDouble:
		return v.appendFloatSQL(dst)
	case TypeEnum, TypeSet:
		return v.appendLabelsSQL(dst), nil
	case TypeBit:
		return append(strconv.AppendUint(append(dst, "b'"...), v.Ordinal(), 2), '\''), nil
	case TypeJSON, TypeTypedArray:
		return v.appendJSONSQL(dst, d)
	case TypeYear:
		if v.Ordinal() != 0 { // zero is quoted, or a YEAR(2) would store 2000
			return v.appendExactText(dst, len(dst))
		}
	case TypeDecimal:
		return v.appendExactText(dst, len(dst))
	}
	out, err := v.appendExactText(append(dst, '\''), len(dst))
	if err == nil {
		out = append(out, '\'')
	}
	return out, err
}

// appendExactText is for types whose text needs no escaping. On error it keeps
// that many bytes of dst.
func (v *Value) appendExactText(dst []byte, keep int) ([]byte, error) {
	dst, reading := v.appendText(dst, false)
	if reading != Exact {
		return dst[:keep], ErrUndecodable
	}
	return dst, nil
}

// appendStringSQL writes text where the server is sure to convert it back to the
// same bytes, and otherwise the bytes, which it stores unconverted.
func (v *Value) appendStringSQL(dst []byte) []byte {
	set := v.Col.Charset
	switch {
	case set == nil:
		if out, rest := appendQuoted(append(dst, "_binary"...), v.Raw); len(rest) == 0 && looksLikeText(v.Raw) {
			return out
		}
	case v.Col.IsBinary():
	case v.isOwnUTF8():
		return AppendSQLString(dst, v.Raw)
	case set.Reversible:
		if out, ok := set.AppendUTF8(dst, v.Raw); ok {
			return quoteTail(out, len(dst))
		}
		fallthrough
	default:
		return appendHexLiteral(dst, set.Name, v.Raw, 0)
	}
	return appendHexLiteral(dst, "", v.Raw, v.droppedZeros())
}

// isOwnUTF8 reports whether the stored bytes are also the value's text in UTF-8,
// and the server stores that text as those bytes.
func (v *Value) isOwnUTF8() bool {
	set := v.Col.Charset
	if set.IsUTF8() {
		return utf8.Valid(v.Raw)
	}
	// The Japanese sets have a second backslash, which conversion may pick.
	return set.ASCII && charset.IsASCII(v.Raw) && (set.Reversible || plainPrefix(v.Raw) == len(v.Raw))
}

func (v *Value) appendFloatSQL(dst []byte) ([]byte, error) {
	f, size := v.float()
	switch {
	case math.IsNaN(f) || math.IsInf(f, 0):
		return dst, ErrNoLiteral
	case f == 0 && math.Signbit(f) && size == 32:
		return append(dst, "-1e-60"...), nil // MariaDB keeps a -0 only when rounding makes it
	case f == 0 && math.Signbit(f):
		return appendDoubleLiteral(dst, f), nil // a plain -0 is the integer 0
	}
	out := floats.Append(dst, f, size)
	if size == 32 {
		// The server reads a double, checks its range and only then rounds it.
		read, err := strconv.ParseFloat(string(out[len(dst):]), 64)
		if err != nil || math.Abs(read) > math.MaxFloat32 || float32(read) != float32(f) {
			return appendDoubleLiteral(dst, f), nil
		}
	}
	return out, nil
}

// appendDoubleLiteral always writes an exponent, without which a literal is a DECIMAL.
func appendDoubleLiteral(dst []byte, f float64) []byte {
	out := floats.Append(dst, f, 64)
	if bytes.IndexByte(out[len(dst):], 'e') < 0 {
		out = append(out, "e0"...)
	}
	return out
}

// appendLabelsSQL names the members where that is safe, and else gives their number.
func (v *Value) appendLabelsSQL(dst []byte) []byte {
	if v.Col.labelsInSQL && !v.NeedsLaxMode() {
		if out, reading := v.appendLabels(dst); reading == Exact {
			return quoteTail(out, len(dst))
		}
	}
	return strconv.AppendUint(dst, v.Ordinal(), 10)
}
