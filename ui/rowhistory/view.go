// Package rowhistory is the History view: a form that names a row, and that row's history.
package rowhistory

import (
	"net/url"
	"strings"

	"binlens/core/model"
	"binlens/ui/state"
)

// View is the History view. Its subject is a term.Row, or else what subjectOf writes.
type View struct{ state.Ref }

func (c *View) query() model.HistoryQuery {
	if row, ok := strings.CutPrefix(c.App.Subject, "row:"); ok {
		return model.HistoryQuery{Row: row}
	}
	values, _ := url.ParseQuery(c.App.Subject) // what does not parse stays empty
	return model.HistoryQuery{Row: values.Get("row"), Table: values.Get("table"), Where: values.Get("where"), By: values.Get("by")}
}

func subjectOf(q model.HistoryQuery) string {
	return url.Values{"row": {q.Row}, "table": {q.Table}, "where": {q.Where}, "by": {q.By}}.Encode()
}

func namesRow(q model.HistoryQuery) bool { return q.Row != "" || q.Where != "" }
