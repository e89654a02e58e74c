package overview

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"binlens/core/gtid"
	"binlens/internal/dbtest"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

func TestServersThatTakeTurnsInADomain(t *testing.T) {
	db := dbtest.Start(t, dbtest.MariaDB(t))
	db.Exec("CREATE DATABASE d", "USE d", "CREATE TABLE t (n INT) ENGINE=MyISAM",
		"BEGIN NOT ATOMIC FOR i IN 3..6000 DO IF i <> 4000 THEN SET server_id = 1 + i % 3, gtid_seq_no = i; INSERT INTO t VALUES (i); END IF; END FOR; END")
	paths := db.FlushLogs()
	var listed gtid.Set
	for _, e := range db.Rows("SHOW BINLOG EVENTS IN '" + filepath.Base(paths[0]) + "'") {
		if _, text, found := strings.Cut(e[5], "GTID "); found {
			g, err := gtid.Parse(text)
			fixture.Must(t, err)
			listed.Add(g)
		}
	}
	log := opened.Paths(t, paths...)

	exact, err := log.ExactGTIDs(t.Context(), 0, log.Events)
	if err != nil || exact.String() != listed.String() || listed.Count() != 5999 {
		t.Errorf("%d GTIDs (%v), and the server lists %d", exact.Count(), err, listed.Count())
	}
	if kept := len(log.Files[0].GTIDs.String()); kept > 100*len(log.Blocks) {
		t.Errorf("the index keeps %d characters of GTIDs for %d blocks", kept, len(log.Blocks))
	}
	if problems := fmt.Sprint(log.Problems); !strings.Contains(problems, "skip the GTIDs 0-0-4000 ") {
		t.Errorf("the skipped number is not reported: %s", problems)
	}
	want := "0-1-1..3999,0-1-4001..6000,0-2-4..3999,0-2-4001..5998,0-3-5..3999,0-3-4001..5999"
	if s := measure(t, log, "").Servers[0]; s.GTIDs != want || !s.Interleaved {
		t.Errorf("the overview gives %s, want %s marked as interleaved", s.GTIDText(), want)
	}
	for filter, want := range map[string]int64{"gtid:0-1-3000": 1, "gtid:0-2-3000": 0} {
		if got := measure(t, log, filter).Transactions; got != want {
			t.Errorf("%s selects %d transactions, want %d", filter, got, want)
		}
	}
}
