package main

import (
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"binlens/internal/fixture"
)

func TestFilteredRowsAreTheServersRows(t *testing.T) {
	s := fixture.Get(t, "mysql-8.4/gtid")
	changes := s.Changes(t)
	like := changes[slices.IndexFunc(changes, func(c fixture.Change) bool { return c.Op == "update" })]
	want := slices.DeleteFunc(changes, func(c fixture.Change) bool { return c.Table != like.Table || c.Op == "insert" })
	r := binlens(t, append([]string{"rows", "--filter", "op:update or op:delete", "--filter=table:" + like.DB + "." + like.Table, "--database", like.DB}, s.Files()...)...)
	if r.code != exitComplete {
		t.Errorf("exit status %d, stderr %q", r.code, r.stderr)
	}
	fixture.CheckChanges(t, fixture.ParseChanges(t, r.stdout), want)
}

func TestAFilterThatCannotWorkSaysWhy(t *testing.T) {
	log := fixture.Get(t, "mysql-8.4/no-ddl").Logs[0]
	for _, test := range []struct {
		flag, says string
		code       int
	}{
		{"--filter=é op:nope", "é op:nope\nbinlens:        ^^^^\n", exitFailed},
		{"--filter= ", "it is empty", exitFailed},
		{"--stop-datetime=noon", "2026-11-17 14:32:18", exitFailed},
		{"--start-position=-4", "position", exitFailed},
		{"--start-position=5", "inside", exitFailed},
		{"--filter=id = 1", "Add a schema", exitIncomplete},
		{"--filter=table:nope", "names nope", exitComplete},
	} {
		if r := binlens(t, "rows", test.flag, log); r.code != test.code || len(r.stdout) > 0 || !strings.Contains(string(r.stderr), test.says) {
			t.Errorf("%+v: exit status %d, stdout %.50q, stderr %q", test, r.code, r.stdout, r.stderr)
		}
	}
}

func TestPositionsCutTheFirstAndLastFile(t *testing.T) {
	s := fixture.Get(t, "mysql-8.4/rotation")
	events := s.Events(t)
	want, stop := events[5:len(events)-3], events[len(events)-3]
	r := binlens(t, append([]string{"events", "--start-position", strconv.FormatInt(want[0].Pos, 10), "--stop-position", strconv.FormatInt(stop.Pos, 10)}, s.Files()...)...)
	same := func(a, b fixture.Event) bool { return a.File == b.File && a.Pos == b.Pos }
	if got := fixture.ParseEvents(t, r.stdout); !slices.EqualFunc(got, want, same) {
		t.Errorf("%d events, want %d", len(got), len(want))
	}
}

func TestFlagsChooseWhatMariadbBinlogDoes(t *testing.T) {
	tool, err := exec.LookPath("mariadb-binlog")
	if err != nil {
		t.Skip("mariadb-binlog is not installed")
	}
	log := fixture.Get(t, "mariadb-10.11/mixed").Logs[0]
	for _, flags := range [][]string{
		{"--database=spruce_db"}, {"--database=meta"}, {"--start-position=1077", "--stop-position=2830"},
		{"--start-datetime=2000-01-01 00:00:00"}, {"--stop-datetime=2000-01-01 00:00:00"},
	} {
		theirs, err := exec.Command(tool, slices.Concat([]string{"--no-defaults"}, flags, []string{log})...).Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range fixture.ParseEvents(t, binlens(t, "events", log).stdout) {
			if !strings.HasPrefix(e.Type, "Write_rows") && !strings.HasPrefix(e.Info, "use ") {
				continue
			}
			ours := binlens(t, slices.Concat([]string{"events", log, "--filter=pos:" + strconv.FormatInt(e.Pos, 10)}, flags)...).stdout
			printed := strings.Contains(string(theirs), "end_log_pos "+strconv.FormatInt(e.EndPos, 10)+" ")
			if listed := len(fixture.ParseEvents(t, ours)) > 0; listed != printed {
				t.Errorf("%q: the %s at %d is listed: %v, but printed by the tool: %v", flags, e.Type, e.Pos, listed, printed)
			}
		}
	}
}
