package charset

import (
	"strings"
	"sync"
	"unicode/utf8"
)

// planeSize is the number of characters that UTF-16 writes without surrogates.
const planeSize = 1 << 16

type repertoire [planeSize / 8]byte

func repertoireOf(table func() []uint16) func() *repertoire {
	return sync.OnceValue(func() *repertoire {
		var bits repertoire
		for _, r := range table() {
			bits[r/8] |= 1 << (r % 8)
		}
		return &bits
	})
}

// Stored returns text as a server stores it in c: with ? for each character that c lacks.
func (c *Charset) Stored(text string) string {
	if c == Binary || c.MaxBytes == utf8.UTFMax {
		return text
	}
	return strings.Map(func(r rune) rune {
		if r == utf8.RuneError || r < utf8.RuneSelf && c.ASCII {
			return r
		}
		if r >= planeSize || c.repertoire != nil && c.repertoire()[r/8]&(1<<(r%8)) == 0 {
			return '?'
		}
		return r
	}, text)
}
