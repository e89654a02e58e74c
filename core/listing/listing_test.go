package listing

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"binlens/core/filter"
	"binlens/core/filter/term"
	"binlens/core/model"
	"binlens/core/show"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

func open(t *testing.T, paths ...string) Listing {
	return Listing{Log: opened.Paths(t, paths...), Zone: time.UTC}
}

// all reads the whole table in pages of an awkward size.
func all(t *testing.T, l Listing) (rows []model.EventRow) {
	t.Helper()
	for {
		page, err := l.Page(t.Context(), int64(len(rows)), 333)
		if err != nil {
			t.Fatal(err)
		}
		if rows = append(rows, page.Rows...); int64(len(rows)) >= page.Total {
			return rows
		}
	}
}

func TestRowsAgreeWithTheServer(t *testing.T) {
	for _, s := range fixture.Find(t, "*/gtid", "*/compressed", "*/rotation", "*/transactions", "*/hostile-text", "*/split-rows") {
		t.Run(s.String(), func(t *testing.T) {
			rows, events := all(t, open(t, s.Files()...)), s.Events(t)
			if len(rows) != len(events) {
				t.Fatalf("%d rows, want %d", len(rows), len(events))
			}
			var got, want []string
			for i, row := range rows {
				e := events[i]
				if row.File != e.File || row.Type != e.Type || row.ServerID != e.ServerID || !row.Inner && row.Position != e.Pos {
					t.Fatalf("row %+v, want %+v", row, e)
				}
				if row.Rows != nil {
					change := fmt.Sprint(row.Table, row.Change, row.Outcome == model.RolledBack)
					got = append(got, slices.Repeat([]string{change}, int(*row.Rows))...)
				}
			}
			rolledBack := s.RolledBack(t)
			for i, c := range s.Changes(t) {
				want = append(want, fmt.Sprint(c.DB+"."+c.Table, c.Op, slices.Contains(rolledBack, i)))
			}
			if !slices.Equal(got, want) {
				t.Errorf("changes\n%q, want\n%q", got, want)
			}
		})
	}
}

func firstChange(rows []model.EventRow, change string) model.EventRow {
	return rows[slices.IndexFunc(rows, func(r model.EventRow) bool { return r.Change == change })]
}

func TestSummaries(t *testing.T) {
	s := fixture.Get(t, "mysql-8.4/no-ddl")
	named, compressed := open(t, s.Files()...), open(t, fixture.Get(t, "mysql-8.4/compressed").Files()...)
	for _, test := range []struct {
		name         string
		listing      Listing
		change, want string
	}{
		{"values", named, "insert", "harbor_marble='red', marble_ferry='686217 mica tulip forge lanter', quill_grove=NULL, oasis_pearl=80.50"},
		{"an update's key", named, "update", "tide_id=17, "},
		{"no definition", open(t, s.Logs...), "insert", "@1=#1, "},
		{"masked values", Listing{Log: named.Log, Show: show.Options{Masked: true}}, "insert", "harbor_marble=?, marble_ferry=?, quill_grove=?"},
		{"the statement behind rows", compressed, "insert", "INSERT INTO `marble_cobalt` (`poplar_id`, "},
		{"a masked statement", Listing{Log: compressed.Log, Show: show.Options{Masked: true}}, "insert", "VALUES (...)"},
	} {
		row := firstChange(all(t, test.listing), test.change)
		if !strings.Contains(row.Summary, test.want) || row.Unnamed != (test.name == "no definition") {
			t.Errorf("%s: unnamed %v, summary %q, want %q in it", test.name, row.Unnamed, row.Summary, test.want)
		}
	}
}

func TestRelayLogHasBothPositions(t *testing.T) {
	row := firstChange(all(t, open(t, fixture.Get(t, "mysql-8.4/relay").Files()...)), "ddl")
	if got := fmt.Sprint(row.File, " ", row.Position, row.SourceFile, " ", row.SourcePosition); got != "relay-bin.000002 446binlog.000001 235" {
		t.Error(got)
	}
}

