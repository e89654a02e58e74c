package schema_test

import (
	"path/filepath"
	"strings"
	"testing"

	"binlens/core/rows"
	"binlens/core/schema"
	"binlens/core/value"
	"binlens/internal/fixture"
)

// Names, signs, character sets and labels all show in the values that the servers gave for each row.
func TestRowsEqualTheServers(t *testing.T) {
	for _, s := range fixture.Find(t, "*/*") {
		framed := s.Name != "compressed" && !strings.HasPrefix(s.Name, "encrypted") && s.Server != "mariadb-12.3"
		if !framed || !s.Has("changes.jsonl") {
			continue
		}
		t.Run(s.String(), func(t *testing.T) {
			var dumps []*schema.Dump
			for _, path := range s.Schemas {
				dumps = append(dumps, readDump(t, "schema.sql", fixture.Read(t, path)))
			}
			log := readLogs(t, s.Logs...)
			history := schema.Build(log.statements, dumps)
			if problems := history.Problems(); len(problems) > 0 {
				t.Errorf("problems: %v", problems)
			}
			var got []fixture.Change
			for _, c := range log.changes {
				got = append(got, decodeRows(t, history, c)...)
			}
			fixture.CheckChanges(t, got, s.Changes(t))
		})
	}
}

// MySQL logged the columns behind functional indexes up to 8.0.17.
func TestLoggedFunctionColumns(t *testing.T) {
	log := readLogs(t, filepath.Join(fixture.Corpus(t), "public", "rpl_unfiltered_hidden_gcol.000001"))
	first := log.changes[0]
	table, _, _ := schema.Build(log.statements, nil).Resolve(first.table, first.seq)
	if got, want := summarize(table), "a !hidden!1:hidden b key[]"; got != want {
		t.Errorf("got %s, want %s: %s", got, want, table.Note)
	}
}

func decodeRows(t *testing.T, history *schema.History, c change) (out []fixture.Change) {
	table, from, to := history.Resolve(c.table, c.seq)
	if table.NamesFrom == rows.NoNames || table.Columns[0].Declared == "" || !table.KeyKnown || c.seq < from || c.seq >= to {
		t.Fatalf("%s at %d, in [%d, %d): %s", table.Name, c.seq, from, to, table.Note)
	}
	var it rows.Iterator
	for it.Reset(table, &c.event); it.Next(); {
		out = append(out, fixture.Change{
			DB: table.DB, Table: table.Name, Op: strings.ToLower(c.event.Op.String()),
			Before: image(it.Row.Before), After: image(it.Row.After),
		})
	}
	fixture.Must(t, it.Err())
	return out
}

func image(values []value.Value) fixture.Image {
	if values == nil {
		return nil
	}
	out := fixture.Image{}
	for _, v := range values {
		switch {
		case v.State == value.NotLogged || v.Col.Hidden:
		case v.State == value.Null:
			out[v.Col.Name] = nil
		default:
			text, _ := v.AppendText(nil)
			out[v.Col.Name] = new(string(text))
		}
	}
	return out
}
