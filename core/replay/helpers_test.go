package replay_test

import (
	"bytes"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/replay"
	"binlens/internal/dbtest"
)

func survey(t *testing.T, log *index.Log, opts replay.Options) *replay.Plan {
	t.Helper()
	plan, err := replay.Survey(t.Context(), log, opts)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func written(t *testing.T, log *index.Log, opts replay.Options) string {
	t.Helper()
	plan := survey(t, log, opts)
	var out bytes.Buffer
	if err := plan.Write(t.Context(), &out); err != nil {
		t.Fatalf("%v: %+v", err, plan.Obstacles)
	}
	return out.String()
}

func script(t *testing.T, log *index.Log, text string) string {
	t.Helper()
	return written(t, log, replay.Options{Filter: filter.Spec{Text: text}})
}

// extract returns the path of a smaller binlog.
func extract(t *testing.T, log *index.Log, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "extract.000001")
	if err := os.WriteFile(path, []byte(written(t, log, replay.Options{Filter: filter.Spec{Text: text}, Binlog: true})), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// vendorScript returns what the vendor's tool makes of logs.
func vendorScript(t *testing.T, in dbtest.Install, paths ...string) string {
	t.Helper()
	args := []string{"--no-defaults", "--verify-binlog-checksum", "--local-load=" + t.TempDir()}
	if in.Version >= 90000 && !in.MariaDB { // whose logs have GTIDs by default
		args = append(args, "--skip-gtids")
	}
	var stderr bytes.Buffer
	tool := exec.CommandContext(t.Context(), in.BinlogTool(), append(args, paths...)...)
	tool.Stderr = &stderr
	out, err := tool.Output()
	if err != nil || strings.Contains(stderr.String(), "ERROR") {
		t.Fatalf("%s: %v: %s", tool, err, &stderr)
	}
	return string(out)
}

// databases lists those that the server did not start with.
func databases(db *dbtest.DB) (names []string) {
	for _, row := range db.Rows("SELECT schema_name FROM information_schema.schemata " +
		"WHERE schema_name NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema', 'test')") {
		names = append(names, row[0])
	}
	return names
}

// takeAll returns a digest of every table, and empties the server.
func takeAll(db *dbtest.DB) map[string]string {
	all := map[string]string{}
	for _, name := range databases(db) {
		for table, sum := range db.Checksums(name) {
			all[name+"."+table] = sum
		}
		db.Exec("DROP DATABASE " + dbtest.Quote(name))
	}
	return all
}

func sameTables(t *testing.T, what string, got, want map[string]string) {
	t.Helper()
	if len(want) == 0 || !maps.Equal(got, want) {
		t.Errorf("%s gives\n%v, want\n%v", what, got, want)
	}
}
