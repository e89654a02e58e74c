package event

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"binlens/core/charset"
	"binlens/core/decimal"
	"binlens/core/digits"
	"binlens/core/wire"
)

// UserVarType is the kind of value in a user variable.
type UserVarType uint8

// The kinds of value.
const (
	UserVarString  UserVarType = 0
	UserVarReal    UserVarType = 1
	UserVarInt     UserVarType = 2
	UserVarDecimal UserVarType = 4
)

// Codes of the attributes after a value.
const (
	userVarUnsigned = 1
	userVarDataType = 2
)

// UserVarEvent gives the next statement the value of a user variable.
type UserVarEvent struct {
	Name      []byte
	Null      bool
	Type      UserVarType
	Collation int
	Value     []byte // as logged; see AppendValue
	Unsigned  bool
	DataType  []byte // MariaDB's name for a type such as POINT, or empty
}

// Parse decodes the event.
func (e *UserVarEvent) Parse(f *Format, data []byte, tr *wire.Trace) error {
	c := wire.NewCursor(data, HeaderSize, tr)
	*e = UserVarEvent{Name: readString(&c, "Name", 4), Null: readBool(&c, "Is NULL")}
	if !e.Null {
		e.Type = UserVarType(readEnum(&c, "Value type", 1, "string real integer row decimal"))
		e.Collation = readCollation(&c, "Collation", 4)
		e.Value = c.Bytes("Value", int(c.U32("Length")))
		if !e.valid() {
			c.Reject("Value", len(e.Value), "is not of its type")
		}
		e.Unsigned = c.Peek() == userVarUnsigned
		if c.Tracing() {
			e.showValue(&c, f)
		}
	}
	for c.Left() > 0 && c.Peek() <= userVarDataType {
		if readEnum(&c, "Attribute", 1, "signed unsigned type") == userVarDataType {
			e.DataType = readString(&c, "Data type", 1)
		}
	}
	return c.Err()
}

func (e *UserVarEvent) valid() bool {
	switch e.Type {
	case UserVarReal, UserVarInt:
		return len(e.Value) == 8
	case UserVarDecimal:
		var text [decimal.MaxPrecision + len("-0.")]byte
		_, ok := e.appendDecimal(text[:0])
		return ok
	}
	return e.Type == UserVarString
}

func (e *UserVarEvent) showValue(c *wire.Cursor, f *Format) {
	if e.Type == UserVarString {
		showStatement(c, e.Value, charset.ByCollationID(e.Collation))
	} else {
		c.Show(string(e.AppendValue(nil, f)))
	}
}

// AppendValue appends the value of a parsed event as SHOW BINLOG EVENTS does.
func (e *UserVarEvent) AppendValue(dst []byte, f *Format) []byte {
	switch {
	case e.Null:
		return append(dst, "NULL"...)
	case e.Type == UserVarReal:
		v := math.Float64frombits(wire.Uint(e.Value))
		if v == 0 && f.MariaDB {
			v = 0 // MariaDB drops the sign of zero
		}
		return appendReal(dst, v)
	case e.Type == UserVarInt && e.Unsigned:
		return strconv.AppendUint(dst, wire.Uint(e.Value), 10)
	case e.Type == UserVarInt:
		return strconv.AppendInt(dst, int64(wire.Uint(e.Value)), 10)
	case e.Type == UserVarDecimal:
		dst, _ = e.appendDecimal(dst) // Parse has checked it
		return dst
	}
	return e.appendString(dst, f)
}

// appendDecimal decodes a precision, a scale and a binary DECIMAL.
func (e *UserVarEvent) appendDecimal(dst []byte) ([]byte, bool) {
	if len(e.Value) < 2 {
		return dst, false
	}
	return decimal.Append(dst, e.Value[2:], int(e.Value[0]), int(e.Value[1]))
}

func (e *UserVarEvent) appendString(dst []byte, f *Format) []byte {
	set, collation := charset.ByCollationID(e.Collation), charset.CollationName(e.Collation)
	if set == nil || collation == "" {
		return append(dst, "???"...)
	}
	dst = append(append(append(dst, '_'), f.spell(set.Name)...), ' ')
	switch {
	case len(e.Value) == 0:
		dst = append(dst, `""`...)
	case f.MariaDB:
		dst = append(digits.AppendHex(append(dst, "X'"...), e.Value), '\'')
	default:
		dst = digits.AppendHex(append(dst, "0x"...), e.Value)
	}
	return append(append(dst, " COLLATE "...), f.spell(collation)...)
}

// spell gives a character set or collation the name that this server knows.
func (f *Format) spell(name string) string {
	if f.Version < 80030 || f.MariaDB && f.Version < 100601 {
		return strings.Replace(name, "utf8mb3", "utf8", 1)
	}
	return name
}

// appendReal appends the shortest digits that give v back, placed as servers do.
func appendReal(dst []byte, v float64) []byte {
	if size := math.Abs(v); size == 0 || size >= 1e-15 && (size < 1e15 || v != math.Trunc(v)) {
		return strconv.AppendFloat(dst, v, 'f', -1, 64)
	}
	return append(dst, bytes.Replace(strconv.AppendFloat(nil, v, 'e', -1, 64), []byte("+"), nil, 1)...)
}
