package index_test

import (
	"math/rand/v2"
	"testing"

	"binlens/core/decode"
	"binlens/internal/fixture"
)

func TestAReaderGivesWhatAWalkDoes(t *testing.T) {
	log := build(t, read(t, fixture.Get(t, "mysql-8.4/rotation")), 500, 1, 0)
	var want []string
	walk(t, log, func(e *decode.Event) { want = append(want, string(e.Logged)) })
	r, random := log.Reader(t.Context()), rand.New(rand.NewPCG(1, 2))
	defer r.Close()
	for range 500 {
		seq := random.Int64N(log.Events)
		end := min(seq+random.Int64N(40), log.Events)
		r.MoveTo(seq)
		for e := r.Next(end); e != nil; e = r.Next(end) {
			if e.Seq != seq || string(e.Logged) != want[seq] {
				t.Fatalf("event %d, want %d", e.Seq, seq)
			}
			seq++
		}
		if seq != end || r.Err() != nil {
			t.Fatalf("stopped at %d before %d: %v", seq, end, r.Err())
		}
	}
}
