package filter

import (
	"slices"

	"binlens/core/charset"
	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/filter/compare"
	"binlens/core/filter/syntax"
	"binlens/core/index"
	"binlens/core/rows"
	"binlens/core/value"
)

// textTest searches statements, values or both.
type textTest struct {
	needle       *compare.Needle
	inStatements bool
	inValues     bool
	// withRows extends the verdict on a logged statement to its table maps and rows.
	withRows bool

	bindings[boundText]
	pending   []searchedColumn // for the rows of the event
	decoded   []byte
	statement int64   // the Seq of the last one that rows were judged by
	verdict   verdict // on it
}

type searchedColumn struct {
	index int
	compare.Test
}

// boundText lists the columns that can hold the text, grouped by their clue.
type boundText struct{ groups []columnGroup }

type columnGroup struct {
	clue    *compare.Needle // nil if the logged bytes give none
	columns []searchedColumn
}

func newTextTest(w syntax.Word, t *textTest) (node, error) {
	if w.Text == "" {
		return nil, w.Errorf("There is no text between these quotes.")
	}
	t.needle, t.bind, t.statement = compare.NewNeedle(w.Text), t.bindTo, -1
	return t, nil
}

func (*compiler) search(w syntax.Word) (node, error) {
	return newTextTest(w, &textTest{inStatements: true, inValues: true})
}

func (c *compiler) sql(w syntax.Word) (node, error) {
	c.named.optional = true
	return newTextTest(w, &textTest{inStatements: true, withRows: true})
}

func (*compiler) value(w syntax.Word) (node, error) { return newTextTest(w, &textTest{inValues: true}) }

func (t *textTest) bindTo(table *rows.Table) *boundText {
	b := &boundText{}
	for i := range table.Columns {
		test, ok := compare.Search(&table.Columns[i], t.needle)
		if !ok {
			continue
		}
		g := slices.IndexFunc(b.groups, func(g columnGroup) bool { return g.clue.Same(test.Clue) })
		if g < 0 {
			g, b.groups = len(b.groups), append(b.groups, columnGroup{clue: test.Clue})
		}
		b.groups[g].columns = append(b.groups[g].columns, searchedColumn{i, test})
	}
	return b
}

func (t *textTest) block(_ *index.Log, b *index.Block) verdict {
	if t.inStatements {
		return unknown
	}
	return mayHaveRows(b)
}

func (t *textTest) event(e *decode.Event) verdict {
	switch {
	case e.Table != nil && t.withRows:
		return t.behindRows(e)
	case e.RowCount > 0:
		t.pending = t.pending[:0]
		for _, g := range t.use(e.Table).groups {
			if g.clue == nil || g.clue.In(e.Rows.Rows) {
				t.pending = append(t.pending, g.columns...)
			}
		}
		if len(t.pending) == 0 {
			return no
		}
		return byRow
	case t.inStatements && e.IsQuery():
		return is(t.inStatement(e, e.Query.SQL))
	case t.inStatements && (e.Kind == event.RowsQuery || e.Kind == event.AnnotateRows):
		return is(t.inStatement(e, event.StatementText(e.Format, e.Data)))
	}
	return withoutRows(e)
}

func (t *textTest) inStatement(e *decode.Event, sql []byte) bool {
	if !charset.IsASCII(sql) {
		if client := e.ClientCharset(); client != nil && !client.IsUTF8() {
			t.decoded = client.AppendDisplay(t.decoded[:0], sql)
			sql = t.decoded
		}
	}
	return t.needle.In(sql)
}

// behindRows knows only the start of a long statement, as any block that it reaches into does.
func (t *textTest) behindRows(e *decode.Event) verdict {
	s := e.Statement()
	if s.Size == 0 {
		return unknown
	}
	if s.Seq != t.statement {
		t.statement, t.verdict = s.Seq, max(is(t.inStatement(e, s.Text)), possible(s.Size > len(s.Text)))
	}
	return t.verdict
}

// row searches what was logged, so it is never undecided.
func (t *textTest) row(r *rows.Row, _ int) compare.Truth {
	for _, image := range [...][]value.Value{r.Before, r.After} {
		for i := 0; i < len(t.pending) && image != nil; i++ {
			c := &t.pending[i]
			if v := &image[c.index]; v.State >= value.Present && c.Judge(v) == compare.Yes {
				return compare.Yes
			}
		}
	}
	return compare.No
}
