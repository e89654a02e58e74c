package ibb

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"binlens/internal/fixture"
)

// load returns the .ibb files of a folder, last first. Those in testdata are gzipped.
func load(t testing.TB, dir string) []File {
	paths, err := filepath.Glob(filepath.Join(dir, "*.ibb*"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no .ibb files in %s: %v", dir, err)
	}
	var files []File
	for _, path := range slices.Backward(paths) {
		if data := fixture.Read(t, path); Detect(data) {
			files = append(files, inMemory("renamed", data))
		}
	}
	return files
}

func inMemory(name string, data []byte) File {
	return File{name, int64(len(data)), bytes.NewReader(data)}
}

// open returns the streams in order of number.
func open(t testing.TB, files ...File) []*Stream {
	t.Helper()
	results, err := Open(files, func(int64) error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	var streams []*Stream
	for _, r := range results {
		if r.Err != nil {
			t.Fatal(r.Err)
		}
		streams = append(streams, r.Stream)
	}
	slices.SortFunc(streams, func(a, b *Stream) int { return int(a.Number) - int(b.Number) })
	return streams
}

func readAll(t testing.TB, s *Stream) []byte {
	t.Helper()
	data := make([]byte, s.Size)
	if _, err := s.ReadAt(data, 0); err != nil {
		t.Fatal(err)
	}
	return data
}

func eachServerSet(t *testing.T, test func(t *testing.T, dir string)) {
	for _, name := range []string{"ibb-oob", "ibb-xa", "ibb-page-edges"} {
		t.Run(name, func(t *testing.T) { test(t, filepath.Join("testdata", name)) })
	}
	fixture.Each(t, "*/ibb-*", func(t *testing.T, s fixture.Scenario) { test(t, s.Dir) })
}

func table(t *testing.T, dir, name string) []map[string]string {
	return fixture.ParseTSV(t, fixture.Read(t, filepath.Join(dir, name)))
}

func TestEventsEqualAnIndependentDecoder(t *testing.T) {
	eachServerSet(t, func(t *testing.T, dir string) {
		var got, want []string
		for _, row := range table(t, dir, "events.tsv") {
			want = append(want, row["commit_record"]+" "+row["type"]+" "+row["length"])
		}
		for _, s := range open(t, load(t, dir)...) {
			if slices.ContainsFunc(s.Problems, func(p Problem) bool { return p.Damage }) {
				t.Errorf("file %d: %v", s.Number, s.Problems)
			}
			data := readAll(t, s)
			for at := int64(0); at < s.Size; {
				size := int64(binary.LittleEndian.Uint32(data[at+9:]))
				position, start := s.Locate(at)
				if s.OffsetOf(position) != start || s.OffsetOf(position+5) != start {
					t.Errorf("OffsetOf(%d) = %d, want %d", position, s.OffsetOf(position), start)
				}
				got = append(got, fmt.Sprintf("%d:%d %d %d", s.Number, position, data[at+4], size))
				at += max(size, 1)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("got  %v\nwant %v", got, want)
		}
	})
}

func TestAssemblyListsExactlyTheUsedRecords(t *testing.T) {
	eachServerSet(t, func(t *testing.T, dir string) {
		var got, want []string
		for _, row := range table(t, dir, "records.tsv") {
			line := row["file_no"] + ":" + row["offset"] + " " + row["payload_len"] + " " + row["chunks"]
			if detail, used := strings.CutSuffix(row["detail"], " used"); used {
				want = append(want, line+" "+detail)
			} else if row["type"] == "commit" {
				want = append(want, line)
			}
		}
		for _, s := range open(t, load(t, dir)...) {
			for at := int64(0); at < s.Size; {
				a, err := s.Assembly(at)
				if last := a.Parts[len(a.Parts)-1]; err != nil || a.Offset != at || last.Offset+last.Size != at+a.Size {
					t.Fatalf("Assembly(%d) = %+v, %v", at, a, err)
				}
				for _, part := range a.Parts {
					got = append(got, describe(part))
				}
				at += a.Size
			}
		}
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Errorf("got  %v\nwant %v", got, want)
		}
	})
}

func describe(p Part) string {
	size := 0
	for _, c := range p.Chunks {
		size += c.Size
	}
	place := func(p Place) string { return strconv.FormatUint(p.File, 10) + ":" + strconv.FormatInt(p.Position, 10) }
	line := fmt.Sprintf("%s %d %d", place(p.Place), size, len(p.Chunks))
	if p.Tree > 0 {
		line += fmt.Sprintf(" node=%d left=%s right=%s", p.Node, place(p.Left), place(p.Right))
	}
	return line
}

func TestOnlyTheUncompletedXAIsPrepared(t *testing.T) {
	streams := open(t, load(t, "testdata/ibb-xa")...)
	want := []PreparedXA{{XID: "X'70656e64696e67',X'',1", Position: 16704}}
	if len(streams[0].Prepared) != 0 || !slices.Equal(streams[1].Prepared, want) {
		t.Errorf("got %v and %v, want only %v", streams[0].Prepared, streams[1].Prepared, want)
	}
}

func TestLiveCopyIsNotDamage(t *testing.T) {
	s := open(t, load(t, fixture.Get(t, "mariadb-12.3/ibb-live").Path("while-running"))...)[0]
	if position, _ := s.Locate(s.Size - 1); len(s.Problems) > 0 || position != 52267 {
		t.Errorf("last commit at %d, problems %v", position, s.Problems)
	}
}

func TestMissingEarlierFileIsNamed(t *testing.T) {
	s := open(t, load(t, "testdata/ibb-xa")[0])[0]
	const gtidSize = 38
	if p := s.Problems[0]; s.Size != gtidSize || !p.Damage || p.Position != 16407 || !strings.Contains(p.Message, "binlog-000000.ibb") {
		t.Errorf("%d bytes, problems %v", s.Size, s.Problems)
	}
}
