package pitr_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"binlens/core/filter"
	"binlens/core/pitr"
	"binlens/internal/dbtest"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

// run runs a command in a shell, with the client's input going to the test's server.
func run(t *testing.T, db *dbtest.DB, in dbtest.Install, dir, command string) {
	t.Helper()
	const prelude = `mysql() { cat; }; mariadb() { cat; }; `
	shell := exec.CommandContext(t.Context(), "bash", "-c", prelude+command)
	shell.Dir, shell.Env = dir, append(os.Environ(), "PATH="+filepath.Dir(in.BinlogTool())+":"+os.Getenv("PATH"))
	script, err := shell.Output()
	if err != nil {
		t.Fatalf("%s: %v", command, err)
	}
	db.Exec("DROP DATABASE d")
	db.ResetLogs()
	client := strings.Fields(command[strings.LastIndex(command, "\n"):strings.LastIndex(command, "<")])
	db.Apply(string(script), client[1:]...)
}

func TestCommandsRecover(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		db, dir := dbtest.Start(t, in), t.TempDir()
		db.ResetLogs()
		db.Exec("CREATE DATABASE d", "CREATE TABLE d.t AS SELECT 1 AS n", "FLUSH LOGS", "INSERT INTO d.t VALUES (2)", "INSERT INTO d.t VALUES (3)",
			"INSERT INTO d.t VALUES (4)", "FLUSH LOGS", "INSERT INTO d.t VALUES (5)",
			"XA START 'x'", "INSERT INTO d.t VALUES (6)", "XA END 'x'", "XA PREPARE 'x'", "XA COMMIT 'x'", "INSERT INTO d.t VALUES (7)")
		var paths []string
		for _, path := range db.FlushLogs() {
			paths = append(paths, filepath.Join(dir, "-it's a $HOME "+filepath.Base(path)))
			if err := os.WriteFile(paths[len(paths)-1], fixture.Read(t, path), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		log := opened.Paths(t, paths...)
		for text, want := range map[string][2]string{"n = 3": {"1,2", "1,2,4,5,6,7"}, "n in (4, 5)": {"1,2,3", "1,2,3,6,7"}, "n in (2, 6)": {"1", "1,3,4,5,7"}} {
			commands, err := pitr.Commands(t.Context(), log, filter.Spec{Text: text})
			if err != nil {
				t.Fatal(err)
			}
			for i, command := range []string{commands.Before, commands.Except} {
				if run(t, db, in, dir, command); db.Value("SELECT GROUP_CONCAT(n ORDER BY n) FROM d.t") != want[i] {
					t.Errorf("%s\ngives %v, want %s", command, db.Rows("SELECT n FROM d.t"), want[i])
				}
			}
		}
	})
}

func TestRefusals(t *testing.T) {
	for _, c := range [][3]string{
		{"mysql-8.4/encrypted", "op:create", "encrypted"},
		{"mysql-8.4/gtid", "table:absent", "no transaction"},
		{"mysql-8.4/gtid", "", "select a transaction"},
	} {
		_, err := pitr.Commands(t.Context(), opened.Paths(t, fixture.Get(t, c[0]).Files()...), filter.Spec{Text: c[1]})
		if !strings.Contains(fmt.Sprint(err), c[2]) {
			t.Errorf("%s: got %v, want %q", c[0], err, c[2])
		}
	}
}
