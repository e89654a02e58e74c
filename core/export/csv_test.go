package export

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"binlens/core/filter"
	"binlens/core/filter/term"
	"binlens/core/model"
	"binlens/core/replay"
	"binlens/core/show"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

func records(t *testing.T, file File) [][]string {
	t.Helper()
	var out bytes.Buffer
	if err := file.Write(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	all, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(out.String(), byteOrderMark))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, cell := range slices.Concat(all...) {
		if strings.IndexAny(cell, "=+-@\t\r") == 0 && strings.Trim(cell[1:], "0123456789.e-") != "" {
			t.Errorf("a spreadsheet would run %q", cell)
		}
	}
	return all
}

// sameCell allows for encoding/csv, which reads CRLF as LF.
func sameCell(cell string, want *string, logged bool) bool {
	if !logged || want == nil {
		return cell == map[bool]string{true: nullCell, false: notLoggedCell}[logged]
	}
	got, text := strings.TrimPrefix(cell, "'"), strings.ReplaceAll(*want, "\r\n", "\n")
	return cell != nullCell && cell != notLoggedCell && fixture.SameValue(&got, &text)
}

func TestRowsCSVHoldsTheServersValues(t *testing.T) {
	for _, s := range fixture.Find(t, "mysql-8.4/hostile-text", "mysql-8.4/types-full", "mysql-8.4/image-minimal", "mysql-5.7/ddl-drift") {
		log, images := opened.Paths(t, s.Files()...), map[string][]map[string]*string{}
		for _, c := range s.Changes(t) {
			for _, image := range []map[string]*string{c.Before, c.After} {
				if table := term.Table(c.DB, c.Table); image != nil {
					images[table] = append(images[table], image)
				}
			}
		}
		for table, want := range images {
			all := records(t, File{log: log, format: model.ExportRowsCSV, opts: Options{filter.Spec{Text: table}}})
			if len(all) != len(want)+1 {
				t.Fatalf("%s: %d records for %d images", table, len(all), len(want))
			}
			const leading = 7
			for n, image := range want {
				for i, name := range all[0][leading : len(all[0])-1] {
					if value, logged := image[strings.TrimPrefix(name, "'")]; !sameCell(all[n+1][leading+i], value, logged) {
						t.Errorf("%s, image %d: %s is %q", table, n, name, all[n+1][leading+i])
					}
				}
			}
		}
	}
}

func TestCSVRefusesSeveralTablesAndMarksDoubts(t *testing.T) {
	log := opened.Paths(t, fixture.Get(t, "mariadb-10.11/no-ddl").Logs...)
	if err := RowsCSV(t.Context(), &bytes.Buffer{}, log, Options{}); !strings.Contains(fmt.Sprint(err), "one table") {
		t.Errorf("got %v", err)
	}
	tables, err := Tables(t.Context(), log, Options{})
	if err != nil {
		t.Fatal(err)
	}
	all := records(t, File{log: log, format: model.ExportRowsCSV, opts: Options{filter.Spec{Text: term.Table(tables[0].DB, tables[0].Name)}}})
	if !strings.Contains(fmt.Sprint(all), "character set unknown") {
		t.Errorf("no value is marked as uncertain: %v", all)
	}
}

func TestEventsCSV(t *testing.T) {
	s := fixture.Get(t, "mysql-8.4/hostile-text")
	if got, want := len(records(t, File{log: opened.Paths(t, s.Files()...), format: model.ExportEventsCSV}))-1, len(s.Events(t)); got != want {
		t.Errorf("%d records for %d events", got, want)
	}
}

func TestPreviewHidesValuesAndPasswords(t *testing.T) {
	log := opened.Paths(t, fixture.Get(t, "mysql-8.4/statement").Files()...)
	for _, format := range []model.ExportFormat{model.ExportSQL, model.ExportEventsCSV} {
		file, err := Prepare(t.Context(), log, format, replay.Options{Filter: filter.Spec{Text: "sql:IDENTIFIED"}})
		if err != nil {
			t.Fatal(err)
		}
		for shown, want := range map[show.Options]bool{{}: false, {Masked: true, Revealed: true}: false, {Revealed: true}: true} {
			if p, err := file.Preview(t.Context(), shown); err != nil || (p.Text != "") != want || p.Hidden == want {
				t.Errorf("%s with %+v: %+v, %v", format, shown, p, err)
			}
		}
	}
}
