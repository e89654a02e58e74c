package compare

import (
	"bytes"
	"fmt"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/index"
	"binlens/core/rows"
	"binlens/core/sqltext"
	"binlens/core/value"
)

// stepKind is what an event adds to the content of its transaction.
type stepKind uint8

const (
	noStep        stepKind = iota // framing, which differs between servers that agree
	rowStep                       // one for each row
	statementStep                 // SQL text
	valueStep                     // something that the next statement reads
)

func kindOf(e *decode.Event) stepKind {
	switch {
	case e.RowCount > 0:
		return rowStep
	case e.Kind == event.Intvar || e.Kind == event.Rand || e.Kind == event.UserVar:
		return valueStep
	case !e.IsQuery():
		return noStep
	}
	switch e.Verb {
	case sqltext.Begin, sqltext.Commit, sqltext.Rollback, sqltext.Savepoint, sqltext.XAStart, sqltext.XAEnd:
		return noStep
	}
	return statementStep
}

// statementText returns a statement without the name of the file that it loads,
// which each replica chooses for itself.
func statementText(q *event.QueryEvent, kind event.Type) (head, tail []byte) {
	if l := q.Load; kind == event.ExecuteLoadQuery && l.NameStart <= l.NameEnd && int64(l.NameEnd) <= int64(len(q.SQL)) {
		return q.SQL[:l.NameStart], q.SQL[l.NameEnd:]
	}
	return q.SQL, nil
}

// stepper reads one transaction a step at a time, however its rows were batched.
type stepper struct {
	reader *index.Reader
	end    int64
	event  *decode.Event // nil after the last step
	kind   stepKind
	rows   rows.Iterator
}

func (s *stepper) start(first, last int64) {
	s.reader.MoveTo(first)
	s.end, s.event, s.kind = last+1, nil, noStep
}

func (s *stepper) next() bool {
	for s.kind != rowStep || !s.rows.Next() {
		if s.event, s.kind = s.reader.Next(s.end), noStep; s.event == nil {
			return false
		}
		switch s.kind = kindOf(s.event); s.kind {
		case rowStep:
			s.rows.Reset(s.event.Table, &s.event.Rows)
		case statementStep, valueStep:
			return true
		}
	}
	return true
}

// asStatement reports whether the step is part of a write that was logged without its rows.
func (s *stepper) asStatement() bool {
	return s.kind == valueStep || s.kind == statementStep && s.event.Verb.IsWrite()
}

// whyDifferent says how two steps differ, or returns "".
func whyDifferent(a, b *stepper) string {
	x, y := a.event, b.event
	switch {
	case x == nil && y == nil:
		return ""
	case x == nil:
		return "B has more changes in it than A."
	case y == nil:
		return "A has more changes in it than B."
	case a.kind != b.kind || a.kind == rowStep && (x.Op != y.Op || !sameTable(x.Table, y.Table)):
		return "They make different changes."
	case a.kind == rowStep:
		return whyRowsDiffer(x.Table, &a.rows.Row, &b.rows.Row)
	case a.kind == valueStep && (x.Kind != y.Kind || !bytes.Equal(x.Data[event.HeaderSize:], y.Data[event.HeaderSize:])):
		return "A statement runs with different variables."
	case a.kind == statementStep && !bytes.Equal(x.Query.DB, y.Query.DB):
		return "A statement runs in different databases."
	case a.kind == statementStep && !sameStatement(x, y):
		return "The statements differ."
	}
	return ""
}

func sameTable(a, b *rows.Table) bool { return a.Name == b.Name && a.DB == b.DB }

func whyRowsDiffer(t *rows.Table, a, b *rows.Row) string {
	if len(a.Before) != len(b.Before) || len(a.After) != len(b.After) {
		return fmt.Sprintf("%s.%s has a different number of columns.", t.DB, t.Name)
	}
	for i := range a.Before {
		if !sameValue(a.Before[i], b.Before[i]) {
			return fmt.Sprintf("A row of %s.%s already had another value in %s.", t.DB, t.Name, t.ColumnName(i))
		}
	}
	for i := range a.After {
		if !sameValue(a.After[i], b.After[i]) {
			return fmt.Sprintf("A row of %s.%s gets another value in %s.", t.DB, t.Name, t.ColumnName(i))
		}
	}
	return ""
}

// sameValue is true also where one server did not log the value.
func sameValue(a, b value.Value) bool {
	switch {
	case a.State == value.NotLogged || b.State == value.NotLogged || a.Col.Hidden || b.Col.Hidden:
		return true
	case (a.State == value.Diff) != (b.State == value.Diff):
		return true
	case a.State != value.Present || b.State != value.Present || a.Col.Type == b.Col.Type && a.Col.Charset == b.Col.Charset:
		return a.Equal(&b)
	case a.Col.Type == b.Col.Type && (a.Col.Charset == nil || b.Col.Charset == nil):
		return a.Equal(&b)
	}
	// A replica may store the column as another type.
	x, _ := a.AppendBareText(nil)
	y, _ := b.AppendBareText(nil)
	return bytes.Equal(x, y)
}

func sameStatement(a, b *decode.Event) bool {
	aHead, aTail := statementText(&a.Query, a.Kind)
	bHead, bTail := statementText(&b.Query, b.Kind)
	if bytes.Equal(aHead, bHead) && bytes.Equal(aTail, bTail) {
		return true
	}
	return a.Verb == b.Verb && a.Verb.IsDDL() && bytes.Equal(withoutGuard(aHead), withoutGuard(bHead))
}

// withoutGuard takes out what a MariaDB replica adds to make DDL idempotent.
func withoutGuard(sql []byte) []byte {
	for _, form := range [][2]string{{"DROP TABLE IF EXISTS ", "DROP TABLE "}, {"CREATE OR REPLACE TABLE ", "CREATE TABLE "}} {
		if rest, found := bytes.CutPrefix(sql, []byte(form[0])); found {
			return append([]byte(form[1]), rest...)
		}
	}
	return sql
}
