package compare_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"binlens/core/analysis/compare"
	"binlens/core/event"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/show"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

// group is the events of a transaction. The first group of a log is its heading.
type group [][]byte

// groups splits a MySQL log with checksums, and leaves out its closing event.
func groups(t *testing.T, scenario string) []group {
	all := []group{nil}
	for data := fixture.Read(t, fixture.Get(t, scenario).Logs[0])[4:]; len(data) > 0; {
		h := event.ParseHeader(data)
		if h.Type.IsGTID() {
			all = append(all, nil)
		}
		if h.Type != event.Rotate && h.Type != event.Stop {
			all[len(all)-1] = append(all[len(all)-1], data[:h.Size])
		}
		data = data[h.Size:]
	}
	return all
}

// write makes the log that a server with an id would have written.
func write(id uint32, all []group) []byte {
	const serverID, endPos = 5, 13
	log := []byte("\xfebin")
	for i, g := range all {
		for _, e := range g {
			e = bytes.Clone(e[:len(e)-event.ChecksumSize])
			if i == 0 {
				binary.LittleEndian.PutUint32(e[serverID:], id)
			}
			binary.LittleEndian.PutUint32(e[endPos:], uint32(len(log)+len(e)+event.ChecksumSize))
			log = binary.LittleEndian.AppendUint32(append(log, e...), crc32.ChecksumIEEE(e))
		}
	}
	return log
}

func compared(t *testing.T, a, b []byte) (*index.Log, *compare.Pair, model.Comparison) {
	t.Helper()
	log, _ := opened.Bytes(t, map[string][]byte{"a": a, "b": b})
	pair, err := compare.New(t.Context(), log, compare.Options{Servers: [2]int{0, 1}})
	fixture.Must(t, err)
	c, err := pair.Compare(t.Context())
	fixture.Must(t, err)
	return log, pair, c
}

func isMarker(g group) bool { return bytes.Contains(bytes.Join(g, nil), []byte("_pseudo_gtid_")) }

func TestTransactionsThatOneServerLacksAreCounted(t *testing.T) {
	for scenario, method := range map[string]model.MatchMethod{"mysql-8.4/gtid": model.ByGTID, "mysql-8.4/statement": model.ByMarker} {
		all := groups(t, scenario)
		first := max(slices.IndexFunc(all, isMarker), 1)
		for seed := range uint64(30) {
			random := rand.New(rand.NewPCG(seed, 0))
			kept, lacking := slices.Clone(all[:first+1]), int64(0)
			for _, g := range all[first+1:] {
				if random.IntN(4) == 0 {
					lacking++
				} else {
					kept = append(kept, g)
				}
			}
			logs, full := [2][]group{kept, kept}, seed%2
			logs[full] = all
			_, _, c := compared(t, write(1, logs[0]), write(2, logs[1]))
			more, fewer := c.Sides[full], c.Sides[1-full]
			if c.Method != method || c.Different > 0 || c.Same != int64(len(kept)-first) || more.Only+more.Ahead != lacking || fewer.Only+fewer.Ahead > 0 {
				t.Fatalf("%s, seed %d: %d were taken out; got %+v", scenario, seed, lacking, c)
			}
		}
	}
}

func TestAnotherCommitOrderIsNoDifference(t *testing.T) {
	all := groups(t, "mysql-8.4/gtid")
	for seed := range uint64(20) {
		shuffled := slices.Clone(all)
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(all)-1, func(i, j int) { shuffled[i+1], shuffled[j+1] = shuffled[j+1], shuffled[i+1] })
		if _, _, c := compared(t, write(1, all), write(2, shuffled)); len(c.Differences) > 0 || c.Same != int64(len(all)-1) {
			t.Fatalf("seed %d: %+v", seed, c)
		}
	}
}

func TestAChangedStatementIsShownAndMasked(t *testing.T) {
	all := groups(t, "mysql-8.4/statement")
	a, first := write(1, all), slices.IndexFunc(all, isMarker)
	for _, g := range all[first:] {
		if i := slices.IndexFunc(g, func(e []byte) bool { return bytes.Contains(e, []byte("INSERT INTO")) }); i >= 0 {
			g[i] = bytes.Replace(g[i], []byte("INSERT INTO"), []byte("insert into"), 1)
			break
		}
	}
	log, _, c := compared(t, a, write(2, all))
	if c.Different != 1 || len(c.Differences) != 1 {
		t.Fatalf("%+v", c)
	}
	spots := c.Differences[0].Spots
	contrast, err := compare.Contrast(t.Context(), log, [2]int64{spots[0].Seq, spots[1].Seq}, show.Options{Masked: true})
	fixture.Must(t, err)
	step := contrast.Sides[1][slices.IndexFunc(contrast.Sides[1], func(s model.ContrastStep) bool { return s.Differs })]
	if !strings.HasPrefix(strings.ToLower(step.Text), "insert into") || strings.Contains(step.Text, "'") {
		t.Errorf("%+v", step)
	}
}

func TestDamageIsNotADifferenceAndCutsDoNoHarm(t *testing.T) {
	all := groups(t, "mysql-8.4/gtid")
	a, b := write(1, all), write(2, all)
	for at := len(write(2, all[:3])); at < len(b); at += 97 {
		if _, _, c := compared(t, a, b[:at]); c.Diverged || c.Same+c.Sides[0].Ahead != int64(len(all)-1) {
			t.Fatalf("cut at %d: %+v", at, c)
		}
		damaged := bytes.Clone(b)
		damaged[at] ^= 0x55
		if _, _, c := compared(t, a, damaged); c.Different > 0 || len(c.Doubts) == 0 {
			t.Fatalf("damage at %d: %+v", at, c)
		}
	}
}

func TestAPlaceThatCannotBeMatchedIsExplained(t *testing.T) {
	all := groups(t, "mysql-8.4/statement")
	_, pair, _ := compared(t, write(1, all), write(2, all))
	for place, want := range map[string]string{
		"a:5": "nearest starts at 4", "a:99999999": "ends before", "c:4": "not among", "soon": "give a file", "a:4": "before anything", "0-1-5": "no complete transaction",
	} {
		if _, err := pair.Match(t.Context(), 0, place); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", place, err)
		}
	}
	if _, _, c := compared(t, write(1, all), write(2, all[:2])); c.Method != "" || !strings.Contains(c.Verdict, "no GTID") {
		t.Errorf("%+v", c)
	}
}
