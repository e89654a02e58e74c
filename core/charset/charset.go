// Package charset knows the character sets and collations of MySQL and MariaDB,
// and turns their bytes into UTF-8 exactly as the servers do.
package charset

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"

	"binlens/core/digits"
)

// Charset is a server character set. There is one pointer for each, so they
// compare with ==.
type Charset struct {
	Name               string
	MinBytes, MaxBytes int // of one character
	// ASCII says that bytes below 0x80 on their own are the ASCII characters.
	ASCII bool
	// Reversible says that the server converts decoded text back to the same
	// bytes. Elsewhere, several codes can stand for one character.
	Reversible bool

	// table, if the set has one, gives the character of each code.
	table func() []uint16
	// decode reads one character that the table does not have under its first byte.
	// The size is 0 when there is none. It is nil where the bytes are UTF-8 already.
	decode func(table []uint16, src []byte) (r rune, size int)
	// repertoire has a bit for each character of a set that lacks some below U+10000.
	repertoire func() *repertoire
}

// The character sets that other packages name. Binary decodes as UTF-8, as it
// does when a server converts it.
var (
	Binary  = &Charset{Name: "binary", MinBytes: 1, MaxBytes: 1, ASCII: true}
	UTF8MB4 = &Charset{Name: "utf8mb4", MinBytes: 1, MaxBytes: 4, ASCII: true, Reversible: true}
	UTF8MB3 = &Charset{Name: "utf8mb3", MinBytes: 1, MaxBytes: 3, ASCII: true, Reversible: true}
	Latin1  = singleByte("latin1", charmap.Windows1252)
)

var all = []*Charset{
	UTF8MB4, UTF8MB3, Latin1, Binary,
	{Name: "ucs2", MinBytes: 2, MaxBytes: 2, Reversible: true, decode: decodeUCS2},
	{Name: "utf16", MinBytes: 2, MaxBytes: 4, Reversible: true, decode: utf16Decoder(binary.BigEndian)},
	{Name: "utf16le", MinBytes: 2, MaxBytes: 4, Reversible: true, decode: utf16Decoder(binary.LittleEndian)},
	{Name: "utf32", MinBytes: 4, MaxBytes: 4, Reversible: true, decode: decodeUTF32},
	singleByte("armscii8", charmap.ISO8859_1),
	singleByte("ascii", charmap.ISO8859_1),
	singleByte("cp1250", charmap.Windows1250),
	singleByte("cp1251", charmap.Windows1251),
	singleByte("cp1256", charmap.Windows1256),
	singleByte("cp1257", charmap.Windows1257),
	singleByte("cp850", charmap.CodePage850),
	singleByte("cp852", charmap.CodePage852),
	singleByte("cp866", charmap.CodePage866),
	singleByte("dec8", charmap.ISO8859_1),
	singleByte("geostd8", charmap.Windows1252),
	singleByte("greek", charmap.ISO8859_7),
	singleByte("hebrew", charmap.ISO8859_8),
	singleByte("hp8", charmap.ISO8859_1),
	singleByte("keybcs2", charmap.CodePage437),
	singleByte("koi8r", charmap.KOI8R),
	singleByte("koi8u", charmap.KOI8U),
	singleByte("latin2", charmap.ISO8859_2),
	singleByte("latin5", charmap.ISO8859_9),
	singleByte("latin7", charmap.ISO8859_13),
	singleByte("macce", charmap.Macintosh),
	singleByte("macroman", charmap.Macintosh),
	singleByte("swe7", charmap.ISO8859_1),
	singleByte("tis620", charmap.Windows874),
	multiByte("big5", 2, traditionalchinese.Big5),
	multiByte("cp932", 2, japanese.ShiftJIS),
	multiByte("eucjpms", 3, japanese.EUCJP),
	multiByte("euckr", 2, korean.EUCKR),
	multiByte("gb18030", 4, simplifiedchinese.GB18030),
	multiByte("gb2312", 2, simplifiedchinese.GBK),
	multiByte("gbk", 2, simplifiedchinese.GBK),
	multiByte("sjis", 2, japanese.ShiftJIS),
	multiByte("ujis", 3, japanese.EUCJP),
}

// All returns every character set.
func All() []*Charset { return slices.Clone(all) }

// ByName returns the character set with that name, or that of the collation
// with that name, in any case. It returns nil for an unknown name, and for
// MariaDB's "uca1400_ai_ci" and its like, which fit several character sets.
func ByName(name string) *Charset {
	name, _, _ = strings.Cut(name, "_")
	if strings.EqualFold(name, "utf8") {
		return UTF8MB3
	}
	for _, c := range all {
		if strings.EqualFold(name, c.Name) {
			return c
		}
	}
	return nil
}

// IsUTF8 reports whether text in c needs no conversion.
func (c *Charset) IsUTF8() bool { return c == UTF8MB4 || c == UTF8MB3 }

// AppendUTF8 appends src as UTF-8. When some of src does not decode, it
// returns dst as it was and false.
func (c *Charset) AppendUTF8(dst, src []byte) (out []byte, ok bool) {
	out, n := c.appendPrefix(dst, src)
	if n < len(src) {
		return dst, false
	}
	return out, true
}

// AppendDisplay appends src as valid UTF-8, with each byte that does not decode
// as \xNN. A nil c stands for utf8mb4.
func (c *Charset) AppendDisplay(dst, src []byte) []byte {
	if c == nil {
		c = UTF8MB4
	}
	for {
		var n int
		if dst, n = c.appendPrefix(dst, src); n == len(src) {
			return dst
		}
		next := min(n+c.MinBytes, len(src))
		for ; n < next; n++ {
			dst = digits.AppendHex(append(dst, `\x`...), src[n:n+1])
		}
		src = src[next:]
	}
}

// appendPrefix appends as much of src as decodes, and says how much that was.
func (c *Charset) appendPrefix(dst, src []byte) (out []byte, n int) {
	if c.decode == nil {
		n = validUTF8Prefix(src)
		return append(dst, src[:n]...), n
	}
	var table []uint16
	for n < len(src) {
		// A lone space between words is not worth the calls.
		if c.ASCII && src[n] < utf8.RuneSelf && (table == nil || n+1 < len(src) && src[n+1] < utf8.RuneSelf) {
			end := n + ASCIIPrefix(src[n:])
			dst, n = append(dst, src[n:end]...), end
			continue
		}
		if table == nil && c.table != nil {
			table = c.table()
		}
		r, size := rune(0), 1
		if table != nil && table[src[n]] != none {
			r = rune(table[src[n]])
		} else if r, size = c.decode(table, src[n:]); size == 0 {
			break
		}
		dst, n = utf8.AppendRune(dst, r), n+size
	}
	return dst, n
}

func validUTF8Prefix(src []byte) int {
	if utf8.Valid(src) {
		return len(src)
	}
	for n := 0; ; {
		r, size := utf8.DecodeRune(src[n:])
		if r == utf8.RuneError && size <= 1 {
			return n
		}
		n += size
	}
}

// IsASCII reports whether every byte of src is below 0x80.
func IsASCII(src []byte) bool { return ASCIIPrefix(src) == len(src) }

// ASCIIPrefix returns the number of leading bytes of src below 0x80.
func ASCIIPrefix(src []byte) int {
	n := 0
	for n+8 <= len(src) && binary.LittleEndian.Uint64(src[n:])&0x8080808080808080 == 0 {
		n += 8
	}
	for n < len(src) && src[n] < utf8.RuneSelf {
		n++
	}
	return n
}
