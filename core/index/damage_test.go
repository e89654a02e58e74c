package index_test

import (
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/internal/fixture"
)

// rowsSeen is one rows event of a history.
type rowsSeen struct {
	offset, inner int64
	sum           uint32
}

type verdict struct {
	outcome        model.Outcome
	txnFrom, txnTo int64
	xa             bool
	gtid           string
}

func verdicts(t testing.TB, log *index.Log) map[rowsSeen]verdict {
	all := map[rowsSeen]verdict{}
	var open []rowsSeen
	walk(t, log, func(e *decode.Event) {
		if e.Begins {
			open = open[:0]
		}
		if e.RowCount > 0 {
			seen := rowsSeen{e.Offset, e.InnerOffset, crc32.ChecksumIEEE(e.Data)}
			all[seen], open = verdict{outcome: e.Outcome, txnFrom: e.Txn.Offset, gtid: e.Txn.GTID.String()}, append(open, seen)
		}
		if e.Ending != decode.NoEnding {
			for _, seen := range open {
				v := all[seen]
				v.txnTo, v.xa = max(e.Offset+e.Length, e.PayloadEnd), e.Ending == decode.PrepareXA
				all[seen] = v
			}
		}
	})
	return all
}

// checkDamaged compares a log that was harmed from one offset to another with the sound one.
func checkDamaged(t *testing.T, what string, sound map[rowsSeen]verdict, harmed []byte, from, to int64, mustReport bool) {
	t.Helper()
	log := build(t, files{"log": harmed}, 0, 1, 0)
	if len(log.Files) == 0 {
		if from > 4 {
			t.Fatalf("%s: the file is refused", what)
		}
		return
	}
	if mustReport && !log.Damaged() {
		t.Fatalf("%s: not reported\n%s", what, messages(log))
	}
	got := verdicts(t, log)
	for seen, v := range got {
		want, logged := sound[seen]
		switch {
		case !logged:
			t.Fatalf("%s: invented rows at %d", what, seen.offset)
		case v.outcome == model.Committed && want.outcome != model.Committed && !want.xa && (to <= want.txnFrom || from >= want.txnTo),
			v.outcome == model.RolledBack && want.outcome != model.RolledBack:
			t.Fatalf("%s: rows at %d are %v, not %v", what, seen.offset, v.outcome, want.outcome)
		case v.gtid != "" && v.gtid != want.gtid:
			t.Fatalf("%s: rows at %d have GTID %s, not %s", what, seen.offset, v.gtid, want.gtid)
		}
	}
	for seen, want := range sound {
		v, shown := got[seen]
		if untouched := want.txnTo <= from || want.txnFrom >= to; untouched && (!shown || v.outcome != want.outcome && !want.xa) {
			t.Fatalf("%s: the undamaged rows at %d are lost or %v\n%s", what, seen.offset, v.outcome, messages(log))
		}
	}
}

var exhaustive = flag.Bool("exhaustive", false, "cut and flip the fixtures at every offset")

func stride(offset int) int {
	if *exhaustive || offset < 300 {
		return 1
	}
	return 37
}

func eachFragileLog(t *testing.T, test func(t *testing.T, data []byte, sound map[rowsSeen]verdict)) {
	for _, name := range []string{"mysql-8.4/transactions", "mysql-8.4/compressed", "mariadb-11.8/transactions", "mariadb-12.3/frag-crc32"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			data := firstLog(t, name)
			test(t, data, verdicts(t, build(t, files{"log": data}, 0, 1, 0)))
		})
	}
}

func TestACutAtAnyOffsetKeepsWhatPrecedesIt(t *testing.T) {
	eachFragileLog(t, func(t *testing.T, data []byte, sound map[rowsSeen]verdict) {
		boundaries, end := map[int]bool{4: true}, 4
		for _, e := range split(data) {
			end += len(e)
			boundaries[end] = true
		}
		for cut := 0; cut < len(data); cut += stride(cut) {
			checkDamaged(t, fmt.Sprint("cut at ", cut), sound, data[:cut], int64(cut), int64(len(data)), !boundaries[cut])
		}
	})
}

