package platform

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"binlens/internal/browser"
)

const mib = 1 << 20

func noise(size int) []byte {
	content := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content)
	return content
}

// pattern is a series of reads, as the probe's /task/read makes them.
type pattern struct{ from, size, step int }

func (r pattern) path(handle string) string {
	return fmt.Sprintf("/task/read?handle=%s&from=%d&size=%d&step=%d", handle, r.from, r.size, r.step)
}

func (r pattern) checksum(content []byte) string {
	sum := crc32.NewIEEE()
	for at := r.from; 0 <= at && at < len(content); at += r.step {
		sum.Write(content[at:min(at+r.size, len(content))])
	}
	return fmt.Sprint(sum.Sum32())
}

func patterns() map[string]pattern {
	return map[string]pattern{
		"long reads":           {0, mib, mib},
		"one read past EOF":    {5, 16 * mib, 16 * mib},
		"odd lengths":          {3, mib + 777, mib + 777},
		"short reads in a row": {0, 4099, 4099},
		"overlapping":          {0, 2 * mib, 2*mib - 1000},
		"far overlapping":      {0, 3 * mib, mib},
		"skipping":             {0, mib, mib + 50_000},
		"scattered":            {1, 19, 65_530},
		"backwards":            {9 * mib, 300_000, -300_000},
		"backwards, long":      {9 * mib, mib, -mib},
	}
}

func TestReadsGiveTheFilesBytes(t *testing.T) {
	p, content := openProbe(t), noise(9*mib+123)
	handle := drop(p, writeFile(t, filepath.Join(t.TempDir(), "log"), content))
	var paths, sums []string
	for name, reads := range patterns() {
		expect(t, name, call(p, reads.path(handle)), reads.checksum(content))
		paths, sums = append(paths, reads.path(handle)), append(sums, reads.checksum(content))
	}
	together := fmt.Sprintf("Promise.all(%q.split(' ').map(path => probe.call(path))).then(String)", strings.Join(paths, " "))
	expect(t, "all at once", browser.Eval[string](p, together), strings.Join(sums, ","))
	expect(t, "in the pool", call(p, "/pool?task="+url.QueryEscape(strings.TrimPrefix(paths[0], "/task/"))), sums[0]+"\n"+sums[0])
}

func TestReadsPastFourGiB(t *testing.T) {
	const hole = 5 << 30
	p, tail := openProbe(t), noise(2*mib)
	file, err := os.Create(filepath.Join(t.TempDir(), "sparse"))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := file.WriteAt(tail, hole); err != nil || file.Close() != nil {
		t.Fatal("writing the sparse file:", err)
	}
	handle := drop(p, file.Name())
	for _, size := range []int{100_000, mib} {
		expect(t, "the tail", call(p, pattern{hole, size, size}.path(handle)), fmt.Sprint(crc32.ChecksumIEEE(tail)))
	}
}

func TestChangedFileAsksForAnotherDrop(t *testing.T) {
	p, content := openProbe(t), noise(3*mib)
	later := time.Now().Add(time.Hour)
	for name, change := range map[string]func(path string) error{
		"vanished": os.Remove,
		"grown": func(path string) error {
			return errors.Join(os.Truncate(path, 4*mib), os.Chtimes(path, later, later))
		},
		"cut": func(path string) error {
			return errors.Join(os.Truncate(path, mib), os.Chtimes(path, later, later))
		},
	} {
		path := writeFile(t, filepath.Join(t.TempDir(), name), content)
		handle := drop(p, path)
		if err := change(path); err != nil {
			t.Fatal(err)
		}
		for _, size := range []int{100_000, mib} {
			expect(t, name, call(p, pattern{0, size, size}.path(handle)), "error: the file has changed, moved or become unreadable "+
				"since it was picked: drop it again, or copy it first if the server is still writing to it")
		}
	}
	expect(t, "the console", strings.Join(p.Console(), "\n"), "")
}

func pickedNames(p *browser.Page, count int) string {
	p.Wait(fmt.Sprintf("window.probe?.files.length >= %d", count))
	return browser.Eval[string](p, "probe.files.splice(0).map(file => file.name).sort().join()")
}

func TestFoldersAndRepeatedPicks(t *testing.T) {
	p, folder := openProbe(t), t.TempDir()
	// A folder's entries come 100 at a time.
	names := []string{"ünï code.sql"}
	for i := range 120 {
		names = append(names, fmt.Sprintf("binlog.%06d", i))
		writeFile(t, filepath.Join(folder, "a", "b", names[i+1]), nil)
	}
	loose := writeFile(t, filepath.Join(t.TempDir(), names[0]), nil)
	slices.Sort(names)
	p.Drop(folder, loose)
	expect(t, "a folder and a file", pickedNames(p, len(names)), strings.Join(names, ","))
	for range 2 {
		p.Pick(loose)
		expect(t, "a pick", pickedNames(p, 1), filepath.Base(loose))
	}
}

func TestFilesGivenBeforeBootAreKept(t *testing.T) {
	p, files, folder := browser.Launch(t), probeSite(t), t.TempDir()
	held, release := context.WithCancel(t.Context())
	defer release()
	p.Navigate(browser.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".wasm") {
			<-held.Done()
		}
		files.ServeHTTP(w, r)
	})))
	p.WaitText("#app", "Drop")
	p.Drop(writeFile(t, filepath.Join(folder, "dropped"), nil))
	p.Pick(writeFile(t, filepath.Join(folder, "picked"), nil))
	p.WaitState("starting")
	release()
	expect(t, "files", pickedNames(p, 2), "dropped,picked")
}

func TestMissingProgramIsExplained(t *testing.T) {
	p, files := browser.Launch(t), probeSite(t)
	delete(files, "binlens.wasm")
	p.Navigate(browser.Serve(t, files))
	p.WaitState("error")
	expect(t, "the message", p.Text("#failure"), "Binlens could not start: binlens.wasm did not load (HTTP 404).")
}

// BenchmarkRead measures how fast a worker gets at a file, alone and with a
// millisecond of work after each read.
func BenchmarkRead(b *testing.B) {
	const size = 256 * mib
	p := openProbe(b)
	handle := drop(p, writeFile(b, filepath.Join(b.TempDir(), "log"), noise(size)))
	for _, c := range []struct {
		name   string
		reads  pattern
		micros int
	}{
		{"64KiB", pattern{0, 64 << 10, 64 << 10}, 0},
		{"1MiB", pattern{0, mib, mib}, 0},
		{"4MiB", pattern{0, 4 * mib, 4 * mib}, 0},
		{"1MiB+work", pattern{0, mib, mib}, 1000},
		{"1MiB-backwards", pattern{size - mib, mib, -mib}, 0},
		{"256KiB-scattered", pattern{0, 256 << 10, mib}, 0},
		{"4KiB-scattered", pattern{0, 4 << 10, mib}, 0},
	} {
		b.Run(c.name, func(b *testing.B) {
			reads := size / max(c.reads.step, -c.reads.step)
			b.SetBytes(int64(reads * c.reads.size))
			for b.Loop() {
				if answer := call(p, fmt.Sprintf("%s&work=%d", c.reads.path(handle), c.micros)); answer != "0" {
					b.Fatal(answer)
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*reads), "ms/read")
		})
	}
}
