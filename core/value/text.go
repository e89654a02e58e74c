package value

import (
	"encoding/binary"
	"encoding/hex"
	"math/bits"
	"net/netip"
	"strconv"
	"unicode/utf8"

	"binlens/core/decimal"
	"binlens/core/digits"
	"binlens/core/value/floats"
	"binlens/core/value/jsonb"
)

// Reading says how far the text of a value can be trusted.
type Reading uint8

// The readings.
const (
	Exact          Reading = iota // what the server would show
	AmbiguousSign                 // the signed reading of an integer that may be unsigned; see Integers
	UnknownCharset                // bytes that look like UTF-8 text, in an unknown character set
	UnknownLabels                 // the number of an ENUM or the bit mask of a SET
	Bytes                         // hex, since the bytes do not decode
	Changes                       // a JSON list of the changes to a document, not the document
	NoValue                       // nothing: the value is NULL or not logged
)

var readingNotes = [...]string{
	Exact:          "exact",
	AmbiguousSign:  "sign unknown",
	UnknownCharset: "character set unknown",
	UnknownLabels:  "labels unknown",
	Bytes:          "does not decode",
	Changes:        "changes only",
	NoValue:        "no value",
}

// String returns a few words to show beside the value.
func (r Reading) String() string { return readingNotes[r] }

// Doubt returns a few words to show beside a value that was read as r.
func (v *Value) Doubt(r Reading) string {
	if r == Bytes && v.MayBeBinary() {
		r = UnknownCharset
	}
	return r.String()
}

// MayBeBinary reports whether v is a string in an unknown character set, of which any bytes may be sound.
func (v *Value) MayBeBinary() bool {
	return v.State == Present && v.Col.Type.IsString() && v.Col.Charset == nil
}

// AppendText appends the value as the mysql client shows it with time_zone
// '+00:00', always in valid UTF-8. Bytes are 0x and upper-case hex, a BIT is a
// number, and a FLOAT has as many digits as tell it from its neighbours.
func (v *Value) AppendText(dst []byte) ([]byte, Reading) {
	return v.appendText(dst, true)
}

// AppendBareText is AppendText without the column's Display, so that equal values of two definitions give the same text.
func (v *Value) AppendBareText(dst []byte) ([]byte, Reading) { return v.appendText(dst, false) }

func (v *Value) appendText(dst []byte, displayed bool) ([]byte, Reading) {
	if v.State != Present {
		return v.appendAbsent(dst)
	}
	if d := &v.Col.Display; displayed && (d.Width > 0 || d.Fixed || d.ShortYear) {
		return v.appendDisplayed(dst)
	}
	ok := false
	switch c := v.Col; c.Type {
	case TypeTiny, TypeShort, TypeInt24, TypeLong, TypeLongLong:
		return v.appendInteger(dst)
	case TypeVarchar, TypeChar, TypeBlob:
		return v.appendString(dst)
	case TypeEnum, TypeSet:
		return v.appendLabels(dst)
	case TypeGeometry, TypeVector:
		return v.appendHex(dst), Exact
	case TypeFloat, TypeDouble:
		f, size := v.float()
		return floats.Append(dst, f, size), Exact
	case TypeYear:
		if v.Ordinal() == 0 {
			return append(dst, "0000"...), Exact
		}
		fallthrough
	case TypeBit:
		return strconv.AppendUint(dst, v.Ordinal(), 10), Exact
	case TypeDecimal:
		dst, ok = decimal.Append(dst, v.Raw, c.Precision, c.Scale)
	case TypeJSON, TypeTypedArray:
		if doc, err := jsonb.Parse(v.Raw); err == nil {
			return doc.AppendText(dst, c.jsonStyle()), Exact
		}
	default:
		if t, valid := v.time(); valid {
			return t.Append(dst), Exact
		}
	}
	if !ok {
		return v.appendHex(dst), Bytes
	}
	return dst, Exact
}

func (c *Column) jsonStyle() jsonb.Style {
	if c.fromMySQL57 {
		return jsonb.MySQL57
	}
	return jsonb.MySQL8
}

func (v *Value) appendAbsent(dst []byte) ([]byte, Reading) {
	if v.State == NotLogged || v.State == Null {
		return dst, NoValue
	}
	if diffs, err := v.Diffs(); err == nil {
		return jsonb.AppendDiffs(dst, diffs), Changes
	}
	return v.appendHex(dst), Bytes
}

