package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"binlens/internal/fixture"
)

func TestWhatCannotRunSaysWhy(t *testing.T) {
	log := fixture.Get(t, "mysql-8.4/gtid").Logs[0]
	for says, args := range map[string][]string{
		"name a command":        {},
		"there is no command":   {"frobnicate", log},
		"name at least one log": {"rows"},
		"not defined: -nope":    {"rows", log, "--nope"},
		"no-such-file":          {"rows", log, "no-such-file"},
		"empty":                 {"events", fixture.Save(t, "binlog.000001", nil)},
		"not a binary log":      {"events", fixture.Save(t, "noise", bytes.Repeat([]byte{0x90, 0, 0xf1, 7, 0xee}, 4000))},
		"keyring":               {"rows", fixture.Get(t, "mysql-8.4/encrypted").Logs[0]},
	} {
		if r := binlens(t, args...); r.code != exitFailed || len(r.stdout) > 0 || !strings.Contains(string(r.stderr), says) {
			t.Errorf("%q: exit status %d, stdout %.50q, stderr %q; want %q", args, r.code, r.stdout, r.stderr, says)
		}
	}
}

func TestDamageIsNamedAndTheRestIsPrinted(t *testing.T) {
	s := fixture.Get(t, "mysql-8.4/gtid")
	data, events := fixture.Read(t, s.Logs[0]), s.Events(t)
	hit := events[10]
	data[hit.Pos+20] ^= 1
	path := fixture.Save(t, "my log", data)

	r := binlens(t, "events", path)
	place := fmt.Sprintf("my log:%d: damage: The event's checksum is wrong.", hit.Pos)
	if r.code != exitIncomplete || !strings.Contains(string(r.stderr), place) {
		t.Errorf("exit status %d, stderr %q", r.code, r.stderr)
	}
	inFile := slices.DeleteFunc(events, func(e fixture.Event) bool { return e.File != hit.File })
	if got := len(fixture.ParseEvents(t, r.stdout)); got != len(inFile)-1 {
		t.Errorf("%d events, want %d", got, len(inFile)-1)
	}
	if r = binlens(t, "verify", path); r.code != exitIncomplete || !strings.Contains(string(r.stdout), place) {
		t.Errorf("verify: exit status %d, stdout %q", r.code, r.stdout)
	}
}

func TestAFolderStandsForItsFiles(t *testing.T) {
	s := fixture.Get(t, "mysql-8.4/rotation")
	folder := filepath.Dir(fixture.Save(t, "binlog.index", []byte("./binlog.000001\n./binlog.000002\n")))
	for _, log := range s.Logs {
		if err := os.Symlink(log, filepath.Join(folder, filepath.Base(log))); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(complete(t, "events", folder), complete(t, "events", s.Logs...)) {
		t.Error("the folder gives other events than its logs")
	}
}

func TestWithoutADefinitionAnIntegerHasBothReadings(t *testing.T) {
	s := fixture.Get(t, "mariadb-10.11/no-ddl")
	out := string(complete(t, "rows", s.Logs...))
	for _, want := range []string{`"@1":`, `)"`, `":"sign unknown"`} {
		if !strings.Contains(out, want) {
			t.Errorf("no row has %s", want)
		}
	}
}
