package workload

import (
	"flag"
	"maps"
	"slices"
	"testing"

	"binlens/internal/dbtest"
)

var (
	firstSeed = flag.Uint64("seed", 0, "first seed")
	seeds     = flag.Uint64("seeds", 2, "number of seeds")
)

// The order of the mistake and the later writes must not matter, or the tests
// of undo would expect the wrong tables.
func TestIncidentHasNoConflicts(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		db := dbtest.Start(t, in)
		run := func(parts ...[]string) map[string]string {
			db.Exec(slices.Concat(parts...)...)
			return db.Checksums(Database)
		}
		for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
			a, b := NewIncident(in, seed), NewIncident(in, seed)
			want := run(a.Before, a.Mistake, a.After)
			if without := run(b.Before, b.After); maps.Equal(without, want) {
				t.Errorf("seed %d: the mistake changes nothing", seed)
			}
			if got := run(b.Mistake); !maps.Equal(got, want) {
				t.Errorf("seed %d: got %v, want %v", seed, got, want)
			}
		}
	})
}
