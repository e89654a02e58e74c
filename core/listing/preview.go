package listing

import (
	"fmt"

	"binlens/core/decode"
	"binlens/core/rows"
	"binlens/core/show"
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
		names = append(names, t.ColumnName(i))
	}
	return "(" + show.List(names) + ")"
}

// preview describes the first row of a rows event.
func preview(e *decode.Event, masked bool) string {
	var it rows.Iterator
	if it.Reset(e.Table, &e.Rows); !it.Next() {
		return ""
	}
	text := show.ChangeLine(show.Options{Masked: masked, Limit: previewBytes}.Change(e, 0, &it.Row))
	if e.RowCount > 1 {
		return "First row: " + text
	}
	return text
}
