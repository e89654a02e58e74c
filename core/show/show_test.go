package show

import (
	"strings"
	"testing"

	"binlens/core/charset"
	"binlens/core/model"
	"binlens/core/rows"
	"binlens/core/value"
)

func tableOf(columns ...value.Column) *rows.Table {
	return &rows.Table{DB: "shop", Name: "t", Columns: columns}
}

func holding(t *rows.Table, column int, raw string) value.Value {
	return value.Value{Col: &t.Columns[column], State: value.Present, Raw: []byte(raw)}
}

func TestEachStateAndDoubtReadsDifferently(t *testing.T) {
	text := value.Column{Type: value.TypeVarchar, Charset: charset.UTF8MB4}
	for _, c := range []struct {
		column    value.Column
		state     value.State
		raw, want string
	}{
		{text, value.Null, "", "NULL"},
		{text, value.Present, "NULL", "'NULL'"},
		{text, value.Present, "", "''"},
		{text, value.NotLogged, "", "(not logged)"},
		{text, value.Present, "\xff", "(undecodable)"},
		{text, value.Present, strings.Repeat("é", DefaultLimit), "(512 bytes)"},
		{value.Column{Type: value.TypeVarchar}, value.Present, "é", "'é' (if UTF-8)"},
		{value.Column{Type: value.TypeBlob}, value.Present, "\xff\x00", "0xFF00"},
		{value.Column{Type: value.TypeTiny}, value.Present, "\xff", "(-1 or 255)"},
		{value.Column{Type: value.TypeTiny, Sign: value.Unsigned}, value.Present, "\xff", "255"},
		{value.Column{Type: value.TypeEnum, Length: 1}, value.Present, "\x02", "#2"},
	} {
		table := tableOf(c.column)
		v := value.Value{Col: &table.Columns[0], State: c.state, Raw: []byte(c.raw)}
		if got := ValueLine(Options{}.Value(table, 0, v)); got != c.want {
			t.Errorf("%q shows as %s, want %s", c.raw, got, c.want)
		}
		if got := (Options{Masked: true}).Value(table, 0, v); got != (model.Value{State: got.State}) || got.State == model.ValueNull {
			t.Errorf("%q is masked as %+v", c.raw, got)
		}
	}
}

func TestAHugeStringIsCutBetweenCharacters(t *testing.T) {
	table := tableOf(value.Column{Type: value.TypeBlob, Charset: charset.UTF8MB4})
	raw := strings.Repeat("日", longString)
	want := model.Value{Text: "日日日", Clipped: true, Size: len(raw)}
	if got := (Options{Limit: 10}).Value(table, 0, holding(table, 0, raw)); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestLongValuesAreClippedWhereTheyDiffer(t *testing.T) {
	table := tableOf(value.Column{Type: value.TypeBlob, Charset: charset.UTF8MB4})
	same := strings.Repeat("日", 1000)
	row := rows.Row{Before: []value.Value{holding(table, 0, same+"old"+same)}, After: []value.Value{holding(table, 0, same+"new")}}
	c := Options{}.Images(table, &row).Columns[0]
	if !c.Changed || !c.Before.Skipped || !c.Before.Clipped || c.After.Clipped || !strings.Contains(c.Before.Text, "日old日") || strings.Trim(c.After.Text, "日") != "new" {
		t.Errorf("got %+v and %+v", c.Before, c.After)
	}
}

func TestStatementsAreClippedAndMasked(t *testing.T) {
	sql := []byte("UPDATE t SET a = 'a long secret that goes on and on' WHERE id = 7")
	for want, o := range map[string]Options{
		string(sql):                   {},
		"UPDATE t… (65 bytes in all)": {Limit: 8},
	} {
		if got := StatementLine(o.Statement(sql, len(sql), nil)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	for limit := 1; limit < len(sql); limit++ {
		if got := (Options{Masked: true, Limit: limit}).Statement(sql, len(sql), nil).Text; strings.ContainsAny(got, "'7") || strings.Contains(got, "long") {
			t.Errorf("a literal shows in %q", got)
		}
	}
}

func TestTheLineOfAnUpdateTellsItsRow(t *testing.T) {
	number := func(name string) value.Column { return value.Column{Name: name, Type: value.TypeTiny} }
	table := tableOf(number("id"), number("stock"), number("shelf"))
	row := &rows.Row{
		Before: []value.Value{holding(table, 0, "\x07"), holding(table, 1, "\x01"), holding(table, 2, "\x09")},
		After:  []value.Value{holding(table, 0, "\x07"), holding(table, 1, "\x02"), holding(table, 2, "\x09")},
	}
	for want, key := range map[string][]int{"id=7, stock: 1 → 2": {0}, "stock: 1 → 2, id=7, shelf=9": nil} {
		table.Key = key
		if got := ChangeLine(Options{}.Images(table, row)); got != want {
			t.Errorf("with key %v: got %q, want %q", key, got, want)
		}
	}
}
