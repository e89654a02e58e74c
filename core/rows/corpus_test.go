package rows_test

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"binlens/core/event"
	"binlens/core/rows"
	"binlens/core/value"
	"binlens/internal/fixture"
)

// logicalFromName stands in for a definition: test columns are named after their type.
func logicalFromName(c *value.Column) {
	for suffix, logical := range map[string]value.Logical{"_uuid": value.UUID, "_inet4": value.Inet4, "_inet6": value.Inet6} {
		if strings.HasSuffix(c.Name, suffix) {
			c.Logical = logical
		}
	}
}

func changes(t *testing.T, s fixture.Scenario) (all []fixture.Change) {
	for _, l := range readLogs(t, s.Logs...) {
		l.define(logicalFromName)
		op := map[event.Op]string{event.Insert: "insert", event.Update: "update", event.Delete: "delete"}[l.event.Op]
		for _, row := range l.rows(t) {
			all = append(all, fixture.Change{
				DB: l.table.DB, Table: l.table.Name, Op: op,
				Before: exactImage(t, l.table, row.Before), After: exactImage(t, l.table, row.After),
			})
		}
	}
	return all
}

func exactImage(t *testing.T, table *rows.Table, values []value.Value) fixture.Image {
	if values == nil {
		return nil
	}
	image := fixture.Image{}
	for i, v := range values {
		switch out, reading := v.AppendText(nil); {
		case v.State == value.NotLogged || strings.HasPrefix(v.Col.Name, "DB_ROW_HASH_"):
		case v.State == value.Null:
			image[table.ColumnName(i)] = nil
		case reading != value.Exact:
			t.Errorf("%s.%s: %s", table.Name, table.ColumnName(i), reading)
		default:
			image[table.ColumnName(i)] = new(string(out))
		}
	}
	return image
}

func TestFullMetadataGivesWhatTheServerSelected(t *testing.T) {
	fixture.Each(t, "*/*-full", func(t *testing.T, s fixture.Scenario) {
		fixture.CheckChanges(t, changes(t, s), s.Changes(t))
	})
}

func TestPartialJSONIsApplied(t *testing.T) {
	unnamed := func(image fixture.Image) (values []string) {
		for _, v := range image {
			values = append(values, fixture.Show(v)+*cmp.Or(v, new("")))
		}
		slices.Sort(values)
		return values
	}
	fixture.Each(t, "*/partial-json", func(t *testing.T, s fixture.Scenario) {
		got, want := changes(t, s), s.Changes(t)
		if len(got) != len(want) {
			t.Fatalf("%d rows, want %d", len(got), len(want))
		}
		for i := range want {
			if !slices.Equal(unnamed(got[i].After), unnamed(want[i].After)) {
				t.Errorf("row %d is\n%q, want\n%q", i, unnamed(got[i].After), unnamed(want[i].After))
			}
		}
	})
}

// Without names, a JSON value can still be looked for among those of its row.
func TestJSONIsPrintedAsItsServerDoes(t *testing.T) {
	fixture.Each(t, "mysql-*/types-default", func(t *testing.T, s fixture.Scenario) {
		want := s.Changes(t)
		for _, l := range readLogs(t, s.Logs...) {
			for _, row := range l.rows(t) {
				selected := slices.Collect(maps.Values(want[0].After))
				want = want[1:]
				for _, v := range row.After {
					same := func(s *string) bool { return s != nil && *s == text(v) }
					if v.Col.Type == value.TypeJSON && v.State == value.Present && !slices.ContainsFunc(selected, same) {
						t.Errorf("the server did not print %.200s", text(v))
					}
				}
			}
		}
	})
}

func TestImageKinds(t *testing.T) {
	for name, want := range map[string]rows.ImageKind{"no-ddl": rows.Full, "image-noblob": rows.NoBlob, "image-minimal": rows.Minimal} {
		fixture.Each(t, "*/"+name, func(t *testing.T, s fixture.Scenario) {
			barest, count := rows.Full, 0
			for _, l := range readLogs(t, s.Logs...) {
				barest, count = max(barest, l.table.ImageKind(&l.event)), count+len(l.rows(t))
			}
			if barest != want || count != len(s.Changes(t)) {
				t.Errorf("%d rows of kind %s, want %d of kind %s", count, barest, len(s.Changes(t)), want)
			}
		})
	}
}

func TestFullNoDup(t *testing.T) {
	table, err := parse(110400, "\x02\x03\x03\x00\x00")
	fixture.Must(t, err)
	table.MariaDB = true
	if kind := table.ImageKind(&event.RowsEvent{Op: event.Update, Before: []byte{0b11}, After: []byte{0b10}}); kind != rows.FullNoDup {
		t.Errorf("a whole before image and a changed column are %s", kind)
	}
}

func TestLogsOfOtherServers(t *testing.T) {
	dir := filepath.Join(fixture.Corpus(t), "public")
	for _, file := range fixture.ParseTSV(t, fixture.Read(t, filepath.Join(dir, "rows.tsv"))) {
		for _, l := range readLogs(t, filepath.Join(dir, file["file"])) {
			if l.table.Note != "" {
				t.Errorf("%s: %s", file["file"], l.table.Note)
			}
			for _, row := range l.rows(t) {
				for _, v := range append(row.Before, row.After...) {
					if _, reading := v.AppendText(nil); reading == value.Bytes && !v.Col.Type.IsString() {
						t.Errorf("%s: a %s does not decode: %s", file["file"], v.Col.TypeName(), text(v))
					}
				}
			}
		}
	}
}
