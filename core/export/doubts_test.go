package export

import (
	"bytes"
	"strings"
	"testing"

	"binlens/internal/dbtest"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

func TestSoundBytesWithoutADefinitionAreNotCalledUndecodable(t *testing.T) {
	db := dbtest.Start(t, dbtest.MariaDB(t))
	db.Exec("CREATE DATABASE d", "CREATE TABLE d.t (b BLOB)")
	db.ResetLogs()
	db.Exec("INSERT INTO d.t VALUES (X'FF00')")
	log := opened.Paths(t, db.FlushLogs()...)
	var out bytes.Buffer
	fixture.Must(t, Rows(t.Context(), &out, log, Options{}))
	fixture.Must(t, RowsCSV(t.Context(), &out, log, Options{}))
	if strings.Count(out.String(), "0xFF00") != 2 || strings.Count(out.String(), "character set unknown") != 2 {
		t.Errorf("the JSON line and the CSV are\n%s", &out)
	}
}
