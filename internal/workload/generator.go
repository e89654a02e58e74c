// Package workload makes seeded random SQL for real servers: tables over every
// column type, values at their limits, row changes and ALTERs. The same server
// version, seed and calls give the same statements, and the statements give the
// same tables on every run. Run them in order, in one session.
package workload

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"binlens/internal/dbtest"
)

// Database is where the tables are made.
const Database = "workload"

// Session holds the settings that the statements need. The lax sql_mode lets
// zero dates and invalid ENUM members in.
const Session = "SET NAMES utf8mb4, time_zone = '+00:00', sql_mode = 'NO_AUTO_VALUE_ON_ZERO,ALLOW_INVALID_DATES'"

const (
	firstTimestamp = 2100000000 // in 2036, so that a dump made now is older than the log
	rowsAtStart    = 9          // per table
)

// Generator remembers the tables and rows that its statements have made.
type Generator struct {
	*rand.Rand
	server dbtest.Install
	tables []*table
	kinds  []kind // still to be used before any is repeated
	names  int
	ids    int
	clock  int
}

// New returns a generator of statements for one kind of server.
func New(server dbtest.Install, seed uint64) *Generator {
	return &Generator{Rand: rand.New(rand.NewPCG(seed, 0)), server: server}
}

// Create sets up the session, and makes Database anew with that many empty
// tables. Six tables cover every column type and every kind of key.
func (g *Generator) Create(tables int) []string {
	sql := []string{
		Session, g.tick(), "DROP DATABASE IF EXISTS " + Database,
		"CREATE DATABASE " + Database + " CHARACTER SET " + pick(g, "utf8mb4", "latin1", "utf8"), "USE " + Database,
	}
	for i := range tables {
		t := g.newTable(keyKind(i) % keyKinds)
		g.tables = append(g.tables, t)
		sql = append(sql, g.createTable(t))
	}
	return sql
}

// Fill inserts a few rows into every table.
func (g *Generator) Fill() []string {
	var sql []string
	for _, t := range g.tables {
		for len(t.rows) < rowsAtStart {
			sql = append(sql, g.insert(t, Scope{}).SQL)
		}
	}
	return sql
}

// Transaction returns one transaction of a few changes, from BEGIN to COMMIT.
func (g *Generator) Transaction(scope Scope) []string { return g.transaction(1+g.IntN(5), scope) }

func (g *Generator) transaction(changes int, scope Scope) []string {
	sql := []string{g.tick(), "BEGIN"}
	for range changes {
		sql = append(sql, g.Change(scope).SQL)
	}
	return append(sql, "COMMIT")
}

// tick moves the session's clock, so that automatic timestamps repeat from run to run.
func (g *Generator) tick() string {
	g.clock++
	return fmt.Sprintf("SET timestamp = %d.25", firstTimestamp+g.clock)
}

// name returns an identifier that has not been used, now and then an awkward one.
func (g *Generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names, pick(g, "", "", "", "", "_Ü表", " x", "`'", ", (", "/*"))
}

func (g *Generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// between returns a number from low to high, both included, and favours the two ends.
func (g *Generator) between(low, high int) int {
	return pick(g, low, high, low+g.IntN(high-low+1), low+g.IntN(high-low+1))
}

func pick[T any](g *Generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// list joins n generated items with commas.
func list(n int, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ", ")
}

func (g *Generator) byVendor(mariaDB, mysql string) string {
	if g.server.MariaDB {
		return mariaDB
	}
	return mysql
}
