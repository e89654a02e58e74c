package compare

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode"
	"unicode/utf8"

	"binlens/core/charset"
)

// Needle finds a text in any case, or bytes as they are.
type Needle struct {
	text    []byte // folded, if anyCase
	anyCase bool
	probes  []probe
}

// probe is two bytes of one spelling of a needle, with the case bit of ASCII set.
type probe struct {
	first, later byte
	distance     int
}

const caseBit = 0x20

func probeOf(spelling []byte) probe {
	last := len(spelling) - 1
	return probe{spelling[0] | caseBit, spelling[last] | caseBit, last}
}

// NewNeedle returns a needle for UTF-8 text in any case.
func NewNeedle(text string) *Needle {
	// Spellings multiply, so the probes reach no further than two letters that have several.
	const maxSpellings = 3
	n, spellings := &Needle{anyCase: true}, [][]byte{nil}
	for _, r := range text {
		if n.text = utf8.AppendRune(n.text, fold(r)); len(spellings) < maxSpellings {
			spellings = spellOn(spellings, r)
		}
	}
	for _, spelling := range spellings {
		if len(spelling) > 0 && !slices.Contains(n.probes, probeOf(spelling)) {
			n.probes = append(n.probes, probeOf(spelling))
		}
	}
	return n
}

// spellOn appends each case of a letter to each spelling. For ASCII, one stands for both.
func spellOn(spellings [][]byte, r rune) (longer [][]byte) {
	for variant, more := r, true; more; more = variant != r && r >= utf8.RuneSelf {
		for i := 0; i < len(spellings) && fold(variant) == fold(r); i++ {
			longer = append(longer, utf8.AppendRune(slices.Clip(spellings[i]), variant))
		}
		variant = unicode.SimpleFold(variant)
	}
	return longer
}

func exactNeedle(b []byte) *Needle {
	if len(b) == 0 {
		return &Needle{}
	}
	return &Needle{text: b, probes: []probe{probeOf(b)}}
}

// nowhere returns a needle that is never found, as it has no probe.
func nowhere() *Needle { return &Needle{text: []byte{0}, anyCase: true} }

// fold gives all cases of a letter one form, but never makes another letter an ASCII one.
func fold(r rune) rune {
	if lower := unicode.ToLower(unicode.ToUpper(r)); lower >= utf8.RuneSelf || r < utf8.RuneSelf {
		return lower
	}
	return r
}

// Same reports whether two needles, which may be nil, find the same.
func (n *Needle) Same(o *Needle) bool {
	return n == o || n != nil && o != nil && n.anyCase == o.anyCase && bytes.Equal(n.text, o.text) && len(n.probes) == len(o.probes)
}

// In reports whether the needle is in b.
func (n *Needle) In(b []byte) bool {
	for _, p := range n.probes {
		for i := p.skip(b, 0); i+p.distance < len(b); i = p.skip(b, i+1) {
			if n.starts(b[i:]) {
				return true
			}
		}
	}
	return len(n.text) == 0
}

// skip returns the first place from i on where the probe fits, or one too near the end of b for it.
func (p probe) skip(b []byte, i int) int {
	const ones, caseBits, topBits, stride = 0x0101010101010101, 0x2020202020202020, 0x8080808080808080, 32
	first, later := uint64(p.first)*ones, uint64(p.later)*ones
	// Eight places are probed at a time. The lowest bit of the result is in the byte of the first that fits.
	hits := func(a, b []byte) uint64 {
		x := (binary.LittleEndian.Uint64(a) | caseBits ^ first) | (binary.LittleEndian.Uint64(b) | caseBits ^ later)
		return (x - ones) &^ x & topBits
	}
	for ; i+p.distance+stride <= len(b); i += stride {
		x, y := (*[stride]byte)(b[i:]), (*[stride]byte)(b[i+p.distance:])
		if hits(x[:], y[:])|hits(x[8:], y[8:])|hits(x[16:], y[16:])|hits(x[24:], y[24:]) != 0 {
			break
		}
	}
	for ; i+p.distance+8 <= len(b); i += 8 {
		if found := hits(b[i:], b[i+p.distance:]); found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for i+p.distance < len(b) && b[i]|caseBit != p.first {
		i++
	}
	return i
}

func (n *Needle) starts(b []byte) bool {
	if !n.anyCase {
		return bytes.HasPrefix(b, n.text)
	}
	text := n.text
	for len(text) > 0 && len(b) > 0 {
		if c := b[0]; text[0] < utf8.RuneSelf {
			if c != text[0] && (c-'A' > 'Z'-'A' || c|caseBit != text[0]) {
				return false
			}
			text, b = text[1:], b[1:]
			continue
		}
		want, wantSize := utf8.DecodeRune(text)
		r, size := utf8.DecodeRune(b)
		if size == 1 || r != want && fold(r) != want {
			return false
		}
		text, b = text[wantSize:], b[size:]
	}
	return len(text) == 0
}

// verbatimIn reports whether text in a character set that holds the needle
// holds the needle's own bytes. An unknown character set is read as UTF-8.
func (n *Needle) verbatimIn(c *charset.Charset) bool {
	return c == nil || c.IsUTF8() || c == charset.Binary || c.ASCII && c.Reversible && charset.IsASCII(n.text)
}
