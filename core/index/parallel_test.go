package index_test

import (
	"bytes"
	"slices"
	"testing"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/internal/fixture"
)

func TestAnyRangesAndWorkersGiveTheSameHistory(t *testing.T) {
	fixture.Each(t, "*/*", func(t *testing.T, s fixture.Scenario) {
		all := read(t, s)
		want := everything(t, build(t, all, 1<<40, 1, 0))
		if got := everything(t, build(t, all, 1500, 2, 0)); got != want {
			t.Error("small ranges give another history")
		}
		if got := everything(t, build(t, all, 9000, 1, 2)); got != want {
			t.Error("remote workers give another history")
		}
	})
}

// withLogInside returns a log in whose first logged statement another whole log is quoted.
func withLogInside(t *testing.T, scenario string, kind event.Type) (log []byte, holder int) {
	original := firstLog(t, scenario)
	events := split(original)
	i := find(events, kind)
	events[i] = slices.Concat(events[i][:len(events[i])-4], original, []byte("')...."))
	return join(events), 4 + len(bytes.Join(events[:i], nil))
}

func TestALogInsideAnEventIsNeverTakenForEvents(t *testing.T) {
	for scenario, kind := range map[string]event.Type{"mysql-8.4/split-rows": event.RowsQuery, "mariadb-12.3/frag-multi": event.AnnotateRows} {
		t.Run(scenario, func(t *testing.T) {
			want := rowCount(build(t, files{"log": firstLog(t, scenario)}, 0, 1, 0))
			nested, holder := withLogInside(t, scenario, kind)
			for _, rangeBytes := range []int64{700, 4096, 1 << 40} {
				if log := build(t, files{"log": nested}, rangeBytes, 2, 1); rowCount(log) != want || log.Damaged() {
					t.Errorf("ranges of %d: %d rows, want %d\n%s", rangeBytes, rowCount(log), want, messages(log))
				}
			}
			for at := holder; at < holder+event.HeaderSize+2; at++ {
				damaged := slices.Clone(nested)
				damaged[at] ^= 0x41
				if log := build(t, files{"log": damaged}, 4096, 1, 0); rowCount(log) != want || !log.Damaged() {
					t.Errorf("byte %d of its holder flipped: %d rows, want %d\n%s", at-holder, rowCount(log), want, messages(log))
				}
			}
			size := int(event.ParseHeader(nested[holder:]).Size)
			before := rowCount(build(t, files{"log": nested[:holder]}, 0, 1, 0))
			if log := build(t, files{"log": nested[:holder+size-10]}, 4096, 1, 0); rowCount(log) != before {
				t.Errorf("its holder cut: %d rows, want %d", rowCount(log), before)
			}
		})
	}
}

// oneHugeStatement repeats a rows event in the middle of a split statement.
func oneHugeStatement(t *testing.T, copies int) []byte {
	events := split(firstLog(t, "mysql-8.4/split-rows"))
	i := find(events, event.WriteRows)
	return join(slices.Insert(events, i, slices.Repeat(events[i:i+1], copies)...))
}

func TestBlocksInsideAStatementKnowItsTableAndText(t *testing.T) {
	all := files{"log": oneHugeStatement(t, 12000)}
	log := build(t, all, 1<<20, 2, 1)
	if everything(t, log) != everything(t, build(t, all, 1<<40, 1, 0)) {
		t.Error("ranges give another history")
	}
	inside := 0
	for _, b := range log.Blocks {
		if b.Start.Open == nil {
			continue
		}
		inside++
		err := log.Visit(t.Context(), b.Start.Seq, func(e *decode.Event) error {
			if e.RowCount == 0 || !bytes.HasPrefix(e.Statement().Text, []byte("INSERT")) {
				t.Errorf("event %d has %d rows and the statement %.20q", e.Seq, e.RowCount, e.Statement().Text)
			}
			return nil
		})
		txn, txnErr := log.TxnAt(t.Context(), b.Start.Seq)
		if err != nil || txnErr != nil || txn != log.ByRows[0] {
			t.Errorf("transaction %+v, errors %v and %v", txn, err, txnErr)
		}
	}
	if inside < 2 {
		t.Errorf("only %d blocks start inside the statement", inside)
	}
}

func TestTheScanAllocatesNothingForEachEvent(t *testing.T) {
	events := split(firstLog(t, "mysql-8.4/image-minimal"))
	commit := find(events, event.XID)
	begin := find(events, event.TableMap) - 2
	allocations := func(copies int) float64 {
		all := files{"log": join(slices.Insert(slices.Clone(events), begin, slices.Repeat(events[begin:commit+1], copies)...))}
		return testing.AllocsPerRun(1, func() { build(t, all, 0, 1, 0) })
	}
	const more = 10_000
	if extra := allocations(200+more) - allocations(200); extra > more/5 {
		t.Errorf("%d more transactions take %.0f more allocations", more, extra)
	}
}
