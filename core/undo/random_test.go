package undo_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"binlens/core/model"
	"binlens/internal/dbtest"
	"binlens/internal/workload"
)

const seeds = 6

func TestRandomWorkloads(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		t.Parallel()
		db := dbtest.Start(t, in)
		for seed := range uint64(seeds) {
			t.Run(fmt.Sprint("everything ", seed), func(t *testing.T) {
				g := workload.New(in, seed)
				setup, mistakes := slices.Concat(g.Create(4), g.Fill()), []string{}
				for range 5 {
					mistakes = append(mistakes, mistake+strings.Join(g.Transaction(workload.Scope{}), ";"))
				}
				wantAsWithout(t, db, workload.Database, setup, mistakes, nil)
			})
			t.Run(fmt.Sprint("middle ", seed), func(t *testing.T) {
				incident := workload.NewIncident(in, seed)
				wantAsWithout(t, db, workload.Database, incident.Before, []string{mistake + strings.Join(incident.Mistake, ";")}, incident.After)
			})
			t.Run(fmt.Sprint("tangled ", seed), func(t *testing.T) { testTangled(t, db, seed) })
		}
	})
}

// wantAsWithout checks that undoing mistakes gives the tables of a run without them.
func wantAsWithout(t *testing.T, db *dbtest.DB, database string, before, mistakes, after []string) {
	want := tell(t, db, slices.Concat(before, after)...).Checksums(database)
	s := tell(t, db, slices.Concat(before, mistakes, after)...)
	plan := s.plan(model.UndoOptions{})
	wantText(t, "conflicts", conflicts(plan))
	s.Apply(scriptOf(t, plan))
	s.wantChecksums(database, want)
}

// testTangled interleaves mistakes and other writes on a few keys and unique
// values. Whatever is decided, the script must run: the plan has to foresee
// every clash. Column kept is written by no mistake, so rows that stay keep it.
func testTangled(t *testing.T, db *dbtest.DB, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	for _, choice := range []model.UndoChoice{"", model.UndoKeep, model.UndoRestore} {
		statements := []string{"CREATE TABLE t (id INT PRIMARY KEY, u INT UNIQUE, v INT, tag INT, kept INT)", "INSERT INTO t VALUES (0,0,0,-1,0),(1,1,0,-2,0),(2,2,0,-3,0)", "!UPDATE t SET v = 1"}
		for i := range 30 {
			a, b := random.IntN(6), random.IntN(6)
			statements = append(statements, []string{"", mistake}[random.IntN(2)]+[]string{
				fmt.Sprintf("INSERT IGNORE INTO t VALUES (%d, %d, 0, %d, 0)", a, b, i),
				fmt.Sprintf("DELETE FROM t WHERE id = %d", a),
				fmt.Sprintf("UPDATE IGNORE t SET id = %d WHERE id = %d", a, b),
				fmt.Sprintf("UPDATE IGNORE t SET u = %d WHERE id = %d", a, b),
				fmt.Sprintf("UPDATE t SET v = %d WHERE id = %d", a, b),
			}[random.IntN(5)])
		}
		s := tell(t, db, append(statements, "UPDATE t SET kept = 1")...)
		var tags []string
		for _, row := range s.Rows("SELECT tag FROM t") {
			tags = append(tags, row[0])
		}
		script := s.script(model.UndoOptions{All: choice})
		if out := s.force(script); !strings.Contains(out, "Undo complete") {
			t.Fatalf("%s\n%s\n%s", out, strings.Join(statements, "\n"), script)
		}
		s.want("SELECT tag FROM t WHERE kept = 0 AND tag IN ("+strings.Join(append(tags, "NULL"), ",")+")", "")
	}
}
