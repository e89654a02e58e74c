package index_test

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/gtid"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/internal/dbtest"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

// renamed gives the logs, less those at the dropped indexes, names that tell nothing.
func renamed(t *testing.T, s fixture.Scenario, seed uint64, drop ...int) (all files, inOrder []string) {
	all = files{}
	for i, n := range rand.New(rand.NewPCG(seed, 1)).Perm(len(s.Logs)) {
		if !slices.Contains(drop, i) {
			name := fmt.Sprintf("copy (%d)", n)
			all[name], inOrder = fixture.Read(t, s.Logs[i]), append(inOrder, name)
		}
	}
	return all, inOrder
}

func TestFilesAreOrderedByContent(t *testing.T) {
	for _, pattern := range []string{"*/rotation", "*/relay", "*/crash", "*/ibb-spanning"} {
		fixture.Each(t, pattern, func(t *testing.T, s fixture.Scenario) {
			for seed := range uint64(8) {
				all, want := renamed(t, s, seed)
				log := build(t, all, 0, 1, 0)
				var got []string
				for _, f := range log.Files {
					got = append(got, f.Name)
				}
				if !slices.Equal(got, want[:len(got)]) || log.Damaged() {
					t.Fatalf("order %q, want %q\n%s", got, want, messages(log))
				}
			}
		})
	}
}

func TestAMissingFileIsReported(t *testing.T) {
	fixture.Each(t, "*/rotation", func(t *testing.T, s fixture.Scenario) {
		for missing := 1; missing < len(s.Logs)-1; missing++ {
			all := read(t, s)
			delete(all, filepath.Base(s.Logs[missing]))
			if log := build(t, all, 0, 1, 0); !log.Damaged() || !log.Files[missing].FollowsGap || !strings.Contains(messages(log), "is missing between") {
				t.Errorf("without file %d:\n%s", missing+1, messages(log))
			}
		}
	})
}

func TestACopyIsLeftOut(t *testing.T) {
	s := fixture.Get(t, "mysql-8.4/rotation")
	all := read(t, s)
	want := rowCount(build(t, all, 0, 1, 0))
	second := fixture.Read(t, s.Logs[1])
	all["again"], all["copied earlier"] = second, second[:len(second)-200]
	log, status := opened.Bytes(t, all)
	ignored := slices.DeleteFunc(status.Inputs, func(in model.Input) bool { return in.Kind != model.InputIgnored })
	if rowCount(log) != want || len(ignored) != 2 || log.Damaged() {
		t.Errorf("%d rows, want %d; left out: %v\n%s", rowCount(log), want, ignored, messages(log))
	}
}

func TestFilesOfAnotherServerAreReportedAndKeptApart(t *testing.T) {
	all := read(t, fixture.Get(t, "mysql-8.4/rotation"))
	count := len(all)
	all["other.000002"] = firstLog(t, "mariadb-11.8/transactions")
	log := build(t, all, 0, 1, 0)
	sizes := map[int]bool{}
	for _, s := range log.Servers {
		sizes[s.End-s.First] = true
	}
	if !maps.Equal(sizes, map[int]bool{1: true, count: true}) || !strings.Contains(messages(log), "a binary log of server") {
		t.Errorf("servers %v\n%s", log.Servers, messages(log))
	}
}

func TestSkippedGTIDsAreReported(t *testing.T) {
	fixture.Each(t, "*/gtid", func(t *testing.T, s fixture.Scenario) {
		if log := build(t, read(t, s), 0, 1, 0); !strings.Contains(messages(log), "skip the GTIDs") || log.Damaged() {
			t.Error(messages(log))
		}
	})
}

func TestRelayEventsKnowTheirPlaceInTheSource(t *testing.T) {
	fixture.Each(t, "*/relay", func(t *testing.T, s fixture.Scenario) {
		var file string
		var next int64
		placed := 0
		walk(t, build(t, read(t, s), 0, 1, 0), func(e *decode.Event) {
			position, known := e.SourcePosition()
			if !known || e.Txn == nil {
				return
			}
			if placed++; !strings.HasPrefix(e.SourceFile, "binlog.") || e.SourceFile == file && position < next {
				t.Fatalf("event %d is at %s:%d, after %s:%d", e.Seq, e.SourceFile, position, file, next)
			}
			file, next = e.SourceFile, int64(e.EndPos)
		})
		if placed == 0 {
			t.Error("no event has a place")
		}
	})
}