func TestMatchesNumberTheRows(t *testing.T) {
	l := open(t, fixture.Get(t, "mysql-8.4/rotation").Files()...)
	keep := func(r model.EventRow) bool { return r.Type == "Xid" && l.Log.BlockOf(r.Seq) != 1 }
	skipped := &l.Log.Blocks[1]
	want := slices.DeleteFunc(all(t, l), func(r model.EventRow) bool { return !keep(r) })
	l.Matches = &Matches{Filter: filter.Spec{Text: "type:Xid not " + term.Events(skipped.Start.Seq, skipped.EndSeq-1)}}
	for _, block := range l.Log.Blocks {
		before, _ := slices.BinarySearchFunc(want, block.EndSeq, func(r model.EventRow, end int64) int { return int(r.Seq - end) })
		l.Matches.Ends = append(l.Matches.Ends, int64(before))
	}
	if got := all(t, l); len(l.Log.Blocks) < 3 || !slices.EqualFunc(got, want, func(a, b model.EventRow) bool { return a.Seq == b.Seq }) {
		t.Fatalf("%d rows in %d blocks, want %d", len(got), len(l.Log.Blocks), len(want))
	}
	for _, row := range []int64{0, int64(len(want)) / 2, int64(len(want)) - 1} {
		for offset, hidden := range []bool{false, true} {
			seq := want[row].Seq - int64(offset)
			if got, err := l.Land(t.Context(), seq); err != nil || got != (model.Landing{Seq: seq, Row: row, Hidden: hidden}) {
				t.Errorf("event %d lands at %+v, %v; want row %d", seq, got, err, row)
			}
		}
	}
}

func TestFind(t *testing.T) {
	l := open(t, fixture.Get(t, "mysql-8.4/gtid").Files()...)
	l.Zone = time.FixedZone("", 2*3600)
	rows := all(t, l)
	second, last := l.Log.Files[1].FirstSeq, l.Log.Events-1
	start := time.Unix(rows[2].Time, 0)
	for _, test := range []struct {
		target    string
		near, seq int64
		says      string // part of the note or, if seq is -1, of the error
	}{
		{"1282", 0, 9, ""},
		{" 1,300 ", 0, 9, "inside this event, which starts at 1282"},
		{"0", 0, 0, "The next starts at 4"},
		{"4", last, second, ""},
		{"binlog.000002:4", 0, second, ""},
		{"/var/lib/mysql/binlog.000001 379", last, 4, ""},
		{fmt.Sprint(rows[last].Position + rows[last].Size), last, last, "is the end of binlog.000002"},
		{"'3335B9E6-bfc1-4975-bada-602a33e6ed6e:3'", last, 6, ""},
		{start.In(l.Zone).Format(time.DateTime), 0, 2, ""},
		{start.In(l.Zone).Format(time.TimeOnly), 0, 2, ""},
		{start.UTC().Format(time.RFC3339), 0, 2, ""},
		{"2001-02-03", 0, 2, "first change after 2001-02-03 00:00:00"},
		{"2099-01-01 10:00", 0, -1, "no transaction is at or after"},
		{"0-1-5", 0, -1, "no transaction has the GTID 0-1-5"},
		{"99999999999", 0, -1, "past the events of binlog.000001"},
		{"binlog.000009:4", 0, -1, "no file is called binlog.000009"},
		{"soon", 0, -1, "not a position"},
	} {
		got, err := l.Find(t.Context(), test.target, test.near)
		if err != nil {
			got = model.Landing{Seq: -1, Note: err.Error()}
		}
		if got.Seq != test.seq || !strings.Contains(got.Note, test.says) || test.says == "" && got.Note != "" {
			t.Errorf("%q: event %d, %q; want %d, %q", test.target, got.Seq, got.Note, test.seq, test.says)
		}
	}
}
