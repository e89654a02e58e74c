package compare

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"binlens/core/charset"
)

// Needle finds a text in any case, or bytes as they are. It is not safe for concurrent use.
type Needle struct {
	text    []byte
	anyCase bool
	// wide says that the text has letters outside ASCII that come in two cases.
	wide    bool
	lowered []byte
	inJSON  *Needle // see jsonClue
}

// NewNeedle returns a needle for UTF-8 text in any case.
func NewNeedle(text string) *Needle {
	cased := func(r rune) bool { return r >= utf8.RuneSelf && unicode.SimpleFold(r) != r }
	return &Needle{text: appendLower(nil, []byte(text)), anyCase: true, wide: strings.ContainsFunc(text, cased)}
}

func exactNeedle(b []byte) *Needle { return &Needle{text: b} }

// appendLower keeps bytes that are not UTF-8, and never turns another letter into an ASCII one.
func appendLower(dst, src []byte) []byte {
	for i := 0; i < len(src); {
		r, size := rune(src[i]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRune(src[i:])
		}
		if size == 1 {
			dst = append(dst, lowerASCII(src[i]))
		} else if lower := unicode.ToLower(unicode.ToUpper(r)); lower >= utf8.RuneSelf {
			dst = utf8.AppendRune(dst, lower)
		} else {
			dst = append(dst, src[i:i+size]...)
		}
		i += size
	}
	return dst
}

func lowerASCII(c byte) byte {
	if c-'A' <= 'Z'-'A' {
		return c + 'a' - 'A'
	}
	return c
}

// In reports whether the needle is in b.
func (n *Needle) In(b []byte) bool {
	if len(n.text) == 0 {
		return true
	}
	if n.wide {
		if charset.ASCIIPrefix(b) == len(b) {
			return false
		}
		n.lowered = appendLower(n.lowered[:0], b)
		b = n.lowered
	}
	// Eight places at a time are tried for the first and last byte, with the case bit set.
	const ones, caseBits, topBits = 0x0101010101010101, 0x2020202020202020, 0x8080808080808080
	last := len(n.text) - 1
	head, tail := uint64(n.text[0])*ones|caseBits, uint64(n.text[last])*ones|caseBits
	i := 0
	for ; i+last+8 <= len(b); i += 8 {
		x := ((binary.LittleEndian.Uint64(b[i:]) | caseBits) ^ head) | ((binary.LittleEndian.Uint64(b[i+last:]) | caseBits) ^ tail)
		for hits := (x - ones) &^ x & topBits; hits != 0; hits &= hits - 1 {
			if n.starts(b[i+bits.TrailingZeros64(hits)/8:]) {
				return true
			}
		}
	}
	for ; i+last < len(b); i++ {
		if b[i]|0x20 == byte(head) && n.starts(b[i:]) {
			return true
		}
	}
	return false
}

func (n *Needle) starts(b []byte) bool {
	if !n.anyCase {
		return bytes.HasPrefix(b, n.text)
	}
	for i, c := range n.text {
		if lowerASCII(b[i]) != c {
			return false
		}
	}
	return true
}

// VerbatimIn reports whether text in a character set that holds the needle
// holds the needle's own bytes. An unknown character set is read as UTF-8.
func (n *Needle) VerbatimIn(c *charset.Charset) bool {
	return c == nil || c.IsUTF8() || c == charset.Binary || c.ASCII && c.Reversible && charset.ASCIIPrefix(n.text) == len(n.text)
}
