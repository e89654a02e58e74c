package main

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"binlens/internal/fixture"
)

type result struct {
	stdout, stderr []byte
	code           int
}

func binlens(t *testing.T, args ...string) result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	code := run(t.Context(), args, &stdout, &stderr)
	return result{stdout.Bytes(), stderr.Bytes(), code}
}

// complete runs a command that must find nothing wrong.
func complete(t *testing.T, command string, args ...string) []byte {
	t.Helper()
	r := binlens(t, append([]string{command}, args...)...)
	if r.code != exitComplete {
		t.Fatalf("%s exits with %d: %s", command, r.code, r.stderr)
	}
	return r.stdout
}

func statuses(t *testing.T, lines []byte) (all []string) {
	t.Helper()
	for line := range bytes.Lines(lines) {
		var row struct{ Status string }
		if err := json.Unmarshal(line, &row); err != nil {
			t.Fatal(err)
		}
		all = append(all, row.Status)
	}
	return all
}

func TestRowsEqualWhatTheServerSelected(t *testing.T) {
	fixture.Each(t, "*/*", func(t *testing.T, s fixture.Scenario) {
		if !s.Has("changes.jsonl") {
			return
		}
		out := complete(t, "rows", s.Files()...)
		fixture.CheckChanges(t, fixture.ParseChanges(t, out), s.Changes(t))
		rolledBack := s.RolledBack(t)
		for i, status := range statuses(t, out) {
			want := "committed"
			if slices.Contains(rolledBack, i) {
				want = "rolled back"
			}
			if status != want {
				t.Errorf("row %d is %s, want %s", i+1, status, want)
			}
		}
	})
}

func TestEventsEqualShowBinlogEvents(t *testing.T) {
	fixture.Each(t, "*/*", func(t *testing.T, s fixture.Scenario) {
		if s.Has("reference") {
			return
		}
		got, want := fixture.ParseEvents(t, complete(t, "events", s.Files()...)), s.Events(t)
		if len(got) != len(want) {
			t.Fatalf("%d events, want %d", len(got), len(want))
		}
		for i := range want {
			// For text that is not UTF-8, MySQL lists the raw bytes and MariaDB question
			// marks. The tests of core/event compare that text exactly.
			lossy := !utf8.ValidString(want[i].Info) || strings.Count(want[i].Info, "?") > strings.Count(got[i].Info, "?")
			if lossy && utf8.ValidString(got[i].Info) {
				want[i].Info = got[i].Info
			}
			if got[i] != want[i] {
				t.Fatalf("event %d:\n got %+v\nwant %+v", i, got[i], want[i])
			}
		}
	})
}

func TestFragmentsAndPagedLogsEqualTheirReferenceLogs(t *testing.T) {
	fixture.Each(t, "mariadb-12.3/*", func(t *testing.T, s fixture.Scenario) {
		committed := func(logs fixture.Scenario) (changes []fixture.Change) {
			out := complete(t, "rows", logs.Files()...)
			status := statuses(t, out)
			for i, change := range fixture.ParseChanges(t, out) {
				if status[i] == "committed" {
					changes = append(changes, change)
				}
			}
			return changes
		}
		got, want := committed(s), committed(s.Sub(t, "reference"))
		if len(want) == 0 {
			t.Fatal("the reference log has no rows")
		}
		if s.Name == "ibb-xa" {
			// A classic log has the rows at the prepare, and an .ibb log at the commit.
			byText := func(a, b fixture.Change) int {
				x, _ := json.Marshal(a)
				y, _ := json.Marshal(b)
				return bytes.Compare(x, y)
			}
			slices.SortFunc(got, byText)
			slices.SortFunc(want, byText)
		}
		fixture.CheckChanges(t, got, want)
	})
}

func TestOtherPeoplesLogsHaveTheRowsThatTheVendorCounts(t *testing.T) {
	dir := filepath.Join(fixture.Corpus(t), "public")
	for _, want := range fixture.ParseTSV(t, fixture.Read(t, filepath.Join(dir, "rows.tsv"))) {
		r := binlens(t, "rows", filepath.Join(dir, want["file"]))
		if got := strconv.Itoa(len(fixture.ParseChanges(t, r.stdout))); got != want["row_changes"] || r.code != exitComplete {
			t.Errorf("%s: %s rows and exit status %d, want %s\n%s", want["file"], got, r.code, want["row_changes"], r.stderr)
		}
	}
}
