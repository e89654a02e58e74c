// Package value reads the column values of row images: as the text a server
// would show, as numbers and times, and as SQL that stores or finds them again.
package value

import (
	"strconv"

	"binlens/core/charset"
)

// Type is a column's storage type, under the number that servers give it.
type Type uint8

// The storage types. The temporal types without a 2 are those before MySQL 5.6.
const (
	TypeOldDecimal Type = 0 // before MySQL 5.0; the log does not give its width
	TypeTiny       Type = 1
	TypeShort      Type = 2
	TypeLong       Type = 3
	TypeFloat      Type = 4
	TypeDouble     Type = 5
	TypeNull       Type = 6
	TypeTimestamp  Type = 7
	TypeLongLong   Type = 8
	TypeInt24      Type = 9
	TypeDate       Type = 10
	TypeTime       Type = 11
	TypeDatetime   Type = 12
	TypeYear       Type = 13
	TypeVarchar    Type = 15 // also VARBINARY and MariaDB's VECTOR
	TypeBit        Type = 16
	TypeTimestamp2 Type = 17
	TypeDatetime2  Type = 18
	TypeTime2      Type = 19
	TypeTypedArray Type = 20 // the hidden column of a multi-valued index; holds JSON
	TypeVector     Type = 242
	TypeJSON       Type = 245 // MySQL's binary JSON
	TypeDecimal    Type = 246
	TypeEnum       Type = 247
	TypeSet        Type = 248
	TypeBlob       Type = 252 // every size of BLOB and TEXT, and MariaDB's JSON
	TypeChar       Type = 254 // also BINARY and MariaDB's UUID, INET4 and INET6
	TypeGeometry   Type = 255
)

var typeNames = [256]string{
	TypeOldDecimal: "old decimal", TypeTiny: "tinyint", TypeShort: "smallint", TypeLong: "int",
	TypeFloat: "float", TypeDouble: "double", TypeNull: "null", TypeTimestamp: "timestamp",
	TypeLongLong: "bigint", TypeInt24: "mediumint", TypeDate: "date", TypeTime: "time",
	TypeDatetime: "datetime", TypeYear: "year", TypeVarchar: "varchar", TypeBit: "bit",
	TypeTimestamp2: "timestamp", TypeDatetime2: "datetime", TypeTime2: "time",
	TypeTypedArray: "typed array", TypeVector: "vector", TypeJSON: "json", TypeDecimal: "decimal",
	TypeEnum: "enum", TypeSet: "set", TypeBlob: "blob", TypeChar: "char", TypeGeometry: "geometry",
}

// String returns the SQL name of the type, in lower case.
func (t Type) String() string {
	if typeNames[t] == "" {
		return "type " + strconv.Itoa(int(t))
	}
	return typeNames[t]
}

// IsInteger reports whether t is one of TINYINT to BIGINT.
func (t Type) IsInteger() bool {
	return t == TypeLong || t == TypeLongLong || t == TypeTiny || t == TypeShort || t == TypeInt24
}

// IsNumber reports whether t is an integer, FLOAT, DOUBLE or DECIMAL.
func (t Type) IsNumber() bool {
	return t.IsInteger() || t == TypeFloat || t == TypeDouble || t == TypeDecimal
}

// IsString reports whether t holds text or bytes, as its character set decides.
func (t Type) IsString() bool { return t == TypeVarchar || t == TypeChar || t == TypeBlob }

// IsLarge reports whether t is stored like a BLOB, so that NOBLOB images omit it.
func (t Type) IsLarge() bool {
	return t == TypeBlob || t == TypeJSON || t == TypeGeometry || t == TypeVector || t == TypeTypedArray
}

// IsOldTemporal reports whether t is a TIME, DATETIME or TIMESTAMP in the
// format before MySQL 5.6, whose fractional digits a table map does not give.
func (t Type) IsOldTemporal() bool { return t == TypeTime || t == TypeDatetime || t == TypeTimestamp }

// IsTemporal reports whether t is a DATE, TIME, DATETIME or TIMESTAMP.
func (t Type) IsTemporal() bool {
	return t == TypeDate || t.IsOldTemporal() || t >= TypeTimestamp2 && t <= TypeTime2
}

// Sign says whether a numeric column is UNSIGNED.
type Sign uint8

// The signs. Row images do not tell them apart.
const (
	SignUnknown Sign = iota
	Signed
	Unsigned
)

// Logical is a type that is logged as a plain string. Only a definition tells it.
type Logical uint8

// The logical types, all of MariaDB.
const (
	NoLogical Logical = iota
	UUID
	Inet4
	Inet6
	JSONText
	Vector
)

// Column is what is known about one column of a table.
type Column struct {
	Name string // "" when unknown
	Type Type
	// Length is the most bytes in a CHAR or VARCHAR, the bits in a BIT, the bytes
	// in an ENUM or SET, and for large types the bytes in the length prefix.
	Length int
	// Precision and Scale are those of a DECIMAL. Scale also counts the
	// fractional digits of a time.
	Precision, Scale int
	// FractionKnown is false for MariaDB's old temporals until a definition gives Scale.
	FractionKnown bool
	Nullable      bool
	Compressed    bool // MariaDB's COMPRESSED attribute

	Sign       Sign
	Charset    *charset.Charset // nil when unknown
	Collation  string           // in lower case; "" when unknown, or the default of the character set
	Labels     []string         // of an ENUM or SET, in UTF-8; nil when unknown
	Logical    Logical
	Geometry   int // the geometry.Kind that the column is limited to; 0 for any or unknown
	Dimensions int // of a VECTOR; 0 when unknown

	Display   Display
	KeyPrefix int // the characters that unique keys compare; 0 for all

	Declared                                              string // such as "varchar(20)", from a definition
	Hidden, Invisible, Generated, AutoIncrement, OnUpdate bool
	Stored                                                bool // of a generated column: not VIRTUAL
	RowStart, RowEnd                                      bool // of system versioning

	// Prepare derives these.
	labelsInSQL, fromMySQL57, altersJSONHours bool
}

// Prepare works out, once for each column, what formatting its values needs.
// The version is that of the server that wrote them, such as 80402.
func (c *Column) Prepare(serverVersion int) {
	const modernJSON = 80004 // brought JSON_TABLE, and the .0 of a whole double
	c.fromMySQL57 = serverVersion < modernJSON
	const exactJSONHours = 90600
	c.altersJSONHours = serverVersion < exactJSONHours
	c.labelsInSQL = labelsAreUnmistakable(c.Labels)
}

// IsBinary reports whether the column is known to hold bytes and not text.
func (c *Column) IsBinary() bool {
	if c.Type.IsString() {
		return c.Charset == charset.Binary || c.Logical == Vector
	}
	return c.Type == TypeGeometry || c.Type == TypeVector
}
