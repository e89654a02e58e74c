package workload

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"binlens/internal/dbtest"
	"binlens/internal/fixture"
)

// logging is one way for a server to log the same rows.
type logging struct {
	name     string
	settings map[string]string // global variables
	dump     dumpTime
}

// dumpTime says when the dump is taken that stands in for the log's CREATE TABLEs.
type dumpTime int

const (
	noDump dumpTime = iota
	dumpBefore
	dumpAfter // and so after the ALTERs
)

func loggings(in dbtest.Install) []logging {
	all := []logging{
		{name: "default"},
		{name: "early dump", dump: dumpBefore, settings: map[string]string{"binlog_checksum": "'NONE'"}},
		{name: "late dump", dump: dumpAfter},
	}
	if in.Version >= 80020 {
		all = append(all, logging{name: "full metadata", settings: map[string]string{"binlog_row_metadata": "FULL"}})
	}
	if in.MariaDB {
		return append(all,
			logging{name: "compressed", settings: map[string]string{"log_bin_compress": "ON", "log_bin_compress_min_len": "10"}},
			logging{name: "old temporals", settings: map[string]string{"mysql56_temporal_format": "OFF"}})
	}
	if in.Version >= 80020 {
		return append(all,
			logging{name: "compressed", settings: map[string]string{"binlog_transaction_compression": "ON"}},
			logging{name: "partial JSON", settings: map[string]string{"binlog_row_value_options": "PARTIAL_JSON"}})
	}
	return all
}

// Every value that `binlens rows` prints must be what SELECT returned. For a
// longer run: go test ./internal/workload -run Differential -seed 100 -seeds 50
func TestDifferential(t *testing.T) {
	binlens := filepath.Join(t.TempDir(), "binlens")
	if out, err := exec.Command("go", "build", "-o", binlens, "binlens/cmd/binlens").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		db, ways := dbtest.Start(t, in), loggings(in)
		for round := *firstSeed; round < *firstSeed+*seeds; round++ {
			for i, way := range ways {
				t.Run(fmt.Sprint(way.name, " ", round), func(t *testing.T) {
					want, args := record(t, db.For(t), way, round*uint64(len(ways))+uint64(i))
					lines := output(t, exec.Command(binlens, append([]string{"rows"}, args...)...))
					got := fixture.ParseChanges(t, lines)
					if way.dump == dumpAfter {
						dropUncertain(t, lines, got, want)
					}
					if fixture.CheckChanges(t, got, want.Changes); !t.Failed() {
						checkFloats(t, got, want.Floats)
					}
				})
			}
		}
	})
}

// record returns what SELECT saw, and the arguments that open the logs.
func record(t *testing.T, db *dbtest.DB, way logging, seed uint64) (Recording, []string) {
	const tables, changes = 6, 120
	for name, value := range way.settings {
		db.Exec("SET GLOBAL " + name + " = " + value)
		defer db.Exec("SET GLOBAL " + name + " = DEFAULT")
	}
	session, err := db.Connect() // a new session takes the new settings
	fixture.Must(t, err)
	defer session.Disconnect()
	db.ResetLogs()
	g := New(db.Install, seed)
	fixture.Must(t, session.Exec(g.Create(tables)...))
	if way.dump != noDump {
		db.ResetLogs()
	}
	var args []string
	if way.dump == dumpBefore {
		args = dump(t, db)
	}
	recording, err := g.Record(session, changes)
	fixture.Must(t, err)
	if way.dump == dumpAfter {
		args = dump(t, db, "--skip-dump-date") // the log's clock is ahead of the real one
	}
	return recording, slices.Concat(args, db.FlushLogs())
}

func dump(t *testing.T, db *dbtest.DB, flags ...string) (args []string) {
	text, err := db.Dump(append(flags, "--no-data", "--databases", Database)...)
	fixture.Must(t, err)
	path := filepath.Join(t.TempDir(), "schema.sql")
	fixture.Must(t, os.WriteFile(path, text, 0o644))
	return []string{"--schema", path}
}

// dropUncertain removes from both sides what Binlens says it cannot tell: rows
// without names, and values listed as uncertain. A late dump leaves some of
// those, but all else must still be right, and the last row must be named.
func dropUncertain(t *testing.T, lines []byte, got []fixture.Change, want Recording) {
	for i, line := range slices.Collect(bytes.Lines(lines))[:min(len(got), len(want.Changes))] {
		var row struct{ Uncertain map[string]string }
		fixture.Must(t, json.Unmarshal(line, &row))
		for _, change := range []fixture.Change{got[i], want.Changes[i], want.Floats[i]} {
			maps.DeleteFunc(change.Before, func(name string, _ *string) bool { return row.Uncertain["before."+name] != "" })
			maps.DeleteFunc(change.After, func(name string, _ *string) bool { return row.Uncertain["after."+name] != "" })
		}
		if bytes.Contains(line, []byte(`{"@1":`)) {
			got[i], want.Changes[i], want.Floats[i] = fixture.Change{}, fixture.Change{}, fixture.Change{}
		}
	}
	if len(got) > 0 && got[len(got)-1].Op == "" {
		t.Error("the last row has no column names")
	}
}

// checkFloats requires each FLOAT to read back as the bits that the server holds.
func checkFloats(t *testing.T, got, want []fixture.Change) {
	compare := func(row int, got, want fixture.Image) {
		for name, exact := range want {
			if exact != nil && float32Of(t, *got[name]) != float32Of(t, *exact) {
				t.Errorf("row %d, %s: got %s, the server holds %s", row+1, name, *got[name], *exact)
			}
		}
	}
	for i := range want {
		compare(i, got[i].Before, want[i].Before)
		compare(i, got[i].After, want[i].After)
	}
}

func float32Of(t *testing.T, text string) float32 {
	f, err := strconv.ParseFloat(text, 32)
	fixture.Must(t, err)
	return float32(f)
}

func output(t *testing.T, cmd *exec.Cmd) []byte {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Errorf("%v\n%s", err, &stderr)
	}
	return out
}
