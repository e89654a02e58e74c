package source

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"binlens/internal/fixture"
)

func inMemory(name string, data []byte) File {
	return File{name, int64(len(data)), bytes.NewReader(data)}
}

func sample(t testing.TB, path string) []byte {
	return fixture.Read(t, filepath.Join(fixture.Root(t), "testdata", path))
}

func plainLog(t testing.TB) []byte {
	return fixture.Read(t, fixture.Get(t, "mysql-8.4/no-ddl").Logs[0])
}

func mustOpen(t testing.TB, files ...File) *Set {
	t.Helper()
	set, err := Open(files, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func contents(t testing.TB, log *Log) []byte {
	t.Helper()
	data, err := io.ReadAll(io.NewSectionReader(log.Data, 0, log.Size))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func gzipped(data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(data) // a buffer takes everything
	_ = w.Close()
	return out.Bytes()
}

func zstded(data []byte) []byte { return zstd.EncodeTo(nil, data) }

func utf16(data []byte, order unicode.Endianness) []byte {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(data) // bad bytes are replaced
	return encoded
}

func crlf(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n")) }

// asSaved returns text in the forms that people save it in.
func asSaved(text []byte) map[string][]byte {
	return map[string][]byte{
		"clean": text, "CRLF": crlf(text), "CR": bytes.ReplaceAll(text, []byte("\n"), []byte("\r")), "BOM": append([]byte("\xef\xbb\xbf"), text...),
		"PowerShell": utf16(crlf(text), unicode.LittleEndian), "UTF-16BE": utf16(text, unicode.BigEndian),
		"gzip": gzipped(text), "zstd of UTF-16": zstded(utf16(text, unicode.LittleEndian)),
	}
}

func TestEveryServerFileIsRecognisedWithoutItsName(t *testing.T) {
	fixture.Each(t, "*/*", func(t *testing.T, s fixture.Scenario) {
		var files []File
		for _, path := range s.Files() {
			files = append(files, inMemory("download", fixture.Read(t, path)))
		}
		set := mustOpen(t, files...)
		count := map[Kind]int{}
		for _, in := range set.Inputs {
			count[in.Kind]++
		}
		if count[KindLog] != len(set.Logs) || count[KindLog]+count[KindEmpty] != len(s.Logs) || count[KindSchema] != len(s.Schemas) || count[KindKey] != len(s.Keys) {
			t.Errorf("got %+v", set.Inputs)
		}
		if slices.ContainsFunc(set.Logs, func(log *Log) bool { return log.Headless }) {
			t.Error("a sound log was taken for one without its start")
		}
	})
}

func TestArchivesGiveTheSameLogs(t *testing.T) {
	for _, s := range fixture.Find(t, "mysql-8.4/encrypted", "mariadb-10.11/encrypted-cbc", "*/ibb-basic", "mysql-8.4/rotation") {
		for format, pack := range map[string]func([]byte) []byte{"gzip": gzipped, "zstd": zstded} {
			var plain, packed []File
			for _, path := range s.Files() {
				data := fixture.Read(t, path)
				plain, packed = append(plain, inMemory("a", data)), append(packed, inMemory("a", pack(data)))
			}
			want, got := mustOpen(t, plain...), mustOpen(t, packed...)
			if !slices.Equal(got.Inputs, want.Inputs) {
				t.Fatalf("%s as %s: %+v", s, format, got.Inputs)
			}
			for i, log := range got.Logs {
				if log.Archive != format || log.Portable || log.Encrypted != want.Logs[i].Encrypted || !bytes.Equal(contents(t, log), contents(t, want.Logs[i])) {
					t.Errorf("%s as %s: log %d differs", s, format, i)
				}
			}
		}
	}
}

func TestCutArchiveGivesItsStartAndAProblem(t *testing.T) {
	data := plainLog(t)
	packed := gzipped(data)
	log := mustOpen(t, inMemory("a", packed[:len(packed)*3/4])).Logs[0]
	if p := log.Problems[0]; !bytes.HasPrefix(data, contents(t, log)) || !p.Damage || p.Offset != log.Size || !strings.Contains(p.Message, "cut short") {
		t.Errorf("%d bytes, %v", log.Size, log.Problems)
	}
}

func TestDumpsReadTheSameHoweverSaved(t *testing.T) {
	want := append(sample(t, "mysql-8.4/no-ddl/schema.sql"), "-- größe 名前\n"...)
	for form, data := range asSaved(want) {
		r, err := mustOpen(t, inMemory("a", data)).Schemas[0].Open()
		if err != nil {
			t.Fatal(err)
		}
		got, err := io.ReadAll(r)
		if err != nil || r.Close() != nil || !bytes.Equal(bytes.ReplaceAll(got, []byte("\r"), nil), want) {
			t.Errorf("%s differs: %v", form, err)
		}
	}
}

func TestFilesBesideLogsAreIgnored(t *testing.T) {
	files := []File{
		inMemory("a", sample(t, "mysql-8.4/rotation/binlog.index")),
		inMemory("b", []byte("C:\\data\\bin.999999\r\nC:\\data\\bin.1000000\r\n")),
		inMemory("c", []byte("0-1-42\n1-2-7\n")),
		inMemory("d", append([]byte("\xfe\xfe\x0c\x01\x01\x00"), make([]byte, 4090)...)),
		inMemory("binlog.000003.idx", nil),
	}
	for _, in := range mustOpen(t, append(files, inMemory("log", plainLog(t)))...).Inputs[:len(files)] {
		if in.Kind != KindIgnored {
			t.Errorf("beside a log: %+v", in)
		}
	}
	for _, in := range mustOpen(t, files...).Inputs {
		if in.Kind != KindRejected || !strings.Contains(in.Message, "SHOW BINARY LOGS") {
			t.Errorf("alone: %+v", in)
		}
	}
}

// failing gives its error for reads past a point.
type failing struct {
	data []byte
	from int64
}

func (f failing) ReadAt(p []byte, offset int64) (int, error) {
	if offset+int64(len(p)) > f.from {
		return 0, os.ErrClosed
	}
	return bytes.NewReader(f.data).ReadAt(p, offset)
}

func TestReadErrorsPassThrough(t *testing.T) {
	paged, blank := sample(t, "mariadb-12.3/ibb-basic/binlog-000001.ibb"), make([]byte, 4*headSize)
	padded := append(gzipped(plainLog(t)), blank...)
	for i, data := range [][]byte{paged, blank, padded} {
		for _, from := range []int64{0, headSize} {
			if in := mustOpen(t, File{"a", int64(len(data)), failing{data, from}}).Inputs[0]; in.Kind != KindRejected || in.Err != os.ErrClosed {
				t.Errorf("file %d failing from %d: %+v", i, from, in)
			}
		}
	}
}

func TestProgressEndsAtItsTotalAndCanAbort(t *testing.T) {
	paged := sample(t, "mariadb-12.3/ibb-basic/binlog-000000.ibb")
	files := []File{inMemory("a", zstded(plainLog(t))), inMemory("b", gzipped(paged)), inMemory("c", make([]byte, 3<<20))}
	var calls, last, total int64
	_, err := Open(files, Options{Progress: func(done, of int64) error {
		if done < last || done > of {
			t.Errorf("%d of %d after %d", done, of, last)
		}
		calls, last, total = calls+1, done, of
		return nil
	}})
	if err != nil || last != total || total < 3<<20 {
		t.Errorf("ended at %d of %d: %v", last, total, err)
	}
	stop := errors.New("stop")
	for left := range calls {
		_, err := Open(files, Options{Progress: func(_, _ int64) error {
			if left--; left < 0 {
				return stop
			}
			return nil
		}})
		if err != stop || left != -1 {
			t.Errorf("got %v, %d calls after the abort", err, -1-left)
		}
	}
}
