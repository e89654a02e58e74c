package dbtest

import (
	"os"
	"strings"
	"testing"
)

// MariaDB returns the newest installed MariaDB. Without one it skips the test,
// or fails it when CI=true.
func MariaDB(t testing.TB) Install {
	t.Helper()
	in, ok := Newest(true)
	if !ok && os.Getenv("CI") == "true" {
		t.Fatal("CI=true, but there is no mariadbd on PATH")
	}
	if !ok {
		t.Skip("SKIPPED: no mariadbd on PATH or in $" + DirsVariable)
	}
	return in
}

// MySQL returns the newest installed MySQL. Without one it skips the test.
func MySQL(t testing.TB) Install {
	t.Helper()
	in, ok := Newest(false)
	if !ok {
		t.Skip("SKIPPED: no MySQL mysqld on PATH or in $" + DirsVariable)
	}
	return in
}

// Each runs a subtest for every installed server. A vendor with none gets a
// subtest that skips or fails as [MariaDB] and [MySQL] do.
func Each(t *testing.T, test func(t *testing.T, in Install)) {
	t.Helper()
	for _, in := range Installed() {
		t.Run(in.Name, func(t *testing.T) { test(t, in) })
	}
	if _, ok := Newest(true); !ok {
		t.Run("mariadb", func(t *testing.T) { MariaDB(t) })
	}
	if _, ok := Newest(false); !ok {
		t.Run("mysql", func(t *testing.T) { MySQL(t) })
	}
}

// DB is a Server that belongs to a test. The methods declared here fail the
// test on an error; db.Server has the forms that return it.
type DB struct {
	*Server
	t testing.TB
}

// Start launches a server that is closed when the test ends.
func Start(t testing.TB, in Install, options ...string) *DB {
	t.Helper()
	server, err := Launch(in, options...)
	return adopt(t, server, err)
}

func adopt(t testing.TB, server *Server, err error) *DB {
	t.Helper()
	db := &DB{server, t}
	db.check(err)
	t.Cleanup(func() { db.check(server.Close()) })
	return db
}

// For returns the same server, reporting to a subtest.
func (db *DB) For(t testing.TB) *DB { return &DB{db.Server, t} }

func (db *DB) check(err error) {
	db.t.Helper()
	if err != nil {
		db.t.Fatal(err)
	}
}

// Replica starts a replica, as [Server.LaunchReplica] does.
func (db *DB) Replica(options ...string) *DB {
	db.t.Helper()
	server, err := db.LaunchReplica(options...)
	return adopt(db.t, server, err)
}

// Exec runs statements in the server's own session.
func (db *DB) Exec(statements ...string) {
	db.t.Helper()
	db.check(db.Server.Exec(statements...))
}

// Rows returns the result of a query, with NULL spelled out.
func (db *DB) Rows(query string) [][]string {
	db.t.Helper()
	result, err := db.Query(query)
	db.check(err)
	return result.Strings()
}

// Value returns the first cell of a query's result.
func (db *DB) Value(query string) string {
	db.t.Helper()
	rows := db.Rows(query)
	if len(rows) == 0 {
		db.t.Fatalf("no rows from: %s", query)
	}
	return rows[0][0]
}

// Apply pipes a script that must succeed to the vendor's client.
func (db *DB) Apply(script string, flags ...string) string {
	db.t.Helper()
	out, err := db.Script(strings.NewReader(script), flags...)
	db.check(err)
	return out
}

// FlushLogs starts a new binary log and returns the paths of all closed ones.
func (db *DB) FlushLogs() []string {
	db.t.Helper()
	logs, err := db.Server.FlushLogs()
	db.check(err)
	return logs
}

// ResetLogs deletes the binary logs and forgets their GTIDs.
func (db *DB) ResetLogs() {
	db.t.Helper()
	db.check(db.Server.ResetLogs())
}

// Contents returns a table's rows, as [Session.Contents] does.
func (db *DB) Contents(database, table string) []string {
	db.t.Helper()
	lines, err := db.Server.Contents(database, table)
	db.check(err)
	return lines
}

// Checksums returns a digest of each table, as [Session.Checksums] does.
func (db *DB) Checksums(database string) map[string]string {
	db.t.Helper()
	sums, err := db.Server.Checksums(database)
	db.check(err)
	return sums
}
