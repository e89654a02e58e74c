package workload

import (
	"bytes"
	"fmt"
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
	fromDump bool              // the CREATE TABLEs are in a dump, not in the log
}

func loggings(in dbtest.Install) []logging {
	all := []logging{{name: "default"}, {name: "dump", fromDump: true, settings: map[string]string{"binlog_checksum": "'NONE'"}}}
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
					got := fixture.ParseChanges(t, output(t, exec.Command(binlens, append([]string{"rows"}, args...)...)))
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
	check(t, err)
	defer session.Disconnect()
	db.ResetLogs()
	g := New(db.Install, seed)
	check(t, session.Exec(g.Create(tables)...))
	var args []string
	if way.fromDump {
		db.ResetLogs()
		dump, err := db.Dump("--no-data", "--databases", Database)
		check(t, err)
		args = []string{"--schema", filepath.Join(t.TempDir(), "schema.sql")}
		check(t, os.WriteFile(args[1], dump, 0o644))
	}
	recording, err := g.Record(session, changes)
	check(t, err)
	return recording, slices.Concat(args, db.FlushLogs())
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
	check(t, err)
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

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
