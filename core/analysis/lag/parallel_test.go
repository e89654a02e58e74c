package lag

import "testing"

func TestRounds(t *testing.T) {
	const nextFile = 1 << clockBits
	for name, c := range map[string]struct {
		clocks         [][2]int64 // what each transaction waits for, and its number
		rounds, widest int64
	}{
		"serial":             {[][2]int64{{0, 1}, {1, 2}, {2, 3}}, 3, 1},
		"one group":          {[][2]int64{{0, 1}, {0, 2}, {0, 3}}, 1, 3},
		"staggered":          {[][2]int64{{0, 1}, {0, 2}, {1, 3}, {2, 4}, {1, 5}, {5, 6}}, 3, 3},
		"a new file waits":   {[][2]int64{{0, 1}, {nextFile, nextFile + 1}}, 2, 1},
		"no commit ids":      {[][2]int64{{groupCommit, 0}, {groupCommit, 0}}, 2, 1},
		"equal commit ids":   {[][2]int64{{groupCommit, 7}, {groupCommit, 7}, {groupCommit, 9}, {groupCommit, 0}}, 3, 2},
		"nothing to go upon": {nil, 0, 0},
	} {
		var r rounds
		for seq, clock := range c.clocks {
			r.add([]int64{int64(seq), clock[0], clock[1]})
		}
		if r.end(); r.result.Rounds != c.rounds || r.result.Widest != c.widest || r.result.Transactions != int64(len(c.clocks)) {
			t.Errorf("%s: %+v, want %d rounds and %d at most", name, r.result, c.rounds, c.widest)
		}
	}
}
