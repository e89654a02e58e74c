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
	held   []*[]page // by Preload
}

func (p *page) copyTo(dst []byte, offset int64) {
	js.CopyBytesToGo(dst, p.data.Call("subarray", int(offset-p.start)))
}

// find returns a page that holds a file from start up to end.
func (ps *pages) find(file *File, start, end int64) (*page, bool) {
	for _, list := range append(slices.Clip(ps.held), &ps.recent) {
		for i := range *list {
			if p := &(*list)[i]; p.start <= start && end <= p.end && p.file.blob.Equal(file.blob) {
				return p, true
			}
		}
	}
	return nil, false
}

// fetch reads a page that holds a file from start up to end.
func (ps *pages) fetch(file *File, start, end int64) (*page, error) {
	// If that fails, it may be for another file.
	if end <= headSize && ps.read(endsFrom(file)...) == nil {
		if p, found := ps.find(file, start, end); found {
			return p, nil
		}
	}
	if err := ps.read(page{file: file, start: start / pageSize * pageSize, end: min((end+pageSize-1)/pageSize*pageSize, file.Size)}); err != nil {
		return nil, err
	}
	return &ps.recent[0], nil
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
	err := jsutil.Try(func() {
		data = js.Global().Get("Uint8Array").New(ps.reader.Call("readAsArrayBuffer", join(wanted)))
	})
	if err != nil {
		return err
	}
	if int64(data.Length()) != sizeOf(wanted) {
		return io.ErrUnexpectedEOF
	}
	divide(data, wanted)
	for _, p := range wanted {
		ps.keep(p)
	}
	return nil
}

func sizeOf(wanted []page) (size int64) {
	for _, p := range wanted {
		size += p.end - p.start
	}
	return size
}

// join returns one Blob of the bytes of several pages.
func join(wanted []page) js.Value {
	parts := make([]js.Value, len(wanted))
	for i, p := range wanted {
		parts[i] = p.file.slice(p.start, p.end)
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return js.Global().Get("Blob").New(jsutil.Array(parts...))
}

// divide gives each page its part of what was read from their joined Blob.
func divide(data js.Value, wanted []page) {
	at := 0
	for i := range wanted {
		p := &wanted[i]
		p.data = data.Call("subarray", at, at+int(p.end-p.start))
		at += int(p.end - p.start)
	}
}
