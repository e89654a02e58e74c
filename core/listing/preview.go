package listing

import (
	"fmt"

	"binlens/core/decode"
	"binlens/core/filter"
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

// preview describes the first picked row of a rows event.
func preview(e *decode.Event, picked filter.Rows, o show.Options) string {
	var it rows.Iterator
	it.Reset(e.Table, &e.Rows)
	row := -1
	for row < 0 || !picked.Has(row) {
		if row++; !it.Next() {
			return ""
		}
	}
	text := show.ChangeLine(o.Within(previewBytes).Change(e, row, &it.Row))
	if !picked.All() {
		return "First match: " + text
	}
	if e.RowCount > 1 {
		return "First row: " + text
	}
	return text
}
