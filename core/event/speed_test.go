package event

import (
	"slices"
	"testing"
)

func TestParseDoesNotAllocate(t *testing.T) {
	for _, e := range ownEvents(t, "*") {
		kind := typeOf(e.data)
		b := newBody(kind)
		if b == nil || kind == PreviousGTIDs || kind == GTIDList {
			continue
		}
		allocations := testing.AllocsPerRun(3, func() {
			if err := b.Parse(e.format, e.data, nil); err != nil {
				t.Fatal(err)
			}
		})
		if allocations != 0 {
			t.Errorf("%v: %v allocations", e, allocations)
		}
	}
}

// last returns the last event of a type in a server's fixtures.
func last(t testing.TB, server string, kind Type) logged {
	t.Helper()
	for _, e := range slices.Backward(ownEvents(t, server)) {
		if typeOf(e.data) == kind {
			return e
		}
	}
	t.Fatalf("no %v from %s", kind, server)
	return logged{}
}

func BenchmarkParse(b *testing.B) {
	for server, kinds := range map[string][]Type{
		"mysql-8.4":     {GTID, Query, WriteRows, XID},
		"mariadb-10.11": {MariaGTID, WriteRowsV1},
	} {
		for _, kind := range kinds {
			e, into := last(b, server, kind), newBody(kind)
			b.Run(server+"/"+kind.String(), func(b *testing.B) {
				for range b.N {
					if err := into.Parse(e.format, e.data, nil); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func BenchmarkAppendInfo(b *testing.B) {
	events := ownEvents(b, "*")
	var text []byte
	for i := 0; b.Loop(); i++ {
		e := events[i%len(events)]
		text = AppendInfo(text[:0], e.format, e.data, nil)
	}
}
