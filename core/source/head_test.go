package source_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"binlens/core/index"
	"binlens/core/model"
	"binlens/internal/dbtest"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

func rowsIn(log *index.Log) (rows int64) {
	if log != nil {
		for _, t := range log.Tables {
			rows += t.Inserts + t.Updates + t.Deletes
		}
	}
	return rows
}

func TestDamageToTheHeadOfAnEncryptedLogSparesItsRows(t *testing.T) {
	fixture.Each(t, "*/encrypted*", func(t *testing.T, s fixture.Scenario) {
		// The events that open a log hold no rows.
		events := s.Events(t)
		first := slices.IndexFunc(events, func(e fixture.Event) bool { return e.Type == "Query" })
		files := map[string][]byte{"key": fixture.Read(t, s.Keys[0])}
		for _, path := range s.Logs {
			files[filepath.Base(path)] = fixture.Read(t, path)
		}
		name, want := events[0].File, int64(len(s.Changes(t)))
		sound, header := files[name], 0
		if sound[0] == 0xfd {
			header = 512
		}
		check := func(what string, damage func(b []byte)) {
			files[name] = bytes.Clone(sound)
			damage(files[name])
			log, status := opened.Bytes(t, files)
			refused := slices.ContainsFunc(status.Inputs, func(in model.Input) bool { return in.Kind == model.InputRejected })
			if rowsIn(log) != want || refused {
				t.Errorf("%s: %d of %d rows, refused: %v", what, rowsIn(log), want, refused)
			}
		}
		for at := 0; at < header+int(events[first-1].Pos) && events[first].File == name; at++ {
			if at < 140 || at >= header { // what lies between is padding
				check(fmt.Sprint("byte ", at), func(b []byte) { b[at] ^= 0x41 })
			}
		}
		check("zeroed start", func(b []byte) { clear(b[header:][:100]) })
	})
}

func TestADataDirectoryOpensWithoutAProblem(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		db := dbtest.Start(t, in, "--general-log")
		db.Exec("CREATE DATABASE d", "CREATE TABLE d.t (n INT)", "INSERT INTO d.t VALUES (1)", "CREATE TABLE d.m (n INT) ENGINE = MyISAM")
		dir, files := db.Value("SELECT @@datadir"), map[string][]byte{}
		for _, path := range db.FlushLogs() {
			files[filepath.Base(path)] = fixture.Read(t, path)
		}
		for _, pattern := range []string{"*", "d/*"} {
			paths, err := filepath.Glob(filepath.Join(dir, pattern))
			fixture.Must(t, err)
			for _, path := range paths {
				if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
					files[filepath.Base(path)] = fixture.Read(t, path)
				}
			}
		}
		log, status := opened.Bytes(t, files)
		for _, input := range status.Inputs {
			if input.Kind == model.InputRejected || input.Kind == model.InputSchema {
				t.Errorf("%s is %s: %s", input.Name, input.Kind, input.Message)
			}
		}
		if rowsIn(log) != 1 || len(log.Servers) != 1 || log.Damaged() {
			t.Errorf("%d rows of %d servers: %v", rowsIn(log), len(log.Servers), log.Problems)
		}
		files["binlog.000099"] = nil
		if _, status = opened.Bytes(t, files); status.Problems == 0 {
			t.Error("an empty log is passed over")
		}
	})
}
