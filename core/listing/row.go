package listing

import (
	"cmp"
	"context"
	"fmt"

	"binlens/core/charset"
	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/filter"
	"binlens/core/filter/term"
	"binlens/core/model"
	"binlens/core/rows"
	"binlens/core/show"
	"binlens/core/sqltext"
)

// summaryBytes is about the most text that a row carries.
const summaryBytes = 512

// Row returns the row of one event, whatever the filter.
func (l Listing) Row(ctx context.Context, e *decode.Event) model.EventRow {
	return l.row(ctx, e, filter.Rows{Count: e.RowCount})
}

func (l Listing) row(ctx context.Context, e *decode.Event, picked filter.Rows) model.EventRow {
	row := model.EventRow{
		Seq: e.Seq, Txn: model.NoEvent, File: e.File.Name, Position: e.Position(), Size: cmp.Or(e.Length, int64(e.Size)),
		Time: int64(e.Time), ServerID: e.ServerID, Type: "Unreadable",
		Change: change(e), Inner: e.Inner, Damaged: e.Problem != "",
	}
	if !e.Gap {
		row.Type = e.Format.TypeName(e.Type)
	}
	if e.Txn != nil {
		row.Txn, row.Span, row.Outcome = e.Txn.Seq, span(e), e.Outcome
		if id := e.Txn.GTID; id.Assigned() {
			row.GTID = id.String()
		}
	}
	if position, known := e.SourcePosition(); known {
		row.SourceFile, row.SourcePosition = e.SourceFile, position
	}
	if e.RowCount > 0 {
		row.Rows, row.Matching = new(int64(e.RowCount)), int64(picked.Count)
	}
	row.Table, row.TableTerm = table(e)
	row.Unnamed = e.Table != nil && e.Table.NamesFrom == rows.NoNames
	row.Summary, row.SQL = l.summary(ctx, e, picked)
	return row
}

func span(e *decode.Event) model.Span {
	switch ends := e.Ending != decode.NoEnding; {
	case e.Begins && ends:
		return ""
	case e.Begins:
		return model.SpanFirst
	case ends:
		return model.SpanLast
	}
	return model.SpanMiddle
}

func change(e *decode.Event) string {
	switch {
	case e.Op == event.Insert, e.Verb == sqltext.Insert, e.Verb == sqltext.Replace, e.Verb == sqltext.Load:
		return "insert"
	case e.Op == event.Update, e.Verb == sqltext.Update:
		return "update"
	case e.Op == event.Delete, e.Verb == sqltext.Delete:
		return "delete"
	case e.Verb.IsDDL():
		return "ddl"
	}
	return ""
}

// table names the table that an event writes, and the filter term for it.
func table(e *decode.Event) (name, selects string) {
	var names []sqltext.TableName
	if e.Table != nil {
		names = append(names, sqltext.TableName{DB: e.Table.DB, Name: e.Table.Name})
	} else if e.Verb.IsDDL() || e.Verb.IsWrite() {
		// Names come early, and a statement can have a gigabyte of values after them.
		const searched = 64 << 10
		sql := queryCharset(e).AppendDisplay(nil, e.Query.SQL[:min(len(e.Query.SQL), searched)])
		names = sqltext.Tables(sql, string(e.Query.DB))
	}
	if len(names) == 0 {
		return "", ""
	}
	first := names[0]
	name, selects = first.DB+"."+first.Name, term.Table(first.DB, first.Name)
	if first.DB == "" || first.Name == "" {
		name = first.DB + first.Name
	}
	if len(names) > 1 {
		name += fmt.Sprintf(" +%d", len(names)-1)
	}
	return name, selects
}

func queryCharset(e *decode.Event) *charset.Charset {
	vars, _ := e.Query.Vars() // the variables before an unreadable one still hold
	return vars.Client()
}

// summary says what an event does, and whether that is the text of a statement.
func (l Listing) summary(ctx context.Context, e *decode.Event, picked filter.Rows) (text string, isSQL bool) {
	switch {
	case e.Problem != "":
		return e.Problem, false
	case e.IsQuery():
		return l.statement(e.Query.SQL, len(e.Query.SQL), queryCharset(e)), change(e) != "" || e.Verb == sqltext.Account
	case e.Kind == event.RowsQuery || e.Kind == event.AnnotateRows:
		sql := event.StatementText(e.Format, e.Data)
		return l.statement(sql, len(sql), e.ClientCharset()), false
	case e.Type == event.PartialRows && e.RowCount == 0:
		return fragment(e), false
	case e.Type == event.PartialRows:
		text, isSQL = l.rowsSummary(e, picked)
		return fragment(e) + ": " + text, isSQL
	case e.RowCount > 0:
		return l.rowsSummary(e, picked)
	case e.Kind == event.TableMap && e.Table != nil:
		return columnList(e.Table), false
	case l.Show.Masked && e.Kind == event.Intvar:
		return "…INSERT_ID=?", false
	case e.Kind == event.UserVar && l.Show.HidesVariable(ctx, l.Log, e):
		return "@… = ?", false
	}
	info := e.AppendInfo(nil)
	if incident := new(event.IncidentEvent); e.Kind == event.Incident && incident.Parse(e.Format, e.Data, nil) == nil {
		info = charset.UTF8MB4.AppendDisplay(append(info, ": "...), incident.Message)
	}
	return l.Show.Message(show.StatementLine(show.Options{Revealed: l.Show.Revealed, Limit: summaryBytes}.Statement(info, len(info), nil))), false
}

func fragment(e *decode.Event) string {
	return fmt.Sprintf("Fragment %d of %d", e.Fragment.Number, e.Fragment.Total)
}

// rowsSummary is the statement behind a rows event or, if none was logged
// or only some rows match the filter, the first row that does.
func (l Listing) rowsSummary(e *decode.Event, picked filter.Rows) (text string, isSQL bool) {
	if behind := e.Statement(); behind.Size > 0 && picked.All() {
		return l.statement(behind.Text, behind.Size, e.ClientCharset()), true
	}
	return preview(e, picked, l.Show), true
}

// statement returns the start of a statement of size bytes, of which sql may be only part.
func (l Listing) statement(sql []byte, size int, client *charset.Charset) string {
	return show.StatementLine(l.Show.Within(summaryBytes).Statement(sql, size, client))
}
