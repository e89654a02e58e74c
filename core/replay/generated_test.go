package replay_test

import (
	"strings"
	"testing"

	"binlens/internal/dbtest"
	"binlens/internal/opened"
)

func TestGeneratedColumnsWithoutADefinition(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		if !in.MariaDB && in.Version < 80000 {
			t.Skip("this server logs no column names")
		}
		db := dbtest.Start(t, in, "--binlog-row-metadata=FULL")
		const generate = "ALTER TABLE d.t ADD g INT AS (n * 2) STORED"
		// replayed runs the script of some changes on the table as it was before them.
		replayed := func(before string, changes ...string) (sql, out, rows string) {
			setup := []string{"DROP DATABASE IF EXISTS d", "CREATE DATABASE d", "CREATE TABLE d.t (id INT PRIMARY KEY, n INT, note INT)", "INSERT INTO d.t VALUES (1, 1, 0)", before}
			db.Exec(setup...)
			db.ResetLogs()
			db.Exec(changes...)
			sql = script(t, opened.Paths(t, db.FlushLogs()...), "")
			db.Exec(setup...)
			out, _ = db.Script(strings.NewReader(sql)) // the output and the rows tell more than the status
			return sql, out, db.Value("SELECT GROUP_CONCAT(CONCAT_WS(',', id, n, note, g) ORDER BY id SEPARATOR ' ') FROM d.t")
		}
		const note, insert = "UPDATE d.t SET note = 7", "INSERT INTO d.t (id, n, note) VALUES (2, 5, 0)"
		if _, out, rows := replayed("DO 0", generate, note, insert); rows != "1,1,7,2 2,5,0,10" {
			t.Errorf("with the ALTER in the log, the rows are %s: %s", rows, out)
		}
		if _, out, rows := replayed(generate, note); rows != "1,1,7,2" {
			t.Errorf("with the column unchanged, the rows are %s: %s", rows, out)
		}
		for _, change := range []string{insert, "UPDATE d.t SET n = 3"} {
			sql, out, rows := replayed(generate, note, change)
			if rows != "1,1,0,2" || !strings.Contains(out, "d.t.g is a generated column") || !strings.Contains(sql, "Warning: Only the column names of d.t are known") {
				t.Errorf("the rows are %s: %s\n%s", rows, out, sql)
			}
		}
	})
}
