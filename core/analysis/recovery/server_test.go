package recovery_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"binlens/core/analysis/recovery"
	"binlens/core/model"
	"binlens/internal/dbtest"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

// predict reads copies, which a restart leaves alone.
func predict(t *testing.T, paths ...string) model.Recovery {
	t.Helper()
	files := map[string][]byte{}
	for _, path := range paths {
		files[filepath.Base(path)] = fixture.Read(t, path)
	}
	return predictBytes(t, files)
}

func predictBytes(t *testing.T, files map[string][]byte) model.Recovery {
	t.Helper()
	log, _ := opened.Bytes(t, files)
	all, err := recovery.Of(t.Context(), log)
	if err != nil || len(all) != 1 {
		t.Fatalf("%d servers, error %v", len(all), err)
	}
	return all[0]
}

// killMidWorkload kills the server while several sessions are committing.
func killMidWorkload(t *testing.T, db *dbtest.DB) {
	var busy, stopped sync.WaitGroup
	for range 3 {
		session, err := db.Connect()
		fixture.Must(t, err)
		busy.Add(1)
		stopped.Go(func() {
			started := sync.OnceFunc(busy.Done)
			defer started()
			for n := 0; session.Exec("INSERT INTO d.t (v) VALUES (REPEAT('x', 2000))") == nil; n++ {
				if n == recovery.MaxListed {
					started()
				}
			}
		})
	}
	busy.Wait()
	db.Kill()
	stopped.Wait()
}

// listed returns the Xid values and their positions as the server lists them.
func listed(db *dbtest.DB, file string) (xids []string) {
	for _, row := range db.Rows("SHOW BINLOG EVENTS IN '" + file + "'") {
		if _, xid, found := strings.Cut(row[5], "/* xid="); found {
			xids = append(xids, strings.TrimSuffix(xid, " */")+"@"+row[1])
		}
	}
	return xids
}

// lastGTID asks for the file's events, since MariaDB 10.11 does not always restore gtid_binlog_pos after this crash.
func lastGTID(db *dbtest.DB, file string) (last string) {
	for _, row := range db.Rows("SHOW BINLOG EVENTS IN '" + file + "'") {
		if row[2] == "Gtid" {
			last = strings.Trim(strings.Fields(row[5])[2], "'") // BEGIN GTID x, or SET @@SESSION.GTID_NEXT= 'x'
		}
	}
	return last
}

func TestRecoveryIsWhatAKilledServerDoes(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		db := dbtest.Start(t, in, "--loose-gtid-mode=ON", "--loose-enforce-gtid-consistency=ON")
		db.Exec("CREATE DATABASE d", "CREATE TABLE d.t (id INT AUTO_INCREMENT PRIMARY KEY, v TEXT)")
		xa, err := db.Connect()
		fixture.Must(t, err)
		fixture.Must(t, xa.Exec("XA START 'done'", "INSERT INTO d.t (id) VALUES (-1)", "XA END 'done'", "XA PREPARE 'done'", "XA ROLLBACK 'done'",
			"XA START 'open'", "INSERT INTO d.t (id) VALUES (-2)", "XA END 'open'", "XA PREPARE 'open'"))
		db.FlushLogs()
		killMidWorkload(t, db)

		// A kill rarely lands inside a write, so the start of one more transaction is added.
		logs, err := db.Logs()
		fixture.Must(t, err)
		active := logs[len(logs)-1]
		whole, data := predict(t, logs...).Last, fixture.Read(t, active)
		torn := append(data[:whole.End:whole.End], data[whole.Position:whole.End-1000]...)
		fixture.Must(t, os.WriteFile(active, torn, 0o600))

		r := predict(t, logs...)
		if !r.Runs || r.Tail == nil || r.Last.End != r.Tail.Position || len(r.Doubts) > 0 {
			t.Fatalf("%+v", r)
		}
		fixture.Must(t, db.Restart())

		size := int64(len(torn))
		if r.Tail.Truncated {
			size = r.Tail.Position
		}
		if got := int64(len(fixture.Read(t, active))); got != size {
			t.Errorf("the server left %d bytes, predicted %d", got, size)
		}
		// Each transaction of the workload inserts one row.
		if got, want := db.Value("SELECT COUNT(*) FROM d.t"), fmt.Sprint(r.Files[len(r.Files)-1].XIDs); got != want {
			t.Errorf("the server kept %s transactions, predicted %s", got, want)
		}
		prepared := db.Rows("XA RECOVER")
		if len(prepared) != 1 || r.PreparedCount != 1 || r.Prepared[0].XID != fmt.Sprintf("X'%x',X'',1", prepared[0][3]) {
			t.Errorf("the server has %q prepared, predicted %+v", prepared, r.Prepared)
		}
		fixture.Must(t, os.Truncate(active, r.Tail.Position)) // MariaDB cannot list a torn file
		want := listed(db, filepath.Base(active))
		slices.Reverse(want)
		for i, x := range r.XIDs {
			if got := fmt.Sprintf("%s@%d", x.XID, x.Position); got != want[i] {
				t.Fatalf("XID %d is %s, want %s", i, got, want[i])
			}
		}
		if got := lastGTID(db, filepath.Base(active)); got != r.Last.GTID || len(r.XIDs) != recovery.MaxListed {
			t.Errorf("the server is at %s, predicted %s; %d XIDs listed", got, r.Last.GTID, len(r.XIDs))
		}
	})
}

