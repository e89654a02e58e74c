package main

import (
	"regexp"
	"strings"
	"testing"

	"binlens/internal/dbtest"
)

func TestTimeThatRunsBackwardsNeitherReordersNorSplitsATransaction(t *testing.T) {
	db := dbtest.Start(t, dbtest.MariaDB(t))
	db.Exec("CREATE DATABASE d", "CREATE TABLE d.t (id INT PRIMARY KEY)",
		"SET timestamp = 1000", "BEGIN", "INSERT INTO d.t VALUES (1)", "SET timestamp = 1003", "INSERT INTO d.t VALUES (2)", "COMMIT",
		"SET timestamp = 500", "INSERT INTO d.t VALUES (3)")
	logs := db.FlushLogs()
	const window = "time:1970-01-01T00:16:39..1970-01-01T00:16:41" // only the first insert
	id := regexp.MustCompile("(?:\"id\":\"|VALUES \\(|`id` = )(\\d)")
	for want, args := range map[string][]string{
		"123": {"rows"},
		"12":  {"sql", "--filter", window},
		"21":  {"undo", "--filter", window},
	} {
		r := binlens(t, append(args, logs...)...)
		var got strings.Builder
		for _, match := range id.FindAllSubmatch(r.stdout, -1) {
			got.Write(match[1])
		}
		if got.String() != want || r.code != exitComplete {
			t.Errorf("%q gives the rows %s, want %s; exit status %d\n%s", args, &got, want, r.code, r.stderr)
		}
	}
}
