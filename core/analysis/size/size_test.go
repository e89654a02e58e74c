package size_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"binlens/core/analysis/size"
	"binlens/core/filter"
	"binlens/core/filter/search"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/internal/dbtest"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

func measure(t *testing.T, log *index.Log, text string, settings size.Settings) model.SizeReport {
	t.Helper()
	tally, err := size.Measure(t.Context(), log, filter.Spec{Text: text}, settings)
	if err != nil {
		t.Fatal(err)
	}
	return tally.Report(1000)
}

func sample(t *testing.T) *index.Log {
	return opened.Paths(t, fixture.Shop(t))
}

func TestTheBytesAddUp(t *testing.T) {
	fixture.Each(t, "*/*", func(t *testing.T, s fixture.Scenario) {
		log := opened.Paths(t, s.Files()...)
		r := measure(t, log, "", size.Settings{})
		var files, values, images int64
		for _, f := range log.Files {
			files += f.Log.Size - f.Log.Start
		}
		for _, c := range r.Columns {
			values += c.Bytes
		}
		for _, table := range r.Tables {
			images += table.Before + table.After
			for _, e := range []model.SizeEstimate{table.Minimal, table.NoBlob} {
				if e.Bytes <= 0 || e.Bytes > e.AtMost || e.AtMost > table.Bytes || table.Minimal.Bytes > e.Bytes {
					t.Errorf("%+v", table)
				}
			}
		}
		if r.Stored != files || values != images || images > r.Bytes {
			t.Errorf("%d bytes stored of %d; %d in columns, %d in images, %d in all", r.Stored, files, values, images, r.Bytes)
		}
	})
}

func TestEachFigureSelectsItsEvents(t *testing.T) {
	log := sample(t)
	r := measure(t, log, "", size.Settings{})
	check := func(text string, events int64) {
		found, err := search.New(log, filter.Spec{Text: text}).Await(t.Context(), nil)
		if err != nil || found.Events != events {
			t.Errorf("%s selects %d events, want %d: %v", text, found.Events, events, err)
		}
	}
	for _, kind := range r.Kinds {
		check(kind.Filter, kind.Events)
	}
	for _, class := range r.Batching.Sizes {
		check(class.Filter, class.Events)
	}
	check(r.Batching.MostFilter, r.Batching.MostEvents)
}

func TestAFilterOnValuesCountsOnlyItsRows(t *testing.T) {
	log := sample(t)
	table := func(text string) model.SizeTable {
		return tableOf(t, measure(t, log, "table:shop.customers "+text, size.Settings{}), "shop.customers")
	}
	all, few, rest := table(""), table("id <= 10"), table("id > 10")
	if few.Rows == 0 || few.Rows+rest.Rows != all.Rows || few.After+rest.After != all.After || few.Bytes >= rest.Bytes {
		t.Errorf("%+v and %+v do not make %+v", few, rest, all)
	}
}

func TestFlags(t *testing.T) {
	for label, log := range map[string]*index.Log{
		"no key":          sample(t),
		"key unknown":     opened.Paths(t, fixture.Get(t, "mysql-8.4/no-ddl").Logs...),
		"already partial": opened.Paths(t, fixture.Get(t, "mysql-8.4/image-minimal").Logs...),
		"rough":           opened.Paths(t, fixture.Get(t, "mysql-8.4/gtid").Logs...),
	} {
		flagged := func(table model.SizeTable) bool {
			return slices.ContainsFunc(table.Flags, func(f model.SizeFlag) bool { return f.Label == label })
		}
		if r := measure(t, log, "", size.Settings{}); !slices.ContainsFunc(r.Tables, flagged) {
			t.Errorf("no table is flagged %q: %+v", label, r.Tables)
		}
	}
}

// Each of these logs has a reference: the same workload without fragmenting.
func TestAnotherThresholdGivesTheServersFragments(t *testing.T) {
	for _, s := range fixture.Find(t, "*/frag-crc32", "*/frag-boundaries", "*/frag-nochecksum", "*/frag-multi", "*/frag-big-blob") {
		rowsOnly := "op:insert,update,delete"
		if s.Name == "frag-boundaries" {
			rowsOnly += " time:<=" + time.Unix(1780000070, 0).UTC().Format(time.RFC3339) // the threshold changes after that
		}
		cut := measure(t, opened.Paths(t, s.Logs...), rowsOnly, size.Settings{})
		whole := measure(t, opened.Paths(t, s.Sub(t, "reference").Logs...), rowsOnly, size.Settings{Thresholds: []int64{cut.Fragments.Threshold}})
		got := whole.Fragments.Settings[slices.IndexFunc(whole.Fragments.Settings, func(s model.SizeSetting) bool { return s.Value == cut.Fragments.Threshold })]
		want := model.SizeSetting{Value: got.Value, Cut: cut.Fragments.Groups, Events: cut.Fragments.Fragments, Change: cut.Bytes - whole.Bytes}
		if off := cut.Fragments.Settings[len(cut.Fragments.Settings)-1]; got != want || want.Cut == 0 || off.Change != -want.Change {
			t.Errorf("%s: %+v, and switched off %+v; the server gave %+v", s.Name, got, off, want)
		}
	}
}

func TestGrowthIsTracedToItsTable(t *testing.T) {
	const start, rise = 1_700_000_100, 25
	db := dbtest.Start(t, dbtest.MariaDB(t))
	sql := []string{"CREATE DATABASE d", "USE d", "CREATE TABLE steady (v TEXT)", "CREATE TABLE audit (v TEXT)"}
	for second := range 40 {
		sql = append(sql, fmt.Sprint("SET timestamp=", start+second), "INSERT steady VALUES (REPEAT('x', 3000))")
		if second >= rise {
			sql = append(sql, "INSERT audit VALUES (REPEAT('x', 3000))")
		}
	}
	log := logOf(t, db, fmt.Sprint("timestamp=", start), sql)
	line := measure(t, log, "", size.Settings{}).Timeline
	if g := line.Growth; g == nil || g.From != start+rise || line.Series[g.Series].Name != "d.audit" || g.Bytes*10/g.Usual != 19 {
		t.Errorf("growth %+v", g)
	}
	if g := measure(t, log, "table:d.steady", size.Settings{}).Timeline.Growth; g != nil {
		t.Errorf("a steady table grows: %+v", g)
	}
}

func TestStatementsCountForTheirTable(t *testing.T) {
	fixture.Each(t, "*/statement", func(t *testing.T, s fixture.Scenario) {
		r := measure(t, opened.Paths(t, s.Files()...), "", size.Settings{})
		if len(r.Tables) == 0 || r.Tables[0].Rows != 0 || r.Tables[0].Bytes == 0 {
			t.Errorf("tables %+v", r.Tables)
		}
	})
}
