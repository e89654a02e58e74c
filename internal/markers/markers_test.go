package markers

import (
	"flag"
	"os"
	"strings"
	"testing"

	"binlens/internal/dbtest"
	"binlens/internal/fixture"
)

var update = flag.Bool("update", false, "record the logs again on real servers")

func record(t *testing.T, log string, in dbtest.Install, options ...string) {
	db := dbtest.Start(t, in, options...)
	workload := string(fixture.Read(t, Path(t, "workload.sql")))
	for _, format := range []string{"ROW", "STATEMENT"} {
		script := "SET binlog_format = " + format + ";\n" + workload
		if log == MySQL {
			script = strings.ReplaceAll(script, "-- MySQL: ", "")
		} else {
			script = strings.ReplaceAll(script, "-- MariaDB: ", "")
		}
		db.Apply(script, "--comments")
	}
	if err := os.WriteFile(Path(t, log), fixture.Read(t, db.FlushLogs()[0]), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestTheLogsHoldTheMarkers(t *testing.T) {
	if *update {
		record(t, MariaDB, dbtest.MariaDB(t), "--log-bin-compress", "--log-bin-compress-min-len=200")
		record(t, MySQL, dbtest.MySQL(t), "--binlog-row-metadata=FULL", "--binlog-rows-query-log-events")
	}
	for _, log := range []string{MariaDB, MySQL} {
		for _, marker := range []string{"mkpass", "feedface", "mkvalue", "8675309", "4111111111111111", "mkname"} {
			if Find(fixture.Read(t, Path(t, log)), []string{marker}) == "" {
				t.Errorf("%s lacks %s", log, marker)
			}
		}
	}
}
