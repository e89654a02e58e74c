package charset

import (
	_ "embed" // for corrections.txt
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
)

//go:embed corrections.txt
var corrections string

const (
	// none marks a code that stands for no character.
	none = utf8.RuneError
	// eucThirdPlane leads the three-byte codes of EUC-JP. A table holds those
	// under their last two bytes with the top bit cleared.
	eucThirdPlane = 0x8f
)

// singleByte makes a character set from the nearest code page of x/text.
func singleByte(name string, base *charmap.Charmap) *Charset {
	table := sync.OnceValue(func() []uint16 {
		t := make([]uint16, 256)
		for code := range t {
			t[code] = uint16(base.DecodeByte(byte(code)))
		}
		return corrected(name, t)
	})
	return &Charset{
		Name: name, MinBytes: 1, MaxBytes: 1,
		ASCII:      name != "swe7",     // has letters in place of brackets
		Reversible: name != "armscii8", // has its punctuation twice
		table:      table,
		decode:     func([]uint16, []byte) (rune, int) { return 0, 0 },
		repertoire: repertoireOf(table),
	}
}

// multiByte makes a character set from the nearest East Asian encoding of x/text.
func multiByte(name string, maxBytes int, base encoding.Encoding) *Charset {
	table := sync.OnceValue(func() []uint16 { return corrected(name, tabulate(base, maxBytes)) })
	decode := func(t []uint16, src []byte) (rune, int) {
		switch {
		case len(src) < 2:
			return 0, 0
		case maxBytes == 3 && src[0] == eucThirdPlane && len(src) >= 3 && src[1] > 0x80:
			return lookUp(t, int(src[1]&0x7f)<<8|int(src[2]), 3)
		case maxBytes == 4 && src[1] <= '9' && len(src) >= 4:
			return decodeGB18030(base, src[:4])
		}
		return lookUp(t, int(src[0])<<8|int(src[1]), 2)
	}
	return &Charset{Name: name, MinBytes: 1, MaxBytes: maxBytes, ASCII: true, table: table, decode: decode, repertoire: repertoireOf(table)}
}

func lookUp(table []uint16, code, size int) (rune, int) {
	if table[code] == none {
		return 0, 0
	}
	return rune(table[code]), size
}

// decodeGB18030 reads a four-byte code. There are too many for a table.
func decodeGB18030(base encoding.Encoding, code []byte) (rune, int) {
	switch string(code) {
	case "\x81\x35\xf4\x37": // moved by the 2005 edition, which MySQL follows
		return 0xe7c7, 4
	case "\x84\x31\xa4\x37":
		return utf8.RuneError, 4
	}
	if r := decodeOne(base.NewDecoder(), make([]byte, utf8.UTFMax), code); r != none {
		return r, 4
	}
	return 0, 0
}

// tabulate lists the character of every code of up to three bytes.
func tabulate(base encoding.Encoding, maxBytes int) []uint16 {
	decoder, scratch, buf := base.NewDecoder(), make([]byte, utf8.UTFMax), make([]byte, 0, 3)
	table := make([]uint16, 1<<16)
	for code := range table {
		high, low := byte(code>>8), byte(code)
		r := none
		switch {
		case high == 0:
			r = decodeOne(decoder, scratch, append(buf, low))
		case high >= 0x80:
			r = decodeOne(decoder, scratch, append(buf, high, low))
		case maxBytes == 3:
			r = decodeOne(decoder, scratch, append(buf, eucThirdPlane, high|0x80, low))
		}
		table[code] = uint16(min(r, none))
	}
	return table
}

// decodeOne returns the character of a code, or none unless it is exactly one.
func decodeOne(decoder *encoding.Decoder, scratch, code []byte) rune {
	n, _, err := decoder.Transform(scratch, code, true)
	r, size := utf8.DecodeRune(scratch[:n])
	if err != nil || size != n {
		return none
	}
	return r
}

// corrected applies the lines of corrections.txt for one character set.
func corrected(name string, table []uint16) []uint16 {
	for line := range strings.Lines(corrections) {
		entries, found := strings.CutPrefix(line, name+" ")
		if !found {
			continue
		}
		for entry := range strings.FieldsSeq(entries) {
			codes, char, mapped := strings.Cut(entry, ":")
			from, to, _ := strings.Cut(codes, "-")
			first := hexNumber(from)
			for code := first; code <= max(first, hexNumber(to)); code++ {
				table[code] = none
				if mapped {
					table[code] = uint16(hexNumber(char) + code - first)
				}
			}
		}
	}
	return table
}

// hexNumber reads a number of the embedded table; an absent one is 0.
func hexNumber(s string) uint64 {
	n, _ := strconv.ParseUint(s, 16, 16)
	return n
}
