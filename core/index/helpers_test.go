package index_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/index"
	"binlens/core/pool"
	"binlens/core/source"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

type files = map[string][]byte

func read(t testing.TB, s fixture.Scenario) files {
	all := files{}
	for _, path := range slices.Concat(s.Logs, s.Keys) {
		all[filepath.Base(path)] = fixture.Read(t, path)
	}
	return all
}

func firstLog(t testing.TB, scenario string) []byte {
	return fixture.Read(t, fixture.Get(t, scenario).Logs[0])
}

// build indexes files with small ranges, on goroutines and on engines that share nothing with this one.
func build(t testing.TB, all files, rangeBytes int64, threads, remotes int) *index.Log {
	t.Helper()
	host := opened.Host(all)
	var picked []source.File
	for _, name := range slices.Sorted(maps.Keys(all)) {
		file, _ := host.Open(name)
		picked = append(picked, file)
	}
	set, err := source.Open(picked, source.Options{})
	if err != nil {
		t.Fatal(err)
	}
	opts := index.Options{Threads: threads, RangeBytes: rangeBytes, Keys: set.Keys}
	for range remotes {
		workshop := &decode.Workshop{Open: host.Open}
		opts.Remotes = append(opts.Remotes, pool.NewServer(workshop.Attach, index.ScanTask()))
	}
	var inputs []index.Input
	for _, l := range set.Logs {
		inputs = append(inputs, index.Input{Log: l, Handle: picked[l.Input].Name})
	}
	log, _, err := index.Build(t.Context(), inputs, opts)
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func walk(t testing.TB, log *index.Log, visit func(e *decode.Event)) {
	t.Helper()
	if err := log.Walk(t.Context(), 0, log.Events, func(e *decode.Event) error { visit(e); return nil }); err != nil {
		t.Fatal(err)
	}
}

// everything describes all that a history says, except where its blocks are cut.
func everything(t testing.TB, log *index.Log) string {
	var b bytes.Buffer
	walk(t, log, func(e *decode.Event) {
		fmt.Fprintln(&b, e.Seq, e.File.Name, e.Offset, e.Type, e.RowCount, e.Outcome, e.SourceFile, e.Problem)
		if e.Txn != nil {
			fmt.Fprintf(&b, "%+v\n", *e.Txn)
		}
		if e.Table != nil {
			fmt.Fprintln(&b, e.Table.Name, e.Table.NamesFrom, string(e.Statement().Text))
		}
	})
	for _, table := range log.Tables {
		fmt.Fprintln(&b, table.DB, table.Name, table.Inserts, table.Updates, table.Deletes, table.Bytes, len(table.Shapes))
	}
	fmt.Fprintln(&b, log.Txns(), log.Problems, log.Timeline, log.ByBytes, log.ByRows, log.ByDuration, log.MassChanges, log.PreparedXA)
	return b.String()
}

// split cuts a sound, unencrypted log into its events.
func split(log []byte) (events [][]byte) {
	for log = log[4:]; len(log) > 0; {
		size := event.ParseHeader(log).Size
		events, log = append(events, slices.Clone(log[:size])), log[size:]
	}
	return events
}

// join makes a checksummed log of events, mending their lengths, end positions and checksums.
func join(events [][]byte) []byte {
	log := []byte("\xfebin")
	for i, e := range events {
		e = slices.Clone(e)
		binary.LittleEndian.PutUint32(e[event.SizeOffset:], uint32(len(e)))
		if event.ParseHeader(e).EndPos != 0 {
			binary.LittleEndian.PutUint32(e[13:], uint32(len(log)+len(e)))
		}
		if i > 0 {
			mendChecksum(e)
		}
		log = append(log, e...)
	}
	return log
}

func find(events [][]byte, kind event.Type) int {
	return slices.IndexFunc(events, func(e []byte) bool { return event.ParseHeader(e).Type == kind })
}

func messages(log *index.Log) (text string) {
	for _, p := range log.Problems {
		text += fmt.Sprintf("%s:%d: %s: %s\n", p.File, p.Position, p.Severity, p.Message)
	}
	return text
}

func rowCount(log *index.Log) (n int64) {
	for _, table := range log.Tables {
		n += table.Inserts + table.Updates + table.Deletes
	}
	return n
}

func mendChecksum(e []byte) {
	binary.LittleEndian.PutUint32(e[len(e)-4:], crc32.ChecksumIEEE(e[:len(e)-4]))
}
