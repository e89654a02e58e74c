package wire

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	hexPreviewBytes  = 32
	textPreviewBytes = 1024
)

// Field is a named range of bytes, [Start, End), with its decoded value.
type Field struct {
	Name     string  `json:"name"`
	Value    string  `json:"value,omitempty"`
	Start    int     `json:"start"`
	End      int     `json:"end"`
	Children []Field `json:"children,omitempty"`
}

// Trace collects the fields that a decoder reads. The zero value is ready.
type Trace struct {
	Fields []Field
	open   []Field
}

func (t *Trace) siblings() *[]Field {
	if n := len(t.open); n > 0 {
		return &t.open[n-1].Children
	}
	return &t.Fields
}

// Add records a field in the innermost open group.
func (t *Trace) Add(name, value string, start, end int) {
	list := t.siblings()
	*list = append(*list, Field{Name: name, Value: value, Start: start, End: end})
}

// Begin opens a group that starts at the given offset.
func (t *Trace) Begin(name string, start int) {
	t.open = append(t.open, Field{Name: name, Start: start})
}

// End closes the innermost group at the given offset.
func (t *Trace) End(end int) {
	group := t.open[len(t.open)-1]
	group.End = end
	t.open = t.open[:len(t.open)-1]
	list := t.siblings()
	*list = append(*list, group)
}

func (t *Trace) abandon() {
	if parts := *t.siblings(); len(parts) > 0 {
		t.End(parts[len(parts)-1].End)
	} else {
		t.open = t.open[:len(t.open)-1]
	}
}

func (t *Trace) show(value string) {
	if list := *t.siblings(); len(list) > 0 {
		list[len(list)-1].Value = value
	}
}

// Expand gives the field that was recorded last a new value and its parts.
func (t *Trace) Expand(value string, parts []Field) {
	if list := *t.siblings(); len(list) > 0 {
		list[len(list)-1].Value, list[len(list)-1].Children = value, parts
	}
}

func (t *Trace) summarize(omit []string) {
	list := *t.siblings()
	var values []string
	for _, part := range list[len(list)-1].Children {
		if !slices.Contains(omit, part.Name) {
			values = append(values, part.Value)
		}
	}
	t.show(strings.Join(values, ", "))
}

func hexPreview(b []byte) string {
	if len(b) > hexPreviewBytes {
		return fmt.Sprintf("%x… (%d more bytes)", b[:hexPreviewBytes], len(b)-hexPreviewBytes)
	}
	return fmt.Sprintf("%x", b)
}

func textPreview(b []byte) string {
	if !utf8.Valid(b) {
		return hexPreview(b)
	}
	if len(b) <= textPreviewBytes {
		return string(b)
	}
	start := CutText(b, textPreviewBytes)
	return fmt.Sprintf("%s… (%d more bytes)", start, len(b)-len(start))
}

// CutText returns the whole characters in the first limit bytes of UTF-8 text.
func CutText(text []byte, limit int) []byte {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}
