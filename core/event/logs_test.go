package event

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"binlens/core/wire"
	"binlens/internal/fixture"
)

// logged is one event of a server-written log.
type logged struct {
	format *Format
	file   string
	pos    int64
	data   []byte
}

func (e logged) String() string { return fmt.Sprintf("%s at %d in %s", typeOf(e.data), e.pos, e.file) }

// readLog splits a classic log into events, as far as it is not encrypted.
func readLog(t testing.TB, path string) []logged {
	t.Helper()
	file := fixture.Read(t, path)
	if !bytes.HasPrefix(file, []byte("\xFEbin")) {
		return nil
	}
	var events []logged
	format := &Format{}
	for pos := 4; pos < len(file); {
		h := ParseHeader(file[pos:])
		data := file[pos : pos+int(h.Size)]
		if h.Type == FormatDescription {
			parsed, err := ParseFormat(data, nil)
			if err != nil {
				t.Fatalf("%s at %d: %v", path, pos, err)
			}
			format = &parsed
		}
		if format.Checksum {
			data = data[:len(data)-ChecksumSize]
		}
		events = append(events, logged{format, path, int64(pos), data})
		wrongSize := h.Type == PartialRows && len(data) == HeaderSize+9 // a server bug
		if h.Type == StartEncryption || wrongSize {
			break
		}
		pos += int(h.Size)
	}
	return events
}

// ownEvents returns the events of this package's fixtures for the servers
// that match the pattern.
func ownEvents(t testing.TB, servers string) []logged {
	t.Helper()
	paths, _ := filepath.Glob("testdata/" + servers + "/binlog.*")
	if len(paths) == 0 {
		t.Fatalf("no fixtures for %s", servers)
	}
	return readLogs(t, paths)
}

func readLogs(t testing.TB, paths []string) []logged {
	var events []logged
	for _, path := range paths {
		events = append(events, readLog(t, path)...)
	}
	return events
}

func TestRareEventsAgreeWithTheServer(t *testing.T) {
	for _, server := range []string{"mariadb-10.11", "mysql-8.0", "mysql-8.4"} {
		t.Run(server, func(t *testing.T) {
			events := ownEvents(t, server)
			checkDescribed(t, events)
			checkListing(t, events, filepath.Join("testdata", server, "events.tsv"))
		})
	}
}

func TestScenariosAgreeWithTheServer(t *testing.T) {
	fixture.Each(t, "*/*", func(t *testing.T, s fixture.Scenario) {
		events := readLogs(t, s.Logs)
		checkDescribed(t, events)
		if s.Server != "mariadb-12.3" { // its listings are not from a server
			checkListing(t, events, s.Path("events.tsv"))
		}
	})
}

func TestOtherProjectsLogsAreDescribed(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(fixture.Corpus(t), "public", "*"))
	checkDescribed(t, readLogs(t, paths))
}

// checkListing compares events with the output of SHOW BINLOG EVENTS.
func checkListing(t *testing.T, events []logged, path string) {
	// The events in a payload are listed at its end, so the last at a position is the outer one.
	listed := map[string]fixture.Event{}
	for _, row := range fixture.ParseEvents(t, fixture.Read(t, path)) {
		listed[fmt.Sprint(row.File, " ", row.Pos)] = row
	}
	for _, e := range events {
		h := ParseHeader(e.data)
		got := fixture.Event{
			File: strings.TrimSuffix(filepath.Base(e.file), ".gz"), Pos: e.pos, Type: e.format.TypeName(h.Type),
			ServerID: h.ServerID, EndPos: int64(h.EndPos), Info: string(AppendInfo(nil, e.format, e.data, nil)),
		}
		want := listed[fmt.Sprint(got.File, " ", got.Pos)]
		want.Info = wantInfo(t, e, want.Info)
		if h.Type == QueryCompressed {
			got.Info = want.Info // inflating is the caller's part
		}
		if got != want {
			t.Errorf("%v:\n got %.400q\nwant %.400q", e, fmt.Sprint(got), fmt.Sprint(want))
		}
	}
}

// wantInfo turns the statement in a listed Info into UTF-8. MySQL lists the
// client's bytes, and MariaDB a ? for each byte that is not UTF-8.
func wantInfo(t *testing.T, e logged, info string) string {
	var text []byte
	var vars StatusVars
	if kind := typeOf(e.data); kind.IsQuery() {
		var query QueryEvent
		query, vars = parseQuery(t, e)
		text = query.SQL
	} else if kind == RowsQuery || kind == AnnotateRows {
		text = StatementText(e.format, e.data)
	}
	listed := string(text)
	if e.format.MariaDB && !strings.Contains(info, listed) {
		listed = strings.ReplaceAll(string([]rune(listed)), "\uFFFD", "?")
	}
	return strings.Replace(info, listed, string(vars.Client().AppendDisplay(nil, text)), 1)
}

func parseQuery(t *testing.T, e logged) (QueryEvent, StatusVars) {
	t.Helper()
	var query QueryEvent
	if err := query.Parse(e.format, e.data, nil); err != nil {
		t.Fatal(err)
	}
	vars, err := query.Vars()
	if err != nil {
		t.Fatal(err)
	}
	return query, vars
}

// unnamed matches the value of an enumeration or flag that has no name.
var unnamed = regexp.MustCompile(`^\d+ \(unknown\)$|^0x\w+ \(.*0x`)

// checkDescribed checks that each byte of each event is in a known field.
func checkDescribed(t *testing.T, events []logged) {
	for _, e := range events {
		fields, err := Describe(e.format, e.data)
		if err != nil {
			t.Errorf("%v: %v", e, err)
		}
		checkCover(t, fields, 0, len(e.data))
		walk(fields, func(f wire.Field) {
			if strings.HasPrefix(f.Name, "Unknown ") || unnamed.MatchString(f.Value) {
				t.Errorf("%v: %s = %s", e, f.Name, f.Value)
			}
		})
	}
}

// checkCover checks that fields tile the bytes from start to end, at each depth.
func checkCover(t *testing.T, fields []wire.Field, start, end int) {
	for _, f := range fields {
		if f.Start != start || f.End < f.Start {
			t.Fatalf("%s is bytes %d to %d, want it to start at %d: %v", f.Name, f.Start, f.End, start, fields)
		}
		if len(f.Children) > 0 {
			checkCover(t, f.Children, f.Start, f.End)
		}
		start = f.End
	}
	if start != end {
		t.Fatalf("fields end at %d, want %d: %v", start, end, fields)
	}
}

func walk(fields []wire.Field, visit func(wire.Field)) {
	for _, f := range fields {
		visit(f)
		walk(f.Children, visit)
	}
}
