package filter

import (
	"slices"
	"strconv"
	"strings"

	"binlens/core/decode"
	"binlens/core/filter/compare"
	"binlens/core/filter/syntax"
	"binlens/core/index"
	"binlens/core/rows"
	"binlens/core/value"
)

// maxBound is how many tables a term remembers its tests for.
const maxBound = 4096

// bindings keeps what a term has worked out for each table.
type bindings[T any] struct {
	bind    func(t *rows.Table) *T
	table   *rows.Table
	current *T
	known   map[*rows.Table]*T
}

func (b *bindings[T]) use(t *rows.Table) *T {
	if t == b.table {
		return b.current
	}
	if b.table, b.current = t, b.known[t]; b.current == nil {
		if b.known == nil || len(b.known) == maxBound {
			b.known = map[*rows.Table]*T{}
		}
		b.current = b.bind(t)
		b.known[t] = b.current
	}
	return b.current
}

// withoutRows is the verdict of a test of values on an event that has none to read.
func withoutRows(e *decode.Event) verdict { return possible(e.Problem != "" && lostChange(e)) }

func mayHaveRows(b *index.Block) verdict { return possible(len(b.Tables) > 0 || b.Damaged) }

// image is the side of a row that a comparison looks at.
type image uint8

const (
	eitherImage image = iota
	beforeImage
	afterImage
)

// columnTest compares one column with literals, or asks whether it changed.
type columnTest struct {
	word   syntax.Word
	number int // of @N; 0 for a name
	image  image
	// tests is nil for "changed". fits is false if the column cannot hold a literal.
	tests func(c *value.Column) (tests []compare.Test, fits bool)
	bindings[boundColumn]
}

type boundColumn struct {
	index  int     // -1 if the table has no such column
	absent verdict // then
	tests  []compare.Test
}

func (c *compiler) column(w syntax.Word) (*columnTest, error) {
	t := &columnTest{word: w}
	if strings.HasPrefix(w.Text, "@") && !w.Quoted[0] {
		if t.number, _ = strconv.Atoi(w.Text[1:]); t.number < 1 {
			return nil, w.Errorf("Columns are numbered from @1.")
		}
	}
	if _, _, qualified := w.Cut("."); qualified {
		return nil, w.Errorf("Only before. or after. may precede a column. Name its table with table:.")
	}
	t.bind = t.bindTo
	c.named.columns = append(c.named.columns, t)
	return t, nil
}

func (c *compiler) changed(w syntax.Word) (node, error) { return c.column(w) }

func (c *compiler) comparison(n *syntax.Node) (node, error) {
	name, side := n.Key, eitherImage
	if prefix, rest, found := n.Key.Cut("."); found {
		if i := slices.Index([]string{"before", "after"}, strings.ToLower(prefix.Text)); i >= 0 {
			name, side = rest, beforeImage+image(i)
		} else if strings.EqualFold(prefix.Text, "txn") {
			return nil, n.Key.Errorf("Write this term with a colon and no spaces, such as txn.rows:>1000.")
		}
	}
	t, err := c.column(name)
	if err != nil {
		return nil, err
	}
	t.image = side
	if n.Operator == "~" {
		needle := compare.NewNeedle(n.Values[0].Text)
		t.tests = func(c *value.Column) ([]compare.Test, bool) {
			if test, ok := compare.Contains(c, needle); ok {
				return []compare.Test{test}, true
			}
			return nil, false
		}
		return t, nil
	}
	t.tests, err = literalTests(n)
	return t, err
}

func literalTests(n *syntax.Node) (func(*value.Column) ([]compare.Test, bool), error) {
	op := map[string]compare.Operator{
		"=": compare.Equal, "!=": compare.NotEqual, "<": compare.Less, ">": compare.Greater,
		"<=": compare.Less | compare.Equal, ">=": compare.Greater | compare.Equal,
	}[n.Operator]
	var literals []*compare.Literal
	for _, w := range n.Values {
		l := compare.NewLiteral(w.Text, w.HasQuotes)
		if l.IsNull() && op != compare.Equal && op != compare.NotEqual {
			return nil, w.Errorf("NULL has no order. Write is null or is not null.")
		}
		literals = append(literals, l)
	}
	return func(c *value.Column) (tests []compare.Test, allFit bool) {
		allFit = true
		for _, l := range literals {
			test, fits := l.Test(c, op)
			tests, allFit = append(tests, test), allFit && fits
		}
		return tests, allFit
	}, nil
}

// find returns the column's index, or -1 and the verdict on a table that seems to lack it.
func (t *columnTest) find(table *rows.Table) (index int, absent verdict) {
	index = slices.IndexFunc(table.Columns, func(c value.Column) bool { return strings.EqualFold(c.Name, t.word.Text) })
	switch {
	case index >= 0 || t.number > len(table.Columns): // a column may really be called @1
		return index, no
	case t.number > 0:
		return t.number - 1, no
	}
	return index, possible(slices.ContainsFunc(table.Columns, func(c value.Column) bool { return c.Name == "" && !c.Hidden }))
}

func (t *columnTest) bindTo(table *rows.Table) *boundColumn {
	b := &boundColumn{}
	b.index, b.absent = t.find(table)
	if b.index >= 0 && t.tests != nil {
		b.tests, _ = t.tests(&table.Columns[b.index])
	}
	return b
}

func (*columnTest) block(_ *index.Log, b *index.Block) verdict { return mayHaveRows(b) }

func (t *columnTest) event(e *decode.Event) verdict {
	if e.RowCount == 0 {
		return withoutRows(e)
	}
	before, after := e.Rows.Before, e.Rows.After
	if before == nil && (t.image == beforeImage || t.tests == nil) || after == nil && (t.image == afterImage || t.tests == nil) {
		return no
	}
	b := t.use(e.Table)
	if b.index < 0 {
		return b.absent
	}
	// A value that is not logged is undecided, whatever the bytes hold.
	const maxClues = 4
	if before == nil {
		before = after
	}
	if t.tests == nil || len(b.tests) > maxClues || b.index >= e.Rows.Columns || !rows.Logs(before, b.index) || e.Rows.Partial {
		return byRow
	}
	for i := range b.tests {
		if clue := b.tests[i].Clue; clue == nil || clue.In(e.Rows.Rows) {
			return byRow
		}
	}
	return no
}

func (t *columnTest) row(r *rows.Row, _ int) compare.Truth {
	b := t.current
	var before, after *value.Value
	if r.Before != nil {
		before = &r.Before[b.index]
	}
	if r.After != nil {
		after = &r.After[b.index]
	}
	// An update leaves out of its after image only what it did not assign.
	if before != nil && after != nil && after.State == value.NotLogged && !after.Col.Generated {
		after = before
	}
	if t.tests == nil {
		return changed(before, after)
	}
	result := compare.No
	for i := 0; i < len(b.tests) && result != compare.Yes; i++ {
		if before != nil && t.image != afterImage {
			result = max(result, b.tests[i].Of(before))
		}
		if after != nil && t.image != beforeImage {
			result = max(result, b.tests[i].Of(after))
		}
	}
	return result
}

func changed(before, after *value.Value) compare.Truth {
	known := func(v *value.Value) bool { return v.State == value.Present || v.State == value.Null }
	switch {
	case before == after:
		return compare.No
	case !known(before) || !known(after):
		return compare.Unknown
	}
	return compare.Is(!before.Equal(after))
}
