package size

import (
	"context"
	"slices"
	"unicode/utf8"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/rows"
	"binlens/core/show"
	"binlens/core/sqltext"
)

// meter tallies one worker's share of the blocks.
type meter struct {
	*Tally
	shapes    map[*rows.Table]*shape
	last      *shape
	rows      rows.Iterator
	batch     batch
	statement statement
}

// shape is one definition of a table, with where its totals go.
type shape struct {
	*rows.Table
	totals  *table
	columns []*column
}

func measurePart(ctx context.Context, part *index.Part, p params) (Tally, error) {
	matcher, err := p.Filter.Compile()
	m := &meter{Tally: newTally(p), shapes: map[*rows.Table]*shape{}, last: &shape{}}
	for i := 0; err == nil && i < len(part.Spans); i++ {
		err = matcher.Sift(ctx, part, &part.Spans[i], m.visit)
	}
	m.endBatch()
	m.Times.flush()
	for _, t := range m.Tables {
		t.Times.flush()
	}
	return *m.Tally, err
}

func (m *meter) visit(e *decode.Event, picked filter.Rows, matches bool) error {
	// The decoder keeps only the start of a statement, which may lack some assignments.
	if (e.Kind == event.RowsQuery || e.Kind == event.AnnotateRows) && len(e.Data) > decode.StatementBytes {
		m.endBatch()
		m.statement.read(e.Seq, event.StatementText(e.Format, e.Data), true)
	}
	if !matches {
		return nil
	}
	bytes, stored := unpackedSize(e), e.Length
	if e.Table != nil && m.last.Table != e.Table {
		m.last = m.shapeOf(e.Table)
	}
	if e.RowCount > 0 {
		leftOut := min(m.addRows(e, picked), bytes)
		bytes, stored = bytes-leftOut, stored-stored*leftOut/max(bytes, 1)
	}
	if e.Fragment.Number > 0 {
		m.addFragment(e)
	}
	m.Stored += stored
	m.Types[e.Type].add(count{1, bytes})
	slot := e.Time - e.Time%m.Step
	if e.Txn != nil {
		m.Times.note(slot, bytes)
	}
	if e.Table != nil {
		m.last.totals.Bytes += bytes
		m.last.totals.Times.note(slot, bytes)
	} else if e.Verb.IsWrite() {
		m.addStatement(e, slot, bytes)
	}
	return nil
}

// addStatement counts a statement-format write for the first table that it writes.
func (m *meter) addStatement(e *decode.Event, slot uint32, bytes int64) {
	sql := e.Query.SQL
	if slices.ContainsFunc(sql, func(b byte) bool { return b >= utf8.RuneSelf }) {
		sql = e.ClientCharset().AppendDisplay(nil, sql)
	}
	if names := sqltext.Tables(sql, string(e.Query.DB)); len(names) > 0 {
		t := m.table(names[0])
		t.Bytes, t.Traits = t.Bytes+bytes, t.Traits|asStatements
		t.Times.note(slot, bytes)
	}
}

// unpackedSize returns the bytes that an event would take without compression.
// A compressed transaction is counted by the events inside it.
func unpackedSize(e *decode.Event) int64 {
	switch {
	case e.Inner:
		return int64(len(e.Logged))
	case e.Kind == event.TransactionPayload:
		return 0
	case e.Kind != 0 && e.Type.IsCompressed():
		return int64(len(e.Data)) + checksumSize(e)
	}
	return e.Length
}

func checksumSize(e *decode.Event) int64 {
	if e.Format.Checksum && !e.Inner {
		return event.ChecksumSize
	}
	return 0
}

func (m *meter) shapeOf(t *rows.Table) *shape {
	if s := m.shapes[t]; s != nil {
		return s
	}
	s := &shape{Table: t, totals: m.table(sqltext.TableName{DB: t.DB, Name: t.Name})}
	for i := range t.Columns {
		// Masked, so that the labels of an ENUM stay out of a report that has no other values.
		s.columns = append(s.columns, s.totals.column(t.ColumnName(i), show.Options{Masked: true}.TypeName(t, i)))
	}
	m.shapes[t] = s
	return s
}
