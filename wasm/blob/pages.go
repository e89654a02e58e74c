//go:build js && wasm

package blob

import (
	"io"
	"slices"
	"syscall/js"

	"binlens/wasm/jsutil"
)

const (
	// pageSize is the least that a synchronous read fetches: less costs the same.
	pageSize = 64 << 10
	// A file this small is fetched whole, since opening it reads both ends and then all of it.
	wholeFileSize = 256 << 10
	// cacheSize holds the heads of some hundred files from recognising them to scanning them.
	cacheSize = 32 << 20
	maxPages  = 512
)

// page is a Uint8Array that holds a file from start up to end.
type page struct {
	blob, data js.Value
	start, end int64
}

// pages reads synchronously, and caches the latest reads outside wasm memory.
type pages struct {
	reader js.Value
	recent []page
	size   int64
}

func (ps *pages) fill(file *File, dst []byte, offset int64) error {
	end := offset + int64(len(dst))
	i := slices.IndexFunc(ps.recent, func(p page) bool {
		return p.start <= offset && end <= p.end && p.blob.Equal(file.blob)
	})
	if i < 0 {
		from, to := offset/pageSize*pageSize, min((end+pageSize-1)/pageSize*pageSize, file.Size)
		if file.Size <= wholeFileSize {
			from, to = 0, file.Size
		}
		p, err := ps.read(file, from, to)
		if err != nil {
			return err
		}
		ps.keep(p)
		i = 0
	}
	p := ps.recent[i]
	js.CopyBytesToGo(dst, p.data.Call("subarray", int(offset-p.start)))
	return nil
}

// keep puts a page first, and drops the oldest ones beyond the cache's size.
func (ps *pages) keep(p page) {
	ps.recent, ps.size = slices.Insert(ps.recent, 0, p), ps.size+p.end-p.start
	for last := len(ps.recent) - 1; last > 0 && (ps.size > cacheSize || last >= maxPages); last-- {
		ps.size -= ps.recent[last].end - ps.recent[last].start
		ps.recent = slices.Delete(ps.recent, last, last+1)
	}
}

func (ps *pages) read(file *File, start, end int64) (page, error) {
	p := page{blob: file.blob, start: start, end: end}
	err := jsutil.Try(func() {
		p.data = js.Global().Get("Uint8Array").New(ps.reader.Call("readAsArrayBuffer", file.slice(start, end)))
	})
	if err == nil && int64(p.data.Length()) != end-start {
		err = io.ErrUnexpectedEOF
	}
	return p, err
}
