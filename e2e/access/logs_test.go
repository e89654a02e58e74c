package access

import (
	"os"
	"path/filepath"
	"testing"

	"binlens/internal/dbtest"
)

// cut writes the first half of a log, and returns its path.
func cut(t *testing.T, log []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "cut.000001")
	if err := os.WriteFile(path, log[:len(log)/2], 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// divergedLogs returns the logs of a source, and of a replica on which a row differs.
func divergedLogs(t *testing.T) []string {
	t.Helper()
	source := dbtest.Start(t, dbtest.MariaDB(t), dbtest.Listen)
	replica := source.Replica("--log-slave-updates")
	source.Exec("CREATE DATABASE d", "CREATE TABLE d.t (id INT PRIMARY KEY, n INT)", "INSERT INTO d.t VALUES (1, 1)")
	catchUp := func() {
		if err := replica.CatchUp(source.Server); err != nil {
			t.Fatal(err)
		}
	}
	catchUp()
	replica.Exec("SET sql_log_bin = 0", "UPDATE d.t SET n = 2")
	source.Exec("UPDATE d.t SET n = 3")
	catchUp()
	return append(source.FlushLogs(), replica.FlushLogs()...)
}
