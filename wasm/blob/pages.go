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
	maxPages  = 1024
	// Opening reads these ends of every file in turn, so those of several are fetched in one read.
	headSize, tailSize = pageSize + 4<<10, 4 << 10
	filesAtOnce        = 64
)

// page is a Uint8Array that holds a file from start up to end.
type page struct {
	file       *File
	data       js.Value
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
	holds := func(p page) bool { return p.start <= offset && end <= p.end && p.file.blob.Equal(file.blob) }
	i := slices.IndexFunc(ps.recent, holds)
	// If that fails, it may be for another file.
	if i < 0 && end <= headSize && ps.read(endsFrom(file)...) == nil {
		i = slices.IndexFunc(ps.recent, holds)
	}
	if i < 0 {
		if err := ps.read(page{file: file, start: offset / pageSize * pageSize, end: min((end+pageSize-1)/pageSize*pageSize, file.Size)}); err != nil {
			return err
		}
		i = 0
	}
	p := ps.recent[i]
	js.CopyBytesToGo(dst, p.data.Call("subarray", int(offset-p.start)))
	return nil
}

// endsFrom lists the ends of a file and of the next few.
func endsFrom(file *File) (ends []page) {
	for n := 0; n < filesAtOnce && file != nil; n, file = n+1, file.next {
		if file.Size <= wholeFileSize {
			ends = append(ends, page{file: file, end: file.Size})
		} else {
			ends = append(ends, page{file: file, end: headSize}, page{file: file, start: file.Size - tailSize, end: file.Size})
		}
	}
	return ends
}

// keep puts a page first, and drops the oldest ones beyond the cache's size.
func (ps *pages) keep(p page) {
	ps.recent, ps.size = slices.Insert(ps.recent, 0, p), ps.size+p.end-p.start
	for last := len(ps.recent) - 1; last > 0 && (ps.size > cacheSize || last >= maxPages); last-- {
		ps.size -= ps.recent[last].end - ps.recent[last].start
		ps.recent = slices.Delete(ps.recent, last, last+1)
	}
}

// read fetches pages in one call, and keeps them.
func (ps *pages) read(wanted ...page) error {
	var data js.Value
	var size int64
	err := jsutil.Try(func() {
		parts := make([]js.Value, len(wanted))
		for i, p := range wanted {
			parts[i], size = p.file.slice(p.start, p.end), size+p.end-p.start
		}
		whole := parts[0]
		if len(parts) > 1 {
			whole = js.Global().Get("Blob").New(jsutil.Array(parts...))
		}
		data = js.Global().Get("Uint8Array").New(ps.reader.Call("readAsArrayBuffer", whole))
	})
	if err != nil {
		return err
	}
	if int64(data.Length()) != size {
		return io.ErrUnexpectedEOF
	}
	for _, p := range wanted {
		p.data, data = data.Call("subarray", 0, int(p.end-p.start)), data.Call("subarray", int(p.end-p.start))
		ps.keep(p)
	}
	return nil
}
