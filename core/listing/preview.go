package listing

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"binlens/core/decode"
	"binlens/core/rows"
	"binlens/core/value"
)

// previewBytes is the longest value that a preview spells out.
const previewBytes = 80

// columnList summarises a table map.
func columnList(t *rows.Table) string {
	if t.NamesFrom == rows.NoNames {
		return fmt.Sprintf("columns: %d, names unknown", len(t.Columns))
	}
	var names []string
	for i := range t.Columns {
		names = append(names, columnName(t, i))
	}
	return "(" + join(names) + ")"
}

func columnName(t *rows.Table, i int) string {
	if name := t.Columns[i].Name; name != "" {
		return name
	}
	return "@" + strconv.Itoa(i+1)
}

// preview describes the first row of a rows event: its values, or for an update
// its key and what changed.
func preview(e *decode.Event, masked bool) string {
	var it rows.Iterator
	if it.Reset(e.Table, &e.Rows); !it.Next() {
		return ""
	}
	show := previewValue
	if masked {
		show = func(value.Value) string { return "?" }
	}
	var keys, parts []string
	before, after := it.Row.Before, it.Row.After
	for i := range e.Table.Columns {
		name := columnName(e.Table, i)
		had := before != nil && before[i].State != value.NotLogged
		has := after != nil && after[i].State != value.NotLogged
		switch {
		case had && has && !before[i].Equal(after[i]):
			parts = append(parts, name+": "+show(before[i])+" → "+show(after[i]))
		case had && after == nil:
			parts = append(parts, name+"="+show(before[i]))
		case had && slices.Contains(e.Table.Key, i):
			keys = append(keys, name+"="+show(before[i]))
		case has && before == nil:
			parts = append(parts, name+"="+show(after[i]))
		case has && !had:
			parts = append(parts, name+" → "+show(after[i]))
		}
	}
	text := join(append(keys, parts...))
	if e.RowCount > 1 {
		return "First row: " + text
	}
	return text
}

func previewValue(v value.Value) string {
	switch {
	case v.State == value.Null:
		return "NULL"
	case v.State == value.Undecodable:
		return "(undecodable)"
	case v.State == value.Diff:
		return "(JSON changes)"
	case len(v.Raw) > previewBytes:
		return fmt.Sprintf("(%d bytes)", len(v.Raw))
	}
	text, reading := v.AppendText(nil)
	_, isNumber := v.Float()
	switch {
	case reading == value.AmbiguousSign:
		signed, unsigned := v.Integers()
		return fmt.Sprintf("(%d or %d)", signed, unsigned)
	case reading == value.UnknownLabels:
		return "#" + string(text)
	case reading == value.UnknownCharset && utf8.RuneCount(text) < len(text):
		return "'" + string(text) + "' (if UTF-8)"
	case isNumber || reading == value.Bytes || reading == value.Exact && v.Col.IsBinary():
		return string(text)
	case v.Col.Type == value.TypeTimestamp || v.Col.Type == value.TypeTimestamp2:
		return "'" + string(text) + "' UTC"
	}
	return "'" + string(text) + "'"
}

// join lists as many whole items as fit in a summary, and counts the rest.
func join(items []string) string {
	size := 0
	for i, item := range items {
		if size += len(item); size > summaryBytes && i > 0 {
			return fmt.Sprintf("%s and %d more", strings.Join(items[:i], ", "), len(items)-i)
		}
	}
	return strings.Join(items, ", ")
}
