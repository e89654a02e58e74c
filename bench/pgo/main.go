// Command pgo writes the CPU profile by which Go chooses the calls to inline in
// the browser program. Calls are dear in WebAssembly. See bench/README.md.
package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"flag"
	"io"
	"log"
	"os"
	"runtime/pprof"
	"slices"
	"time"

	"binlens/bench/logs"
	"binlens/core/export"
	"binlens/core/filter"
	"binlens/core/filter/search"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/replay"
	"binlens/core/session"
	"binlens/core/undo"
	"binlens/internal/dbtest"
	"binlens/internal/site"
)

const (
	output = "wasm/default.pgo"
	// jobTime is how long each job is repeated on each log. Opening gets twice that.
	jobTime = 300 * time.Millisecond
)

func main() {
	dataDir := flag.String("data", "bench/data", "directory that keeps the logs between runs")
	flag.Parse()
	if err := run(*dataDir); err != nil {
		log.Fatal(err)
	}
}

func run(dataDir string) error {
	sets, err := writeLogs(dataDir)
	if err != nil {
		return err
	}
	var profile bytes.Buffer
	if err := pprof.StartCPUProfile(&profile); err != nil {
		return err
	}
	for _, set := range sets {
		err = errors.Join(err, exercise(context.Background(), set.Files))
	}
	if pprof.StopCPUProfile(); err != nil {
		return err
	}
	return save(&profile)
}

func writeLogs(dataDir string) (sets []logs.Set, err error) {
	for _, server := range dbtest.Installed() {
		for _, workload := range logs.Workloads() {
			if !slices.Contains([]string{"small", "bulk", "statement", "json", "compressed", "encrypted"}, workload.Name) {
				continue
			}
			set, err := logs.Recipe{Workload: workload, Server: server, Megabytes: 25, Seed: 1}.Ensure(dataDir)
			if err == nil {
				sets = append(sets, set)
			} else if !errors.Is(err, logs.ErrUnsupported) {
				return nil, err
			}
		}
	}
	return sets, nil
}

func exercise(ctx context.Context, files []string) error {
	disk, err := session.OpenPaths(ctx, model.OpenRequest{Files: files})
	if err != nil {
		return err
	}
	open := func() error {
		again, err := session.OpenPaths(ctx, model.OpenRequest{Files: files})
		return errors.Join(err, again.Close())
	}
	find := func() error {
		_, err := search.New(disk.Log, filter.Spec{Text: "'no such text'"}).Await(ctx, nil)
		return err
	}
	jobs := []func() error{
		open, open, find,
		func() error { return write(ctx, disk.Log, model.ExportJSONLines) },
		func() error { return write(ctx, disk.Log, model.ExportSQL) },
		func() error { return undoAll(ctx, disk.Log) },
	}
	for _, job := range jobs {
		for start := time.Now(); err == nil && time.Since(start) < jobTime; {
			err = job()
		}
	}
	return errors.Join(err, disk.Close())
}

func write(ctx context.Context, history *index.Log, format model.ExportFormat) error {
	file, err := export.Prepare(ctx, history, format, replay.Options{Partial: true})
	if err != nil {
		return err
	}
	return file.Write(ctx, io.Discard)
}

func undoAll(ctx context.Context, history *index.Log) error {
	analysis, err := undo.Analyse(ctx, history, undo.Request{Filter: filter.Spec{Text: "op:insert,update,delete"}, Columns: true})
	if err != nil {
		return err
	}
	plan, err := analysis.Plan(model.UndoOptions{Partial: true})
	if err != nil || plan.Refusal != "" {
		return err
	}
	return plan.Write(ctx, io.Discard)
}

// save blanks out where this program ran from.
func save(profile io.Reader) error {
	unpacked, err := gzip.NewReader(profile)
	if err != nil {
		return err
	}
	content, readErr := io.ReadAll(unpacked)
	program, err := os.Executable()
	if err = errors.Join(readErr, err); err != nil {
		return err
	}
	packed, err := site.Gzip(bytes.ReplaceAll(content, []byte(program), bytes.Repeat([]byte("_"), len(program))))
	if err != nil {
		return err
	}
	return os.WriteFile(output, packed, 0o644)
}
