package compare

import (
	"bytes"
	"slices"
	"strings"

	"binlens/core/decimal"
	"binlens/core/value"
)

// containsInJSON spares most documents the formatting.
func containsInJSON(n *Needle) Test {
	shown, clue := containsShown(n), n.jsonClue()
	if clue == nil {
		return Test{Judge: shown}
	}
	return Test{Clue: clue, Judge: func(v *value.Value) Truth {
		if !clue.In(v.Raw) {
			return No
		}
		return shown(v)
	}}
}

// jsonClue returns the longest part of the needle that can only be in a key or
// a string, which binary JSON stores as they are. It is nil if there is none.
func (n *Needle) jsonClue() *Needle {
	text, longest := string(n.text), ""
	if strings.Contains(text, `\`) {
		return nil
	}
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(`"{}[],:`, r) }) {
		part = strings.TrimSpace(part)
		if len(part) > len(longest) && strings.Trim(part, digits+"-+.e ") != "" && !strings.Contains("true,false,null", part) {
			longest = part
		}
	}
	if longest == "" {
		return nil
	}
	return NewNeedle(longest)
}

// numberInJSON finds a number as a part of a string, or as a whole number of the document.
func numberInJSON(n *Needle, l *Literal) Test {
	shown := containsShown(n)
	width := 8
	if l.number.negative {
		width = 2 // the narrowest integer of a document
	}
	stored := []*Needle{
		integerClue(width, l.number.integer()),
		floatTest(&value.Column{Type: value.TypeDouble}, Equal, &l.number).Clue,
	}
	var text []byte
	return Test{Judge: func(v *value.Value) Truth {
		if n.In(v.Raw) {
			return shown(v)
		}
		if !slices.ContainsFunc(stored, func(clue *Needle) bool { return clue == nil || clue.In(v.Raw) }) && !mayHoldDecimal(v.Raw) {
			return No
		}
		text, _ = v.AppendText(text[:0])
		for word := range bytes.SplitSeq(text, []byte{' '}) {
			if held, ok := readNumber(bytes.Trim(word, "[]},")); ok && held.compare(&l.number) == 0 {
				return Yes
			}
		}
		return No
	}}
}

// mayHoldDecimal looks for the start of an opaque DECIMAL: its type, and a
// length that agrees with the precision and scale after it.
func mayHoldDecimal(document []byte) bool {
	const header = 4
	for i, c := range document[:max(len(document)-header, 0)] {
		if c == byte(value.TypeDecimal) && int(document[i+1]) == 2+decimal.Size(int(document[i+2]), int(document[i+3])) && document[i+1] > 2 {
			return true
		}
	}
	return false
}
