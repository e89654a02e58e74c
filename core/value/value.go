package value

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"strconv"

	"binlens/core/decimal"
	"binlens/core/value/geometry"
	"binlens/core/value/jsonb"
	"binlens/core/value/temporal"
	"binlens/core/wire"
)

// State says what a row image holds for a column.
type State uint8

// The states.
const (
	NotLogged State = iota // the image leaves the column out
	Null
	Present
	Diff        // changes to a JSON document whose before image is not logged
	Undecodable // did not inflate, or its JSON changes do not apply; Raw is as logged
)

// Value is one column of one row image. It is a view of the event's bytes, or of
// its iterator's buffer.
type Value struct {
	Col   *Column
	State State
	// Patched says that Raw is the before image with the logged JSON changes applied.
	Patched bool
	// Raw holds the stored bytes without their length prefix, inflated if the
	// column is compressed. It has the width that the column's type calls for.
	Raw []byte
	// Start and End are offsets into the event's data, length prefix included.
	Start, End int
}

// Equal reports whether two values of one column are the same, bit for bit and
// regardless of collation. Two NULLs are equal, as are two values not logged.
func (v *Value) Equal(o *Value) bool {
	switch {
	case v.State != o.State:
		return false
	case v.State == NotLogged || v.State == Null || bytes.Equal(v.Raw, o.Raw):
		return true
	case v.State != Present || v.Col.Type != TypeJSON:
		return false
	}
	// One document has many layouts: an update in place leaves gaps.
	a, errA := jsonb.Parse(v.Raw)
	b, errB := jsonb.Parse(o.Raw)
	return errA == nil && errB == nil && a.Equal(b)
}

// Integers returns both readings of an integer. They differ when the top bit is
// set; the column's Sign says which is meant.
func (v Value) Integers() (signed int64, unsigned uint64) { return integers(v.Raw) }

func integers(raw []byte) (signed int64, unsigned uint64) {
	unsigned = wire.Uint(raw)
	unused := uint(64-8*len(raw)) & 63
	return int64(unsigned<<unused) >> unused, unsigned
}

// Ordinal returns the number behind a BIT, YEAR, ENUM (from 1; 0 is the empty
// value) or SET (a bit mask).
func (v Value) Ordinal() uint64 {
	if v.Col.Type == TypeBit {
		return wire.BigUint(v.Raw)
	}
	n := wire.Uint(v.Raw)
	if v.Col.Type == TypeYear && n != 0 {
		n += 1900
	}
	return n
}

// Float returns the nearest float64 to a number, BIT or YEAR. It returns false
// for anything else, and for an integer that reads in two ways. Use AppendText
// where every digit counts.
func (v Value) Float() (float64, bool) {
	if v.State != Present {
		return 0, false
	}
	switch c := v.Col; {
	case c.Type.IsInteger():
		signed, unsigned := v.Integers()
		if c.Sign == Unsigned {
			return float64(unsigned), true
		}
		return float64(signed), signed >= 0 || c.Sign == Signed
	case c.Type == TypeFloat || c.Type == TypeDouble:
		f, _ := v.float()
		return f, true
	case c.Type == TypeBit || c.Type == TypeYear:
		return float64(v.Ordinal()), true
	case c.Type == TypeDecimal:
		var buf [decimal.MaxPrecision + len("-0.")]byte
		text, ok := decimal.Append(buf[:0], v.Raw, c.Precision, c.Scale)
		f, err := strconv.ParseFloat(string(text), 64)
		return f, ok && err == nil
	}
	return 0, false
}

// float reads a FLOAT or DOUBLE, and says how many bits it had.
func (v *Value) float() (f float64, bits int) {
	if v.Col.Type == TypeFloat {
		return float64(math.Float32frombits(uint32(wire.Uint(v.Raw)))), 32
	}
	return math.Float64frombits(wire.Uint(v.Raw)), 64
}

// Time returns a DATE, TIME, DATETIME or TIMESTAMP, the last in UTC. It returns
// false for anything else, and for bytes that no server writes.
func (v Value) Time() (temporal.Time, bool) {
	if v.State != Present {
		return temporal.Time{}, false
	}
	return v.time()
}

func (v *Value) time() (temporal.Time, bool) {
	switch digits := v.Col.Scale; v.Col.Type {
	case TypeDatetime2:
		return temporal.ReadDatetime(v.Raw, digits)
	case TypeTimestamp2:
		return temporal.ReadTimestamp(v.Raw, digits)
	case TypeDate:
		return temporal.ReadDate(v.Raw)
	case TypeTime2:
		return temporal.ReadTime(v.Raw, digits)
	case TypeDatetime:
		return temporal.ReadOldDatetime(v.Raw, digits)
	case TypeTimestamp:
		return temporal.ReadOldTimestamp(v.Raw, digits)
	case TypeTime:
		return temporal.ReadOldTime(v.Raw, digits)
	}
	return temporal.Time{}, false
}

// AppendBytes appends the bytes that the server holds. They are Raw, except that
// the log drops the trailing zero bytes of a BINARY, UUID, INET4 or INET6.
func (v Value) AppendBytes(dst []byte) []byte {
	return append(append(dst, v.Raw...), make([]byte, v.droppedZeros())...)
}

func (v *Value) droppedZeros() int {
	c := v.Col
	if v.State == Present && c.Type == TypeChar && (c.IsBinary() || c.Logical != NoLogical) {
		return max(c.Length-len(v.Raw), 0)
	}
	return 0
}

var errWrongType = errors.New("the value is not of that type")

// JSON returns a MySQL JSON document with the types of its scalars.
func (v Value) JSON() (jsonb.Node, error) {
	if v.State != Present || v.Col.Type != TypeJSON && v.Col.Type != TypeTypedArray {
		return jsonb.Node{}, errWrongType
	}
	return jsonb.Parse(v.Raw)
}

// Diffs returns the changes in a value whose state is Diff.
func (v Value) Diffs() ([]jsonb.Diff, error) {
	if v.State != Diff {
		return nil, errWrongType
	}
	return jsonb.ParseDiffs(v.Raw)
}

// AppendWKT appends a geometry as well-known text and returns its SRID.
func (v Value) AppendWKT(dst []byte) (out []byte, srid uint32, err error) {
	if v.State != Present || v.Col.Type != TypeGeometry {
		return dst, 0, errWrongType
	}
	return geometry.AppendWKT(dst, v.Raw)
}

// Vector returns the elements of a VECTOR, or false for anything else.
func (v Value) Vector() ([]float32, bool) {
	if v.State != Present || v.Col.Type != TypeVector && v.Col.Logical != Vector || len(v.Raw)%4 != 0 {
		return nil, false
	}
	elements := make([]float32, len(v.Raw)/4)
	for i := range elements {
		elements[i] = math.Float32frombits(binary.LittleEndian.Uint32(v.Raw[4*i:]))
	}
	return elements, true
}
