package values

import (
	"testing"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/filter/term"
	"binlens/core/model"
	"binlens/core/rows"
	"binlens/core/show"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

func TestNoTwoValuesLookAlike(t *testing.T) {
	seen := map[[2]string]model.Value{}
	for _, v := range []model.Value{
		{State: model.ValueNull}, {Text: "NULL"}, {}, {Text: "empty"}, {State: model.ValueNotLogged}, {Text: "not logged"},
		{State: model.ValueUndecodable, Text: "0xFF"}, {Text: "0xFF"}, {Text: "a"}, {Text: "a "}, {Text: "a b"}, {Text: "a\tb"}, {Text: "a\nb"},
		{Text: "a", Clipped: true}, {Text: "-1"}, {Text: "-1", Unsigned: "255"},
	} {
		cell := Cell(&v)
		look := [2]string{cell.Text, cell.Class}
		if other, taken := seen[look]; taken {
			t.Errorf("%+v looks like %+v", v, other)
		}
		seen[look] = v
	}
}

func TestAValueAsAFilterFindsItsRow(t *testing.T) {
	for _, name := range []string{"mysql-8.4/types-full", "mariadb-10.11/types-full", "mysql-8.4/hostile-text", "mysql-8.4/no-ddl", "mariadb-10.11/charsets-default"} {
		log, tried := opened.Paths(t, fixture.Get(t, name).Logs...), map[string]bool{}
		var changes []model.RowChange
		err := log.Walk(t.Context(), 0, log.Events, func(e *decode.Event) error {
			var it rows.Iterator
			if e.RowCount > 0 {
				if it.Reset(e.Table, &e.Rows); it.Next() {
					changes = append(changes, show.Options{}.Change(e, 0, &it.Row))
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		for _, change := range changes {
			for _, column := range change.Columns {
				text := Term(&change, &column, sides(&change, &column)[0].value)
				if text == "" || tried[text] {
					continue
				}
				tried[text] = true
				found, spec := false, filter.Spec{Text: term.And(term.Row(change.Seq, 0), text)}
				err := spec.Walk(t.Context(), log.Part(log.BlockOf(change.Seq)), func(*decode.Event, filter.Rows) error {
					found = true
					return nil
				})
				if err != nil || !found {
					t.Errorf("%s: %s does not find its row (%s, %v)", name, text, column.Type, err)
				}
			}
		}
	}
}
