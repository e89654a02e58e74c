package index_test

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"binlens/core/event"
)

func TestBrokenFragmentGroupsLoseOnlyTheirOwnRows(t *testing.T) {
	const total, number, flags, size, embedded = 19, 23, 27, 28, 36
	original := firstLog(t, "mariadb-12.3/frag-crc32")
	whole := rowCount(build(t, files{"log": original}, 0, 1, 0))
	first := find(split(original), event.PartialRows) // of 6, holding one row
	type events = [][]byte
	for _, c := range []struct {
		name, says string
		lost       int64
		change     func(e events) events
	}{
		{"lost", "Fragment 4 of 6 comes where fragment 3 should", 1, func(e events) events { return slices.Delete(e, first+2, first+3) }},
		{"repeated", "Fragment 2 of 6 comes where fragment 3 should", 1, func(e events) events { return slices.Insert(e, first+1, e[first+1]) }},
		{"reordered", "Fragment 3 of 6 comes where fragment 2 should", 1, func(e events) events { e[first+1], e[first+2] = e[first+2], e[first+1]; return e }},
		{"no first", "Fragment 2 of 6 has no fragment 1", 1, func(e events) events { return slices.Delete(e, first, first+1) }},
		{"no last", "incomplete, with 5 of 6", 1, func(e events) events { return slices.Delete(e, first+5, first+6) }},
		{"started again", "incomplete, with 2 of 6", 0, func(e events) events { return slices.Insert(e, first, e[first], e[first+1]) }},
		{"other total", "counts 7 fragments", 1, func(e events) events { e[first+1][total]++; return e }},
		{"too much", "add up to", 1, func(e events) events { e[first][size]--; return e }},
		{"too little", "add up to", 1, func(e events) events { e[first][size]++; return e }},
		{"huge", "above the limit", 1, func(e events) events { e[first][size+6] = 1; return e }},
		{"number 0", "malformed", 1, func(e events) events { e[first+1][number] = 0; return e }},
		{"no body", "malformed", 1, func(e events) events { e[first+1] = e[first+1][:flags]; return e }},
		{"not rows", "not a rows event", 1, func(e events) events { e[first][embedded+event.TypeOffset] = 172; return e }},
		{"no size", "no known server", 0, func(e events) events { binary.LittleEndian.PutUint64(e[first][size:], 0); return e }},
		{"odd flags", "no known server", 0, func(e events) events { e[first+1][flags] = 0x10; return e }},
		{"file ends", "incomplete, with 3 of 6", -1, func(e events) events { return e[:first+3] }},
	} {
		t.Run(c.name, func(t *testing.T) {
			log := build(t, files{"log": join(c.change(split(original)))}, 0, 1, 0)
			if !strings.Contains(messages(log), c.says) {
				t.Errorf("no problem says %q:\n%s", c.says, messages(log))
			}
			if got := rowCount(log); c.lost >= 0 && got != whole-c.lost {
				t.Errorf("%d rows, want %d", got, whole-c.lost)
			}
		})
	}
}

func TestTheOverlongLastFragmentIsRecoveredWithAWarning(t *testing.T) {
	log := build(t, files{"log": firstLog(t, "mariadb-12.3/frag-exact-multiple")}, 0, 1, 0)
	if !strings.Contains(messages(log), "log:4030: warning: A server bug made this last fragment 1979 bytes long") || log.Damaged() {
		t.Error(messages(log))
	}
}
