package ibb

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestRandomAccessToLargeSets(t *testing.T) {
	w := newWriter(1, 200).mixedWorkload(300, 1200)
	streams := open(t, asFiles(w.files)...)
	offsets := make([]int64, len(streams))
	for _, tx := range w.transactions {
		s, start := streams[tx.at.File], offsets[tx.at.File]
		offsets[tx.at.File] += int64(len(tx.events))
		skip := w.rng.IntN(len(tx.events))
		got := make([]byte, len(tx.events)-skip)
		if _, err := s.ReadAt(got, start+int64(skip)); err != nil || !bytes.Equal(got, tx.events[skip:]) {
			t.Fatalf("transaction at %v differs: %v", tx.at, err)
		}
		if position, offset := s.Locate(start + int64(skip)); position != tx.at.Position || offset != start || s.OffsetOf(position) != start {
			t.Fatalf("transaction at %v located at %d, offset %d", tx.at, position, offset)
		}
		if a, err := s.Assembly(start + int64(skip)); err != nil || a.Offset != start || a.Size != int64(len(tx.events)) {
			t.Fatalf("transaction at %v assembled as %d+%d: %v", tx.at, a.Offset, a.Size, err)
		}
	}
	for i, s := range streams {
		if s.Size != offsets[i] || len(s.Problems) > 0 || len(s.segments) > 40 {
			t.Errorf("file %d: %d bytes, want %d; %d segments; %v", i, s.Size, offsets[i], len(s.segments), s.Problems)
		}
	}
}

func TestAssemblyOfAHugeTransactionIsBounded(t *testing.T) {
	w := newWriter(2, 400)
	w.commit(1, 4000)
	s := open(t, asFiles(w.mixedWorkload(0, 0).files)...)[0]
	a, err := s.Assembly(s.Size - 1)
	if err != nil || a.Size != s.Size || len(a.Parts) > 2*MaxParts || a.Omitted == 0 || a.Parts[1].Node != 0 {
		t.Errorf("%d bytes of %d, %d parts, %d omitted: %v", a.Size, s.Size, len(a.Parts), a.Omitted, err)
	}
}

// shown returns what each commit record gives to its stream, and whether damage was reported.
func shown(t testing.TB, streams []*Stream) (records map[Place][]byte, damage bool) {
	records = map[Place][]byte{}
	for _, s := range streams {
		data := readAll(t, s)
		for at := int64(0); at < s.Size; {
			a, err := s.Assembly(at)
			if err != nil || a.Offset != at || a.Size <= 0 {
				t.Fatalf("Assembly(%d) = %+v, %v", at, a, err)
			}
			records[a.Parts[0].Place] = data[at : at+a.Size]
			at += a.Size
		}
		damage = damage || slices.ContainsFunc(s.Problems, func(p Problem) bool { return p.Damage })
	}
	return records, damage
}

func TestDamageIsReportedAndCostsOnlyWhatItTouches(t *testing.T) {
	w := newWriter(3, 8).mixedWorkload(150, 30)
	sound := open(t, asFiles(w.files)...)
	rng := rand.New(rand.NewPCG(3, 3))
	for round := range 150 {
		files := slices.Clone(w.files)
		number, at := rng.IntN(len(files)-1), PageSize+rng.IntN(7*PageSize)
		firstPage, lastPage := int64(at/PageSize), int64(at/PageSize)
		switch files[number] = bytes.Clone(files[number]); round % 4 {
		case 0:
			files[number][at] ^= 0x20
		case 1:
			clear(files[number][firstPage*PageSize:][:PageSize])
		case 2:
			files[number], lastPage = files[number][:at], 8
		case 3:
			files[number], lastPage = files[number][:firstPage*PageSize], 8
		}
		got, damage := shown(t, open(t, asFiles(files)...))
		if !damage {
			t.Fatalf("round %d: damage at %d:%d was not reported", round, number, at)
		}
		for _, tx := range w.transactions {
			s := sound[tx.at.File]
			a, _ := s.Assembly(s.OffsetOf(tx.at.Position))
			touched := slices.ContainsFunc(a.Parts, func(p Part) bool {
				return slices.ContainsFunc(p.Chunks, func(c Chunk) bool { return c.File == uint64(number) && c.Page >= firstPage && c.Page <= lastPage })
			})
			events := got[tx.at]
			if delete(got, tx.at); !bytes.HasPrefix(tx.events, events) || len(wholeEvents(events)) != len(events) || !touched && len(events) != len(tx.events) {
				t.Fatalf("round %d: transaction at %v has %d of %d bytes", round, tx.at, len(events), len(tx.events))
			}
		}
		if len(got) > 0 {
			t.Fatalf("round %d: %d transactions were invented", round, len(got))
		}
	}
}