func TestEveryEventIsFoundByPositionAndGTID(t *testing.T) {
	s := fixture.Get(t, "mysql-8.4/gtid")
	log := build(t, read(t, s), 2000, 1, 0)
	for want, e := range s.Events(t) {
		file := slices.IndexFunc(s.Logs, func(path string) bool { return filepath.Base(path) == e.File })
		for _, position := range []int64{e.Pos, e.EndPos - 1} {
			if seq, start, err := log.FindPosition(t.Context(), file, position); seq != int64(want) || start != e.Pos || err != nil {
				t.Fatalf("position %d gives event %d at %d, error %v", position, seq, start, err)
			}
		}
		if _, text, isGTID := bytes.Cut([]byte(e.Info), []byte("GTID_NEXT= '")); isGTID {
			set, _ := gtid.ParseSet(string(text[:len(text)-1]))
			if seq, err := log.FindGTID(t.Context(), set); seq != int64(want) {
				t.Fatalf("%s gives event %d, error %v", text, seq, err)
			}
		}
	}
}

// A MariaDB replica rotates its relay log at any event.
func TestAStatementGoesOnInTheNextRelayLog(t *testing.T) {
	s := fixture.Get(t, "mysql-8.4/relay")
	all := read(t, s)
	want := rowCount(build(t, all, 0, 1, 0))
	for name, data := range read(t, s) {
		events := split(data)
		if cut := find(events, event.TableMap) + 1; cut > 0 {
			heading := events[:find(events[1:], event.FormatDescription)+2]
			rest := join(slices.Concat(heading, events[cut:]))
			log := build(t, files{fmt.Sprintf("relay-bin.%06d", index.NumberOf(name)-1): join(events[:cut]), name: rest}, 0, 1, 0)
			walk(t, log, func(e *decode.Event) { want -= int64(e.RowCount) })
		}
	}
	if want != 0 {
		t.Errorf("%d rows are lost", want)
	}
}

func TestFilesFromBeforeAndAfterAResetAreNotInterleaved(t *testing.T) {
	db := dbtest.Start(t, dbtest.MariaDB(t))
	all := files{}
	var want []string
	for _, era := range []string{"old", "new"} {
		db.ResetLogs()
		var paths []string
		for i := range 3 {
			db.Exec(fmt.Sprintf("CREATE DATABASE %s%d", era, i))
			paths = db.FlushLogs()
		}
		if era == "old" { // the file in use has no closing event
			paths = append(paths, strings.TrimSuffix(paths[2], "3")+"4")
		}
		for _, path := range paths {
			name := era + "-" + filepath.Base(path)
			all[name], want = fixture.Read(t, path), append(want, name)
		}
		db.Exec("DO SLEEP(1)") // files are dated to the second
	}
	log := build(t, all, 0, 1, 0)
	var got []string
	for _, f := range log.Files {
		got = append(got, f.Name)
	}
	if !slices.Equal(got, want) || !strings.Contains(messages(log), "the logs were reset") {
		t.Errorf("order %q, want %q\n%s", got, want, messages(log))
	}
}

func TestJoinedLogsLoseNoRows(t *testing.T) {
	var joined []byte
	var want int64
	for _, name := range []string{"mysql-8.4/gtid", "mysql-8.4/no-checksum", "mysql-8.4/compressed"} {
		log := firstLog(t, name)
		joined, want = append(joined, log...), want+rowCount(build(t, files{"log": log}, 0, 1, 0))
	}
	if log := build(t, files{"all": joined}, 3000, 1, 0); rowCount(log) != want || strings.Count(messages(log), "Another log starts here") != 2 {
		t.Errorf("%d rows, want %d\n%s", rowCount(log), want, messages(log))
	}
}

func TestTheLastFileStaysLastWhenTheClockWentBack(t *testing.T) {
	db := dbtest.Start(t, dbtest.MariaDB(t))
	db.ResetLogs()
	db.Exec("CREATE DATABASE d", "SET timestamp = 1000000000")
	closed := db.FlushLogs()[0]
	db.Exec("DROP DATABASE d")
	all := files{"binlog.000001": fixture.Read(t, closed), "binlog.000002": fixture.Read(t, strings.TrimSuffix(closed, "1")+"2")}
	log := build(t, all, 0, 1, 0)
	if first, last := log.Files[0], log.Files[1]; last.Name != "binlog.000002" || last.Created >= first.Created || log.Damaged() {
		t.Errorf("%s of %d, then %s of %d\n%s", first.Name, first.Created, last.Name, last.Created, messages(log))
	}
}
