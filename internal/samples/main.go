// Command samples writes the page's sample log, a small shop's day, with a real
// MySQL 8 server:
//
//	faketime -m -f +0 go run ./internal/samples public/samples/shop.000001.gz
//
// It moves the server's clock through libfaketime. SET TIMESTAMP alone would
// leave commit timestamps and execution times on the real clock.
package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"binlens/internal/dbtest"
)

func main() {
	if len(os.Args) != 2 || os.Getenv("FAKETIME") == "" {
		log.Fatal("usage: faketime -m -f +0 go run ./internal/samples OUTPUT.gz")
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(output string) (err error) {
	in, ok := dbtest.Newest(false)
	if !ok {
		return errors.New("no MySQL mysqld on PATH or in $" + dbtest.DirsVariable)
	}
	clock, err := newClock()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(filepath.Dir(clock.file))) }()
	server, err := dbtest.Launch(in, "--log-bin=shop", "--log-bin-index=binlog.index",
		"--gtid-mode=ON", "--enforce-gtid-consistency=ON", "--binlog-rows-query-log-events=ON")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Close()) }()
	if err := play(server, clock, shopDay()); err != nil {
		return err
	}
	logs, err := server.FlushLogs()
	if err != nil {
		return err
	}
	return compress(logs[0], output)
}

// play runs each step at its time, on its client's own connection.
func play(server *dbtest.Server, clock clock, steps []step) error {
	sessions := map[client]*dbtest.Session{}
	for _, step := range steps {
		if err := clock.set(step.at); err != nil {
			return err
		}
		if sessions[step.by] == nil {
			session, err := server.Connect()
			if err != nil {
				return err
			}
			defer session.Disconnect()
			if len(sessions) > 0 { // the first client makes the database
				if err := session.Exec("USE shop"); err != nil {
					return err
				}
			}
			sessions[step.by] = session
		}
		if err := sessions[step.by].Exec(step.sql...); err != nil {
			return err
		}
	}
	return nil
}

// clock is the file from which libfaketime reads the server's offset from real time.
type clock struct{ file string }

func newClock() (clock, error) {
	dir, err := os.MkdirTemp("", "binlens-clock-")
	if err != nil {
		return clock{}, err
	}
	c := clock{filepath.Join(dir, "offset")}
	return c, errors.Join(c.set(0), os.Unsetenv("FAKETIME"), os.Setenv("FAKETIME_TIMESTAMP_FILE", c.file),
		os.Setenv("FAKETIME_NO_CACHE", "1"), os.Setenv("FAKETIME_DONT_FAKE_MONOTONIC", "1"))
}

func (c clock) set(sinceMidnight time.Duration) error {
	at := time.Date(2026, time.November, 17, 0, 0, 0, 0, time.UTC).Add(sinceMidnight)
	if err := os.WriteFile(c.file+".new", fmt.Appendf(nil, "%+d\n", int64(time.Until(at).Seconds())), 0o644); err != nil {
		return err
	}
	return os.Rename(c.file+".new", c.file)
}

func compress(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	archive, err := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	if err != nil {
		return err
	}
	_, err = archive.Write(data)
	return errors.Join(err, archive.Close(), os.WriteFile(to, packed.Bytes(), 0o644))
}
