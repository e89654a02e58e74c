// Command newfixture records a random workload on a real server as a scenario
// in testdata. Arguments after -- are options for the server:
//
//	go run ./internal/newfixture -server mariadb-10.11 -name random-full -- --binlog-row-metadata=FULL
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"binlens/internal/dbtest"
	"binlens/internal/workload"
)

const tables = 6

func main() {
	log.SetFlags(0)
	server := flag.String("server", "", "an installed server, such as mysql-8.4")
	name := flag.String("name", "random", "name of the scenario")
	root := flag.String("root", "testdata", "directory of the scenarios")
	seed := flag.Uint64("seed", 1, "seed of the workload")
	changes := flag.Int("changes", 40, "statements that change rows")
	flag.Parse()

	installed := dbtest.Installed()
	i := slices.IndexFunc(installed, func(in dbtest.Install) bool { return in.Name == *server })
	if i < 0 {
		log.Fatalf("no server %q on PATH or in $%s", *server, dbtest.DirsVariable)
	}
	files, err := record(installed[i], flag.Args(), *seed, *changes)
	if err == nil {
		err = save(filepath.Join(*root, *server, *name), files)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// record returns the scenario's files by name.
func record(in dbtest.Install, options []string, seed uint64, changes int) (files map[string][]byte, err error) {
	server, err := dbtest.Launch(in, options...)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, server.Close()) }()
	g := workload.New(in, seed)
	create := g.Create(tables)
	if err := server.Exec(create...); err != nil {
		return nil, err
	}
	recording, err := g.Record(server.Session, changes)
	if err != nil {
		return nil, err
	}
	var lines bytes.Buffer
	for _, change := range recording.Changes {
		if err := json.NewEncoder(&lines).Encode(change); err != nil {
			return nil, err
		}
	}
	sql := strings.Join(slices.Concat(create, recording.SQL), ";\n")
	files = map[string][]byte{
		"workload.sql":  fmt.Appendf(nil, "-- Server %s, seed %d, options %q\n%s;\n", in.Name, seed, options, sql),
		"changes.jsonl": lines.Bytes(),
	}
	return files, addLogs(files, server)
}

// addLogs adds the logs, and the server's own listing of them.
func addLogs(files map[string][]byte, server *dbtest.Server) error {
	logs, err := server.FlushLogs()
	if err != nil {
		return err
	}
	events := []byte("Log_name\tPos\tEvent_type\tServer_id\tEnd_log_pos\tInfo\n")
	for _, path := range logs {
		name := filepath.Base(path)
		if files[name], err = os.ReadFile(path); err != nil {
			return err
		}
		listing, err := server.Script(strings.NewReader("SHOW BINLOG EVENTS IN '"+name+"'"), "--batch", "--skip-column-names", "--default-character-set=utf8mb4")
		if err != nil {
			return err
		}
		events = append(events, listing...)
	}
	files["events.tsv"] = events
	return nil
}

// save refuses to overwrite a scenario.
func save(dir string, files map[string][]byte) error {
	if err := errors.Join(os.MkdirAll(filepath.Dir(dir), 0o755), os.Mkdir(dir, 0o755)); err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