func TestAFlippedBitIsReportedAndCostsOneTransaction(t *testing.T) {
	eachFragileLog(t, func(t *testing.T, data []byte, sound map[rowsSeen]verdict) {
		random := rand.New(rand.NewPCG(7, 7))
		for at := 0; at < len(data); at += stride(at) {
			bit := byte(1) << random.IntN(8)
			data[at] ^= bit
			inUseFlag := at == 4+event.FlagsOffset && bit == event.FlagInUse
			checkDamaged(t, fmt.Sprintf("bit %#x of byte %d", bit, at), sound, data, int64(at), int64(at+1), !inUseFlag)
			data[at] ^= bit
		}
	})
}

func TestReadingResumesAfterAZeroedStretch(t *testing.T) {
	eachFragileLog(t, func(t *testing.T, data []byte, sound map[rowsSeen]verdict) {
		random := rand.New(rand.NewPCG(8, 8))
		for range 150 {
			from := 5 + random.IntN(len(data)-5)
			to := min(from+1+random.IntN(3000), len(data))
			harmed := slices.Clone(data)
			clear(harmed[from:to])
			checkDamaged(t, fmt.Sprintf("zeros from %d to %d", from, to), sound, harmed, int64(from), int64(to), !slices.Equal(harmed, data))
		}
	})
}

func TestALogWithoutItsStartSaysWhatItAssumes(t *testing.T) {
	for name, assumed := range map[string]string{
		"mysql-8.4/transactions": "a MySQL log with checksums", "mariadb-11.8/transactions": "a MariaDB log with checksums",
		"mysql-5.7/no-checksum": "a MySQL log without checksums",
	} {
		t.Run(name, func(t *testing.T) {
			data := firstLog(t, name)
			cut := int64(len(data) / 3)
			log := build(t, files{"tail": data[cut:]}, 0, 1, 0)
			if !strings.Contains(messages(log), assumed) {
				t.Error(messages(log))
			}
			got := verdicts(t, log)
			for seen, want := range verdicts(t, build(t, files{"log": data}, 0, 1, 0)) {
				seen.offset -= cut
				if v, shown := got[seen]; want.txnFrom >= cut && (!shown || v.outcome != want.outcome) {
					t.Errorf("the rows at %d are lost or %v", seen.offset, v.outcome)
				}
			}
		})
	}
}

func TestWholeRowsOfACutTransactionAreUnfinished(t *testing.T) {
	events := split(firstLog(t, "mysql-8.4/split-rows"))
	data := join(events[:find(events, event.WriteRows)+3])
	got := verdicts(t, build(t, files{"log": data[:len(data)-9]}, 0, 1, 0))
	for _, v := range got {
		if v.outcome != model.Unfinished {
			t.Errorf("rows are %v", v.outcome)
		}
	}
	if len(got) != 2 {
		t.Errorf("%d rows events, want 2", len(got))
	}
}

func TestAnUnknownEventIsListedAndReported(t *testing.T) {
	events := split(firstLog(t, "mysql-8.4/split-rows"))
	events[find(events, event.RowsQuery)][event.TypeOffset] = 99
	events[find(events, 99)][event.FlagsOffset] = 0
	log := build(t, files{"log": join(events)}, 0, 1, 0)
	if int(log.Events) != len(events) || !strings.Contains(messages(log), "Event type 99 is not known") {
		t.Errorf("%d events of %d\n%s", log.Events, len(events), messages(log))
	}
}

// FuzzLog mends the checksums, so that mutations reach fragments, payloads and transactions.
func FuzzLog(f *testing.F) {
	for _, s := range fixture.Find(f, "*/frag-crc32", "*/frag-compress", "mysql-8.4/compressed", "mariadb-11.8/transactions") {
		data := fixture.Read(f, s.Logs[0])
		f.Add(data[:min(len(data), 9000)], true)
		f.Add(data[:min(len(data), 3000)], false)
	}
	f.Fuzz(func(t *testing.T, data []byte, mend bool) {
		data = slices.Clone(data)
		for rest := data[min(len(data), 4):]; mend && len(rest) >= event.HeaderSize; {
			size := int(event.ParseHeader(rest).Size)
			if size < event.HeaderSize+event.ChecksumSize || size > len(rest) {
				break
			}
			mendChecksum(rest[:size])
			rest = rest[size:]
		}
		log := build(t, files{"log": data}, 0, 1, 0)
		var events int64
		walk(t, log, func(e *decode.Event) { events++; e.AppendInfo(nil) })
		if events != log.Events {
			t.Fatalf("a walk gives %d events, and the index has %d", events, log.Events)
		}
	})
}
