package history

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"binlens/core/filter/compare"
	"binlens/core/filter/syntax"
	"binlens/core/index"
	"binlens/core/rowkey"
	"binlens/core/rows"
	"binlens/core/sqltext"
	"binlens/core/value"
)

// literal is a value as it was typed, with the column that it was given for, if any.
type literal struct {
	Column, Text string
	Quoted       bool
}

func (l literal) test(c *value.Column) compare.Test {
	test, _ := compare.NewLiteral(l.Text, l.Quoted).Test(c, compare.Equal) // one that does not fit equals nothing
	return test
}

// keyTest is test for a column of a unique key, where text finds the row that a server would.
func (l literal) keyTest(c *value.Column) compare.Test {
	exact, folding := l.test(c), rowkey.FoldingOf(c)
	if folding == nil || c.IsBinary() || c.Charset == nil || exact.Null == compare.Yes || strings.HasPrefix(l.Text, "0x") {
		return exact
	}
	want := folding.AppendUTF8(nil, []byte(l.Text), 0)
	var held []byte
	return compare.Test{Null: exact.Null, Judge: func(v *value.Value) compare.Truth {
		// Most keys differ at once, and folding all of each would take several times as long.
		const start = 4
		if held = folding.Append(held[:0], v.Raw, start); !bytes.HasPrefix(want, held) {
			return compare.No
		}
		held = folding.Append(held[:0], v.Raw, 0)
		return compare.Is(bytes.Equal(held, want))
	}}
}

var errWhere = errors.New(`write the key as 42, or as id = 42 region = 'north'`)

// parseWhere reads values in the language of filters, of which it takes only equalities.
func parseWhere(text string) ([]literal, error) {
	tree, err := syntax.Parse(text)
	if err != nil {
		return nil, err
	}
	terms := []*syntax.Node{tree}
	if tree.Kind == syntax.And {
		terms = tree.Children
	}
	var typed []literal
	for _, n := range terms {
		switch {
		case n.Kind == syntax.Search:
			typed = append(typed, literal{"", n.Key.Text, n.Key.HasQuotes})
		case n.Kind == syntax.Comparison && n.Operator == "=" && len(n.Values) == 1:
			typed = append(typed, literal{n.Key.Text, n.Values[0].Text, n.Values[0].HasQuotes})
		default:
			return nil, errWhere
		}
	}
	if len(typed) == 0 {
		return nil, errWhere
	}
	return typed, nil
}

// typedColumns returns the columns of a table that typed values are for.
func typedColumns(typed []literal, t *rows.Table) ([]int, error) {
	var names []string
	for _, l := range typed {
		if l.Column != "" {
			names = append(names, l.Column)
		}
	}
	key, unique := rowkey.Of(t)
	switch {
	case len(names) == len(typed):
		return namedColumns(names, t)
	case len(names) > 0:
		return nil, errWhere
	case !unique:
		return nil, fmt.Errorf("no key is known for %s.%s: name the columns, as in %s = 42", t.DB, t.Name, t.ColumnName(0))
	case len(key) != len(typed):
		return nil, fmt.Errorf("the key of %s.%s is (%s): give one value for each column", t.DB, t.Name, strings.Join(columnNames(t, key), ", "))
	}
	return key, nil
}

func namedColumns(names []string, t *rows.Table) ([]int, error) {
	var columns []int
	for _, name := range names {
		i := indexOf(t, strings.TrimSpace(name))
		if i < 0 && t.NamesFrom == rows.NoNames {
			return nil, fmt.Errorf("the column names of %s.%s are unknown: write @1 to @%d, or add a schema dump", t.DB, t.Name, len(t.Columns))
		} else if i < 0 {
			return nil, fmt.Errorf("%s.%s has no column %q", t.DB, t.Name, name)
		}
		columns = append(columns, i)
	}
	return columns, nil
}

func columnNames(t *rows.Table, columns []int) []string {
	names := make([]string, len(columns))
	for n, i := range columns {
		names[n] = t.ColumnName(i)
	}
	return names
}

// findTable reads "db.name", or a name that only one database has. A table may
// have logged all of its rows under another name.
func findTable(log *index.Log, text string) (sqltext.TableName, error) {
	var names []sqltext.TableName
	for i := range log.Tables {
		names = append(names, nameOf(&log.Tables[i]))
	}
	for server := range log.Servers {
		if history := log.Catalog.Schema(server); history != nil {
			names = append(names, history.Tables()...)
		}
	}
	bare := strings.ReplaceAll(strings.TrimSpace(text), "`", "")
	var found []sqltext.TableName
	for _, name := range names {
		full := name.DB + "." + name.Name
		if full == text {
			return name, nil
		}
		if name.DB != "" && (strings.EqualFold(full, bare) || strings.EqualFold(name.Name, bare)) && (found == nil || !sameName(found[0], name)) {
			found = append(found, name)
		}
	}
	switch len(found) {
	case 0:
		return sqltext.TableName{}, fmt.Errorf("the logs have no rows of a table %q", text)
	case 1:
		return found[0], nil
	}
	return sqltext.TableName{}, fmt.Errorf("several databases have a table %q: write it as %s.%s", text, found[0].DB, found[0].Name)
}

func parseRow(text string) (seq int64, row int, err error) {
	event, number, _ := strings.Cut(strings.TrimPrefix(text, "row:"), ".")
	seq, seqErr := strconv.ParseInt(event, 10, 64)
	row, rowErr := strconv.Atoi(number)
	if seqErr != nil || rowErr != nil {
		return 0, 0, errors.New("write a row as its event and its number there, such as 812.0")
	}
	return seq, row, nil
}