func TestTransactionCutByAMissingFile(t *testing.T) {
	w := newWriter(4, 2)
	w.commit(80)
	files := asFiles(w.mixedWorkload(1, 1).files)
	first, second := open(t, files[0])[0], open(t, files[1])[0]
	if !bytes.Equal(readAll(t, first), wholeEvents(w.transactions[0].events[:pageData-9])) {
		t.Error("the whole events of the cut transaction are not shown")
	}
	if p := first.Problems; len(p) != 1 || !p[0].Damage || !strings.Contains(p[0].Message, "binlog-000001.ibb") {
		t.Errorf("first file: %v", p)
	}
	if p := second.Problems; len(p) != 1 || p[0].Damage || !strings.Contains(p[0].Message, "binlog-000000.ibb") {
		t.Errorf("second file: %v", p)
	}

	other := newWriter(5, 2)
	other.commit(80)
	mixed := open(t, files[0], asFiles(other.mixedWorkload(0, 0).files)[1])[0]
	if mixed.Size != 0 || !strings.Contains(mixed.Problems[0].Message, "another server") {
		t.Errorf("joined with another server's file: %d bytes, %v", mixed.Size, mixed.Problems)
	}
}

func TestHeaders(t *testing.T) {
	file := newWriter(6, 4).mixedWorkload(3, 1).files[0]
	wiped := append(make([]byte, PageSize), file[PageSize:]...)
	s := open(t, inMemory("logs/binlog-000007.ibb", wiped))[0]
	if !Detect(wiped) || s.Number != 7 || s.Size == 0 || !s.Problems[0].Damage {
		t.Errorf("without a header: number %d, %d bytes, %v", s.Number, s.Size, s.Problems)
	}
	file[8] = 2
	seal(file[:headerSize])
	results, _ := Open([]File{inMemory("newer", file), inMemory("cut", file[:100])}, nil)
	for i, want := range []string{"version is 2", "cut short"} {
		if err := results[i].Err; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// flaky counts reads, and fails them once err is set.
type flaky struct {
	io.ReaderAt
	reads int
	err   error
}

func (f *flaky) ReadAt(p []byte, offset int64) (int, error) {
	if f.reads++; f.err != nil {
		return 0, f.err
	}
	return f.ReaderAt.ReadAt(p, offset)
}

func TestReadsAreLargeAndTheirErrorsUnchanged(t *testing.T) {
	const megabytes = 8
	data := newWriter(7, megabytes<<20/PageSize).mixedWorkload(200, 100).files[0]
	file := &flaky{ReaderAt: bytes.NewReader(data)}
	s := open(t, File{"log", int64(len(data)), file})[0]
	if file.reads > megabytes+1 {
		t.Errorf("%d reads for %d MiB", file.reads, megabytes)
	}
	file.err = errors.New("gone")
	if _, err := s.ReadAt(make([]byte, 1), 0); err != file.err {
		t.Errorf("got %v, want the file's own error", err)
	}
	file.err = nil
	clear(data)
	if _, err := s.ReadAt(make([]byte, 1), 0); !errors.Is(err, ErrChanged) {
		t.Errorf("got %v, want ErrChanged", err)
	}
}

func TestCompressedIntegers(t *testing.T) {
	f := fields{rest: []byte("\x00\x68\x79\x05\x3a\x16\x02\xff\xff\xff\xff\xff\xff\xff\xff\x07\x01")}
	for _, want := range []uint64{0, 13, 175, 17095, 1<<64 - 1} {
		if got := f.uint(); got != want || f.short {
			t.Errorf("got %d, want %d", got, want)
		}
	}
	if f.uint(); !f.short {
		t.Error("a cut integer was accepted")
	}
}

// FuzzOpen edits a sound set and repairs its checksums, so that the edits reach the parsers.
func FuzzOpen(f *testing.F) {
	w := newWriter(8, 3).mixedWorkload(40, 8)
	var starts []Place
	for _, s := range open(f, asFiles(w.files)...) {
		for _, tx := range w.transactions {
			if a, err := s.Assembly(s.OffsetOf(tx.at.Position)); err == nil && tx.at.File == s.Number {
				for _, part := range a.Parts {
					for _, c := range part.Chunks {
						starts = append(starts, c.Place)
					}
				}
			}
		}
	}
	f.Add([]byte{0, 0, 0x45, 9, 3, 8})
	f.Add([]byte{20, 1, 0xff, 21, 0, 0xc1, 30, 4, 0})
	f.Fuzz(func(t *testing.T, edits []byte) {
		var files [][]byte
		for _, file := range w.files {
			files = append(files, bytes.Clone(file))
		}
		for ; len(edits) >= 3; edits = edits[3:] {
			at := starts[int(edits[0])%len(starts)]
			files[at.File][min(at.Position+int64(edits[1]%32), 3*PageSize-1)] = edits[2]
		}
		for _, file := range files {
			sealPages(file)
		}
		shown(t, open(t, asFiles(files)...))
	})
}

func BenchmarkOpenAndRead(b *testing.B) {
	written := newWriter(9, 256).mixedWorkload(4000, 200).files
	live := newWriter(9, 1024).mixedWorkload(10, 1).files
	for name, contents := range map[string][][]byte{"written": written, "live": live} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(contents) * len(contents[0])))
			for b.Loop() {
				for _, s := range open(b, asFiles(contents)...) {
					readAll(b, s)
				}
			}
		})
	}
}