func TestMariaDBNeedsTheFilesBackToItsCheckpoint(t *testing.T) {
	db := dbtest.Start(t, dbtest.MariaDB(t))
	db.Exec("CREATE DATABASE d", "CREATE TABLE d.t (id INT PRIMARY KEY)")
	for i := range 3 {
		db.Exec(fmt.Sprintf("INSERT INTO d.t VALUES (%d)", i), "FLUSH LOGS")
	}
	// The crash comes before the engine has confirmed the file before the last.
	file, _, err := db.Position()
	fixture.Must(t, err)
	events := db.Rows("SHOW BINLOG EVENTS IN '" + file + "'")
	checkpoint := events[slices.IndexFunc(events, func(row []string) bool { return row[2] == "Binlog_checkpoint" })]
	db.Kill()
	logs, err := db.Logs()
	fixture.Must(t, err)
	end, err := strconv.ParseInt(checkpoint[4], 10, 64)
	fixture.Must(t, err)
	fixture.Must(t, os.Truncate(logs[len(logs)-1], end))

	r := predict(t, logs...)
	var needed []string
	for _, f := range r.Files {
		if f.Needed {
			needed = append(needed, filepath.Join(db.DataDir(), f.Name))
		}
	}
	if r.Start != checkpoint[5] || len(needed) < 2 || filepath.Base(needed[0]) != r.Start {
		t.Fatalf("start %s, needed %q; the checkpoint names %s", r.Start, needed, checkpoint[5])
	}
	if alone := predict(t, logs[len(logs)-1]); alone.Files[0].State != model.FileMissing || !strings.HasPrefix(alone.Files[0].Name, r.Start) || len(alone.Doubts) != 1 {
		t.Errorf("with only the last file: %+v", alone)
	}

	for _, path := range logs[:len(logs)-len(needed)] {
		fixture.Must(t, os.Remove(path))
	}
	index := filepath.Join(db.DataDir(), "binlog.index")
	keep := func(paths []string) {
		var names string
		for _, path := range paths {
			names += "./" + filepath.Base(path) + "\n"
		}
		fixture.Must(t, os.WriteFile(index, []byte(names), 0o600))
	}
	last := fixture.Read(t, logs[len(logs)-1])
	keep(needed[1:])
	if err := db.Restart(); err == nil || !strings.Contains(err.Error(), "needed for recovery") {
		t.Errorf("without %s: %v", r.Start, err)
	}
	fixture.Must(t, os.WriteFile(logs[len(logs)-1], last, 0o600))
	keep(needed)
	fixture.Must(t, db.Restart())
}
