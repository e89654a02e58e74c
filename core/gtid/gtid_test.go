package gtid

import (
	"bytes"
	"encoding/gob"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const (
	uuidA = "1e433fd9-5bed-44db-ba00-0049f8eb47d2"
	uuidB = "3335b9e6-bfc1-4975-bada-602a33e6ed6e"
)

// expand lets a test write A and B for the two UUIDs.
func expand(s string) string { return strings.NewReplacer("A:", uuidA+":", "B:", uuidB+":").Replace(s) }

func mustSet(t *testing.T, s string) Set {
	t.Helper()
	set, err := ParseSet(expand(s))
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestParseSet(t *testing.T) {
	for text, want := range map[string]string{
		"": "",
		"A:1-3:5:7:20:anchor_tag:300,\nB:1-5:_b2:1:anchor_tag:1-2": "A:1-3:5:7:20:anchor_tag:300,B:1-5:_b2:1:anchor_tag:1-2",
		`B:1,\nA:2`:                        "A:2,B:1",
		" A:5-9:1-4 ,\r\n A:7-12, ":        "A:1-12",
		"A:Fix:2,A:1,A:fix:1":              "A:1:fix:1-2",
		"A:only:1":                         "A:only:1",
		strings.ToUpper(uuidA) + ":1":      "A:1",
		"1-2-3,0-1-5..9,0-1-10,0-1-12,A:1": "A:1,0-1-5..10,0-1-12,1-2-3",
		"0-1-18446744073709551615,0-1-0":   "0-1-0,0-1-18446744073709551615",
	} {
		if got := mustSet(t, text).String(); got != expand(want) {
			t.Errorf("%q gives %q, want %q", text, got, expand(want))
		}
	}
}

func TestParseSetRejects(t *testing.T) {
	for _, text := range []string{
		"A:", "A:0", "A:5-3", "A:1-", "A:tag", "A:1:tag", "A:one:two:1", "A:9tag:1", "A:" + strings.Repeat("t", 33) + ":1",
		"1e433fd9:1", uuidA, "ANONYMOUS", "0-1", "0-1-2-3", "4294967296-1-1", "0-1-18446744073709551616", "0-1-9..5",
	} {
		if set, err := ParseSet(expand(text)); err == nil {
			t.Errorf("%q gives %v, want an error", text, set)
		}
	}
}

func TestParse(t *testing.T) {
	for _, text := range []string{"A:7", "A:fix:7", "4294967295-77-3"} {
		if g, err := Parse(expand(text)); err != nil || g.String() != expand(text) {
			t.Errorf("%q gives %v, %v", text, g, err)
		}
	}
	for _, text := range []string{"", "A:1-2", "0-1-1,0-1-3", "x"} {
		if g, err := Parse(expand(text)); err == nil {
			t.Errorf("%q gives %v, want an error", text, g)
		}
	}
}

// smallGTIDs is a universe small enough to check sets member by member.
func smallGTIDs() []GTID {
	var all []GTID
	for _, g := range []GTID{{Kind: MySQL}, {Kind: MySQL, Tag: "t"}, {Kind: MariaDB}, {Kind: MariaDB, Server: 1}} {
		for n := range uint64(8) {
			for _, g.Number = range []uint64{n + 1, math.MaxUint64 - n} {
				all = append(all, g)
			}
		}
	}
	return all
}

func randomSet(r *rand.Rand, all []GTID) (Set, map[GTID]bool) {
	var set Set
	members := map[GTID]bool{}
	for range r.IntN(2 * len(all)) {
		g := all[r.IntN(len(all))]
		set.Add(g)
		members[g] = true
	}
	return set, members
}

func TestSetsAgreeWithMaps(t *testing.T) {
	r, all := rand.New(rand.NewPCG(1, 2)), smallGTIDs()
	for range 500 {
		a, inA := randomSet(r, all)
		b, inB := randomSet(r, all)
		union, rest := a.Clone(), a.Minus(b)
		union.AddSet(b)
		for _, g := range all {
			if a.Contains(g) != inA[g] || union.Contains(g) != (inA[g] || inB[g]) || rest.Contains(g) != (inA[g] && !inB[g]) {
				t.Fatalf("%v is wrong in a = %v, b = %v, union %v or difference %v", g, a, b, union, rest)
			}
		}
		shared := slices.ContainsFunc(all, func(g GTID) bool { return inA[g] && inB[g] })
		if a.Intersects(b) != shared || a.Count() != uint64(len(inA)) || a.Empty() != (len(inA) == 0) {
			t.Fatalf("a = %v, b = %v: intersects %v, count %d", a, b, a.Intersects(b), a.Count())
		}
		blurred := a.Blurred()
		if !a.Minus(blurred).Empty() || blurred.Numbers().String() != a.Numbers().String() {
			t.Fatalf("%v is blurred to %v", a, blurred)
		}
		checkCanonical(t, blurred)
		checkCanonical(t, union)
		checkCanonical(t, rest)
	}
}

func checkCanonical(t *testing.T, s Set) {
	t.Helper()
	again, err := ParseSet(s.String())
	if err != nil || again.String() != s.String() || !s.Minus(again).Empty() {
		t.Fatalf("%v reads back as %v, %v", s, again, err)
	}
}

func TestAddIgnoresWhatIsNoGTID(t *testing.T) {
	var s Set
	s.Add(GTID{})
	s.Add(GTID{Kind: Anonymous})
	if !s.Empty() {
		t.Errorf("got %v", s)
	}
}

func TestAddOfSuccessorsDoesNotAllocate(t *testing.T) {
	var s Set
	a, b := GTID{Kind: MySQL, Tag: "t"}, GTID{Kind: MariaDB}
	allocations := testing.AllocsPerRun(100, func() {
		for _, g := range [...]*GTID{&a, &a, &b} {
			g.Number++
			s.Add(*g)
		}
	})
	if allocations != 0 || s.Count() != 303 {
		t.Errorf("%v allocations for %v", allocations, s)
	}
}

func TestCountSaturates(t *testing.T) {
	if n := mustSet(t, "0-1-0..18446744073709551615,A:1").Count(); n != math.MaxUint64 {
		t.Errorf("got %d", n)
	}
}

func TestSetSurvivesGob(t *testing.T) {
	var wire bytes.Buffer
	var got Set
	if err := gob.NewEncoder(&wire).Encode(mustSet(t, "A:1-3:t:5,0-1-7")); err != nil {
		t.Fatal(err)
	}
	if err := gob.NewDecoder(&wire).Decode(&got); err != nil {
		t.Fatal(err)
	}
	got.Add(GTID{Kind: MariaDB, Server: 1, Number: 8})
	if want := expand("A:1-3:t:5,0-1-7..8"); got.String() != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func FuzzParseSet(f *testing.F) {
	f.Add(expand("A:1-3:5:tag:7,\nB:2"))
	f.Add("0-1-5..9,0-1-18446744073709551615")
	f.Fuzz(func(t *testing.T, text string) {
		if set, err := ParseSet(text); err == nil {
			checkCanonical(t, set)
		}
	})
}
