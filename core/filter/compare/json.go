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
		if !slices.ContainsFunc(stored, func(clue *Needle) bool { return clue == nil || clue.In(v.Raw) }) && !mayHoldDecimal(v.Raw, &l.number) {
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

// mayHoldDecimal looks for the bytes of an opaque DECIMAL that equals a number:
// its type, length, precision, scale and digits.
func mayHoldDecimal(document []byte, want *number) bool {
	const header = 4
	var buffer [decimal.MaxPrecision + len("-0.")]byte
	for rest := document; ; rest = rest[1:] {
		i := bytes.IndexByte(rest, byte(value.TypeDecimal))
		if i < 0 || len(rest)-i <= header {
			return false
		}
		rest = rest[i:]
		end := min(max(2+int(rest[1]), header), len(rest))
		if text, ok := decimal.Append(buffer[:0], rest[header:end], int(rest[2]), int(rest[3])); ok {
			if held, _ := readNumber(text); held.compare(want) == 0 {
				return true
			}
		}
	}
}
