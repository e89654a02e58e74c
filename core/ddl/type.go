package ddl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"binlens/core/charset"
)

// Family groups the types that are stored alike. A binary string type belongs
// to the family of its text counterpart, with the binary character set.
type Family uint8

// The families of types.
const (
	Unknown Family = iota
	Integer
	Decimal
	Float
	Bit
	Year
	Date
	Time
	Datetime
	Timestamp
	Char
	Varchar
	Text
	Enum
	Set
	Geometry
	Vector
	UUID
	Inet4
	Inet6
)

// HasCharset reports whether columns of the family have a character set.
func (f Family) HasCharset() bool { return Char <= f && f <= Set }

// Type is a column type, with synonyms and defaults resolved.
type Type struct {
	Family Family
	// Size is the bytes of an Integer or Float, or of the length of a Text.
	// It is 0 for TEXT(n), whose size depends on the character set.
	Size       int
	Length     int // characters, digits, bits or dimensions
	Scale      int // digits after the point
	Unsigned   bool
	Zerofill   bool
	Width      int // of an Integer or a YEAR(2), as written; 0 for the default
	Compressed bool
	JSON       bool    // a Text that holds JSON, in MySQL's binary form or as MariaDB's text
	Shape      string  // of a Geometry: "point", ...
	Labels     []Label // of an Enum or Set
}

// Label is a member of an ENUM or SET.
type Label struct {
	Text string
	Raw  bool // Text is bytes in the column's character set, not UTF-8
}

// StoresLike reports whether two types hold the same values in the same way.
// A Text of unknown size is like any other, and so is a raw label.
func (t *Type) StoresLike(u *Type) bool {
	if t.Family == Text && u.Family == Text {
		return t.Size == u.Size || t.Size == 0 || u.Size == 0
	}
	return t.Family == u.Family && t.Size == u.Size && t.Length == u.Length && t.Scale == u.Scale &&
		t.Unsigned == u.Unsigned && slices.EqualFunc(t.Labels, u.Labels, func(a, b Label) bool { return a == b || a.Raw || b.Raw })
}

// PaddedWidth returns the characters that ZEROFILL pads a number to, or 0.
func (t *Type) PaddedWidth() int {
	switch {
	case !t.Zerofill:
		return 0
	case t.Family == Integer:
		return cmp.Or(t.Width, [...]int{1: 3, 2: 5, 3: 8, 4: 10, 8: 20}[t.Size])
	case t.Family == Decimal:
		return min(t.Length+min(t.Scale, 1), maxWidth)
	case t.Family == Float:
		return cmp.Or(min(t.Length, maxWidth), [...]int{4: 12, 8: 22}[t.Size])
	}
	return 0
}

// IsShortYear reports whether the type is a YEAR(2), which stores whole years and shows their last digits.
func (t *Type) IsShortYear() bool { return t.Family == Year && t.Width == shortYearWidth }

const shortYearWidth = 2

// maxWidth is the most that servers allow for a display width.
const maxWidth = 255

// Declared spells the type as SQL for a column in character set cs, which may be nil.
func (t *Type) Declared(cs *charset.Charset) string {
	text := t.name(cs == charset.Binary) + t.arguments()
	if t.Unsigned {
		text += " unsigned"
	}
	return text
}

func (t *Type) name(binary bool) string {
	switch {
	case t.JSON:
		return "json"
	case t.Family == Integer:
		return [...]string{1: "tinyint", 2: "smallint", 3: "mediumint", 4: "int", 8: "bigint"}[t.Size]
	case t.Family == Float && t.Size == 8:
		return "double"
	case t.Family == Text && binary:
		return [...]string{"blob", "tinyblob", "blob", "mediumblob", "longblob"}[t.Size]
	case t.Family == Text:
		return [...]string{"text", "tinytext", "text", "mediumtext", "longtext"}[t.Size]
	case t.Family == Char && binary:
		return "binary"
	case t.Family == Varchar && binary:
		return "varbinary"
	case t.Family == Geometry:
		return t.Shape
	}
	return [...]string{
		Decimal: "decimal", Float: "float", Bit: "bit", Year: "year", Date: "date", Time: "time",
		Datetime: "datetime", Timestamp: "timestamp", Char: "char", Varchar: "varchar", Enum: "enum", Set: "set",
		Vector: "vector", UUID: "uuid", Inet4: "inet4", Inet6: "inet6",
	}[t.Family]
}

func (t *Type) arguments() string {
	var args []string
	switch {
	case t.Family == Decimal, t.Family == Float && t.Length > 0:
		args = []string{strconv.Itoa(t.Length), strconv.Itoa(t.Scale)}
	case t.Family == Char, t.Family == Varchar, t.Family == Bit, t.Family == Vector:
		args = []string{strconv.Itoa(t.Length)}
	case t.IsShortYear():
		args = []string{strconv.Itoa(t.Width)}
	case t.Scale > 0:
		args = []string{strconv.Itoa(t.Scale)}
	case len(t.Labels) == 0:
		return ""
	}
	for _, label := range t.Labels {
		args = append(args, "'"+strings.ReplaceAll(strings.ToValidUTF8(label.Text, "\uFFFD"), "'", "''")+"'")
	}
	return "(" + strings.Join(args, ",") + ")"
}
