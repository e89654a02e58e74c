package charset

import (
	"bytes"
	_ "embed" // for equals.txt
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

//go:embed equals.txt
var equalsList string

// equals holds, for each family of collations, what a letter counts as.
var equals = sync.OnceValue(func() map[string]map[rune]string {
	families, family := map[string]map[rune]string{}, map[rune]string(nil)
	for line := range strings.Lines(equalsList) {
		if line[0] == '#' {
			continue
		}
		for group := range strings.FieldsSeq(line) {
			plain, letters, isGroup := strings.Cut(group, "=")
			if !isGroup {
				family = map[rune]string{}
				families[strings.Trim(group, "[]")] = family
			}
			for _, r := range letters {
				family[r] = plain
			}
		}
	}
	return families
})

// Folding tells which texts a collation counts as equal. It knows trailing
// spaces and case in all collations, and the accents of Latin, Greek and
// Cyrillic letters in those that are not for one language. The zero value compares bytes.
type Folding struct {
	charset           *Charset
	pads, ignoresCase bool
	turkish           bool            // I is not the capital of i
	casesLetters      bool            // it knows the case of letters beyond ASCII
	letters           map[rune]string // nil where only case is known
}

// FoldingOf returns the folding of a collation. Without a name it is the
// default of the character set, and without that the default of most.
func FoldingOf(c *Charset, collation string) Folding {
	if c == Binary {
		return Folding{}
	}
	has := func(part string) bool { return strings.Contains(collation, part) }
	f := Folding{charset: c, pads: !has("nopad") && !has("_0900_"), ignoresCase: collation == "" || strings.HasSuffix(collation, "_ci")}
	f.turkish = has("turkish") || has("_tr_") || collation == "" && c != nil && c.Name == "latin5"
	variant := strings.Replace(collation, "_nopad", "", 1)
	if ByName(variant) != nil {
		_, variant, _ = strings.Cut(variant, "_")
	}
	isUnicode := c != nil && (strings.HasPrefix(c.Name, "utf") || c.Name == "ucs2")
	f.casesLetters = isUnicode || c != nil && c.MaxBytes == 1 && c.Name != "hp8" && c.Name != "keybcs2"
	switch {
	case c == Latin1 && (variant == "" || variant == "swedish_ci"):
		f.letters = equals()["latin1_swedish_ci"]
	case !isUnicode:
	case variant == "" || variant == "general_ci":
		f.letters = equals()["general"]
	case variant == "unicode_ci" || variant == "unicode_520_ci" || variant == "0900_ai_ci" || variant == "uca1400_ai_ci":
		f.letters = equals()["uca"]
	}
	return f
}

// Append appends bytes that are equal for two texts that the collation counts as equal.
// With a prefix, only that many characters count, as in an index on one.
func (f *Folding) Append(dst, src []byte, prefix int) []byte {
	if f.charset != nil && !f.charset.IsUTF8() {
		text, ok := f.charset.AppendUTF8(nil, src)
		if !ok {
			return append(dst, src...)
		}
		src = text
	}
	return f.AppendUTF8(dst, src, prefix)
}

// AppendUTF8 is Append for text in UTF-8, whatever the character set.
func (f *Folding) AppendUTF8(dst, src []byte, prefix int) []byte {
	start, whole := len(dst), f.charset != nil || f.pads // an unknown character set is most likely UTF-8
	for n := 0; len(src) > 0 && (prefix == 0 || n < prefix); n++ {
		r, size := rune(src[0]), 1
		if r >= utf8.RuneSelf && whole {
			r, size = utf8.DecodeRune(src)
		}
		dst, src = f.appendLetter(dst, r, src[:size]), src[size:]
	}
	if f.pads {
		return dst[:start+len(bytes.TrimRight(dst[start:], " "))]
	}
	return dst
}

// lastCased is the last letter whose case all collations know.
const lastCased = 'џ'

func (f *Folding) appendLetter(dst []byte, r rune, raw []byte) []byte {
	switch {
	case !f.ignoresCase || f.turkish && (r == 'I' || r == 'İ'):
	case r < utf8.RuneSelf || f.letters == nil && f.casesLetters && r <= lastCased:
		return utf8.AppendRune(dst, unicode.ToLower(r))
	default:
		if plain, known := f.letters[r]; known {
			return append(dst, plain...)
		}
	}
	return append(dst, raw...)
}
