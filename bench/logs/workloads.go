// Package logs has real servers write the benchmark's logs, and keeps them for the next run.
package logs

import (
	"embed"
	"fmt"
	"strings"

	"binlens/internal/dbtest"
	"binlens/internal/workload"
)

//go:embed sql/*.sql
var scripts embed.FS

// Workload is one kind of log.
type Workload struct {
	Name string

	start          starter
	mariaDB, mysql []string // server options
	needsMariaDB   int      // the first version that can write it, if MySQL cannot
	files          int      // how many to spread the size over, if not by the server's limit
	oneTransaction bool
	encrypted      bool
}

// starter prepares a server, and returns a function that writes the nth batch.
type starter func(server *dbtest.Server, seed uint64) (batch func(n int) error, err error)

// Workloads lists every workload.
func Workloads() []Workload {
	statement := []string{"--binlog-format=STATEMENT"}
	tables := []string{"--innodb-file-per-table=0", "--table-definition-cache=6000"}
	compress := []string{"--log-bin-compress", "--log-bin-compress-min-len=10"} // the default leaves short rows alone
	payloads := []string{"--binlog-transaction-compression"}
	return []Workload{
		{Name: "small", start: script("small")},
		{Name: "bulk", start: script("bulk")},
		{Name: "blobs", start: script("blobs")},
		{Name: "json", start: script("json")},
		{Name: "statement", start: script("statement"), mariaDB: statement, mysql: statement},
		{Name: "compressed", start: script("bulk"), mariaDB: compress, mysql: payloads},
		{Name: "fragmented", start: script("blobs"), mariaDB: []string{"--binlog-row-event-fragment-threshold=65536"}, needsMariaDB: 120300},
		{Name: "encrypted", start: script("bulk"), encrypted: true, needsMariaDB: 100100},
		{Name: "tables", start: script("tables"), mariaDB: tables, mysql: tables},
		{Name: "giant", start: script("bulk"), oneTransaction: true},
		{Name: "giant-compressed", start: script("bulk"), oneTransaction: true, mariaDB: compress, mysql: payloads},
		{Name: "files", start: script("small"), files: 200},
		{Name: "random", start: random},
	}
}

// script runs a file that makes its tables and then, after a line "-- unlogged",
// a procedure batch(n). Loops on the server are far cheaper than round trips.
func script(name string) starter {
	return func(server *dbtest.Server, seed uint64) (func(int) error, error) {
		helpers, err := scripts.ReadFile("sql/helpers.sql")
		if err != nil {
			return nil, err
		}
		text, err := scripts.ReadFile("sql/" + name + ".sql")
		if err != nil {
			return nil, err
		}
		tables, procedure, _ := strings.Cut(string(text), "\n-- unlogged\n")
		err = server.Exec("CREATE DATABASE bench", "USE bench", tables,
			"SET sql_log_bin = 0", string(helpers), procedure, "SET sql_log_bin = 1",
			fmt.Sprintf("SET @seed = %d, group_concat_max_len = 1000000", seed*1e9))
		return func(n int) error {
			const start, secondsPerBatch = 1780000000, 10
			return server.Exec(fmt.Sprintf("SET timestamp = %d; CALL batch(%d)", start+n*secondsPerBatch, n))
		}, err
	}
}

// random has a schema that depends on the seed, so that nothing can be tuned to it.
func random(server *dbtest.Server, seed uint64) (func(int) error, error) {
	const tables, transactionsPerBatch = 40, 20
	g := workload.New(server.Install, seed)
	return func(int) error {
		var sql []string
		for range transactionsPerBatch {
			sql = append(sql, g.Transaction(workload.Scope{})...)
		}
		return server.Exec(strings.Join(sql, ";"))
	}, server.Exec(g.Create(tables)...)
}
