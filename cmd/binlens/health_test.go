package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"binlens/core/model"
	"binlens/internal/dbtest"
	"binlens/internal/fixture"
)

func TestRecoveryInTextAndJSON(t *testing.T) {
	log := fixture.Get(t, "mysql-5.7/crash").Logs[0]
	var servers []model.Recovery
	if err := json.Unmarshal(binlens(t, "recovery", "--json", log).stdout, &servers); err != nil || !servers[0].Runs {
		t.Fatalf("%+v, error %v", servers, err)
	}
	if r := binlens(t, "recovery", log); r.code != exitComplete || !strings.Contains(string(r.stdout), boundaryText(servers[0].Last)) {
		t.Errorf("exit status %d, stdout %s", r.code, r.stdout)
	}
}

func TestAnUnreadableDumpTableIsNamed(t *testing.T) {
	log, dump := fixture.Get(t, "mysql-8.4/no-ddl").Logs[0], filepath.Join(t.TempDir(), "dump.sql")
	if err := os.WriteFile(dump, []byte("CREATE TABLE fine (id INT);\nCREATE TABLE odd (id (;\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	const want = "dump.sql: warning: odd: Line 2"
	if r := binlens(t, "verify", log, dump); !strings.Contains(string(r.stdout), want) {
		t.Errorf("verify: %s", r.stdout)
	}
	if r := binlens(t, "events", log, dump); !strings.Contains(string(r.stderr), want) {
		t.Errorf("events: %s", r.stderr)
	}
}

func TestCompareShowsTheFirstDifference(t *testing.T) {
	args := []string{"compare"}
	for _, id := range []string{"1", "2"} {
		db := dbtest.Start(t, dbtest.MariaDB(t), "--server-id="+id)
		db.Exec("SET server_id = 7", "CREATE DATABASE d", "CREATE TABLE d.t (n INT)", "INSERT INTO d.t VALUES ("+id+")")
		args = append(args, db.FlushLogs()...)
	}
	if r := binlens(t, args...); r.code != exitIncomplete || !strings.Contains(string(r.stdout), "n after: 1 on A, 2 on B") {
		t.Errorf("exit status %d, stdout %s", r.code, r.stdout)
	}
	var m model.Match
	if err := json.Unmarshal(binlens(t, append(args, "--json", "--match-a", "0-7-3")...).stdout, &m); err != nil || !m.Exact || m.Spots[1].Position <= 4 {
		t.Errorf("%+v, error %v", m, err)
	}
}