func (v *Value) appendInteger(dst []byte) ([]byte, Reading) {
	switch raw := v.Raw; { // the commonest values, without a call
	case len(raw) == 4 && raw[3] < 0x80:
		return digits.Append(dst, uint64(binary.LittleEndian.Uint32(raw))), Exact
	case len(raw) == 8 && raw[7] < 0x80:
		return digits.Append(dst, binary.LittleEndian.Uint64(raw)), Exact
	}
	signed, unsigned := integers(v.Raw)
	if signed >= 0 || v.Col.Sign == Unsigned {
		return digits.Append(dst, unsigned), Exact
	}
	if dst = digits.Append(append(dst, '-'), uint64(-signed)); v.Col.Sign == Signed {
		return dst, Exact
	}
	return dst, AmbiguousSign
}

func (v *Value) appendString(dst []byte) ([]byte, Reading) {
	switch c := v.Col; {
	case c.Logical == UUID || c.Logical == Inet4 || c.Logical == Inet6:
		return v.appendAddress(dst)
	case c.IsBinary():
		return v.appendHex(dst), Exact
	case c.Charset.IsUTF8():
		if utf8.Valid(v.Raw) {
			return append(dst, v.Raw...), Exact
		}
	case c.Charset != nil:
		if out, ok := c.Charset.AppendUTF8(dst, v.Raw); ok {
			return out, Exact
		}
	case looksLikeText(v.Raw):
		return append(dst, v.Raw...), UnknownCharset
	}
	return v.appendHex(dst), Bytes
}

// looksLikeText reports whether b is UTF-8 with no control characters other
// than tabs and line ends.
func looksLikeText(b []byte) bool {
	for rest := b[plainPrefix(b):]; len(rest) > 0; rest = rest[1+plainPrefix(rest[1:]):] {
		if c := rest[0]; c < ' ' && c != '\t' && c != '\n' && c != '\r' {
			return false
		}
	}
	return utf8.Valid(b)
}

// appendAddress appends a UUID, INET4 or INET6.
func (v *Value) appendAddress(dst []byte) ([]byte, Reading) {
	var b [16]byte
	size := len(b)
	if v.Col.Logical == Inet4 {
		size = 4
	}
	if copy(b[:size], v.Raw) < len(v.Raw) {
		return v.appendHex(dst), Bytes
	}
	switch v.Col.Logical {
	case Inet4:
		return netip.AddrFrom4([4]byte(b[:4])).AppendTo(dst), Exact
	case Inet6:
		return appendInet6(dst, b), Exact
	}
	dst = hex.AppendEncode(dst, b[:4])
	for i := 4; i < 10; i += 2 {
		dst = hex.AppendEncode(append(dst, '-'), b[i:i+2])
	}
	return hex.AppendEncode(append(dst, '-'), b[10:]), Exact
}

// appendInet6 differs from netip as MariaDB does: a lone zero group is shortened
// too, and 96 zero bits are followed by a dotted address.
func appendInet6(dst []byte, b [16]byte) []byte {
	group := func(i int) uint64 { return uint64(b[2*i])<<8 | uint64(b[2*i+1]) }
	gap, gapLen := -1, 0
	for i, run := 0, 0; i < 8; i++ {
		if run++; group(i) != 0 {
			run = 0
		} else if run > gapLen {
			gap, gapLen = i+1-run, run
		}
	}
	dotted := gap == 0 && (gapLen == 6 || gapLen == 5 && group(5) == 0xffff)
	for i := 0; i < 8; i++ {
		if i == gap {
			dst, i = append(dst, "::"...), i+gapLen-1
			continue
		}
		if i > 0 && i != gap+gapLen {
			dst = append(dst, ':')
		}
		if i == 6 && dotted {
			return netip.AddrFrom4([4]byte(b[12:])).AppendTo(dst)
		}
		dst = strconv.AppendUint(dst, group(i), 16)
	}
	return dst
}

func (v *Value) appendLabels(dst []byte) ([]byte, Reading) {
	n, labels := v.Ordinal(), v.Col.Labels
	switch {
	case n == 0:
		return dst, Exact
	case v.Col.Type == TypeEnum && n <= uint64(len(labels)):
		return append(dst, labels[n-1]...), Exact
	case v.Col.Type == TypeEnum || bits.Len64(n) > len(labels):
		return strconv.AppendUint(dst, n, 10), UnknownLabels
	}
	for start := len(dst); n != 0; n &= n - 1 {
		if len(dst) > start { // so, as on the server, no comma follows a leading empty label
			dst = append(dst, ',')
		}
		dst = append(dst, labels[bits.TrailingZeros64(n)]...)
	}
	return dst, Exact
}

func (v *Value) appendHex(dst []byte) []byte {
	return appendHexDigits(append(dst, "0x"...), v.Raw, v.droppedZeros())
}

// appendHexDigits appends b, and then that many zero bytes, in upper-case hex.
func appendHexDigits(dst, b []byte, zeros int) []byte {
	dst = digits.AppendHex(dst, b)
	for range zeros {
		dst = append(dst, "00"...)
	}
	return dst
}
