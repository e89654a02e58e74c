package dbtest

import (
	"maps"
	"os"
	"strings"
	"testing"
)

func TestServer(t *testing.T) {
	Each(t, func(t *testing.T, in Install) {
		source := Start(t, in, Listen)
		source.Apply("CREATE DATABASE d; CREATE TABLE d.t (id INT PRIMARY KEY, f FLOAT, s TEXT); INSERT INTO d.t VALUES (1, 1.2345678, NULL);")
		t.Run("checksums see every change", func(t *testing.T) { testChecksums(t, source.For(t)) })
		t.Run("scripts report errors", func(t *testing.T) {
			if out, err := source.Script(strings.NewReader("SELECT * FROM d.absent;")); err == nil || !strings.Contains(out, "1146") {
				t.Errorf("got %q, %v", out, err)
			}
		})
		t.Run("dump", func(t *testing.T) {
			if out, err := source.Dump("--no-data", "d"); !strings.Contains(string(out), "CREATE TABLE `t`") {
				t.Errorf("got %q, %v", out, err)
			}
		})
		t.Run("replica", func(t *testing.T) { testReplica(t, source.For(t)) })
		t.Run("kill and restart", func(t *testing.T) { testKill(t, source.For(t)) })
	})
}

func testChecksums(t *testing.T, db *DB) {
	seen := map[string]bool{db.Checksums("d")["t"]: true}
	for _, change := range []string{"f = 1.2345679", "s = 'NULL'", "s = 'null'", "s = 'null '"} {
		db.Exec("UPDATE d.t SET " + change)
		sum := db.Checksums("d")["t"]
		if seen[sum] {
			t.Errorf("%s left the checksum at %s", change, sum)
		}
		seen[sum] = true
	}
}

func testReplica(t *testing.T, source *DB) {
	replica := source.Replica()
	replica.check(replica.CatchUp(source.Server))
	if got, want := replica.Checksums("d"), source.Checksums("d"); !maps.Equal(got, want) {
		t.Errorf("replica has %v, source %v", got, want)
	}
	if logs, err := replica.RelayLogs(); len(logs) < 2 {
		t.Errorf("relay logs: %v, %v", logs, err)
	}
}

func testKill(t *testing.T, db *DB) {
	db.ResetLogs()
	db.Exec("DELETE FROM d.t")
	db.Kill()
	db.check(db.Restart())
	logs := db.FlushLogs()
	if len(logs) != 2 {
		t.Fatalf("closed logs: %v", logs)
	}
	if _, err := os.Stat(logs[0]); err != nil {
		t.Error(err)
	}
	if got := db.Value("SELECT COUNT(*) FROM d.t"); got != "0" {
		t.Errorf("%s rows after the restart", got)
	}
}
