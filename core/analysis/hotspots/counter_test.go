package hotspots

import (
	"math/rand/v2"
	"testing"
)

// However much is forgotten, no count is too high, and a list that is called certain is.
func TestCounterKeepsItsPromises(t *testing.T) {
	const listed = 5
	certain, approximate := 0, 0
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 1))
		zipf, truth, all := rand.NewZipf(r, 1.01+r.Float64(), float64(1+r.IntN(40)), 500), map[uint64]int64{}, counter{}
		for range 10 {
			var part counter
			for i := range 300 {
				id := zipf.Uint64()
				truth[id]++
				part.of(id, int64(i), 0).Count++
			}
			part.keep(30)
			all.merge(&part)
			all.keep(40)
		}
		top, margin := all.top(listed, 2)
		if margin == 0 {
			certain++
		} else {
			approximate++
		}
		least := int64(1)
		for _, it := range top {
			if short := truth[it.ID] - it.Count; short < 0 || short > margin {
				t.Fatalf("seed %d: counted %d of %d, with a margin of %d", seed, it.Count, truth[it.ID], margin)
			}
			if delete(truth, it.ID); len(top) == listed {
				least = it.Count
			}
		}
		for _, count := range truth {
			if count > least+margin {
				t.Fatalf("seed %d: left out a count of %d, from a list that ends at %d with a margin of %d", seed, count, least, margin)
			}
		}
	}
	if certain == 0 || approximate == 0 {
		t.Errorf("%d certain and %d approximate lists; want both kinds", certain, approximate)
	}
}
