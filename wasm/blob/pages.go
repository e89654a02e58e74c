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
	// cacheSize holds the heads of some hundred files from recognising them to scanning them.
	cacheSize = 32 << 20
	maxPages  = 1024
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
	if end <= headSize && !file.alone {
		ps.fetchEnds(file)
		if p, found := ps.find(file, start, end); found {
			return p, nil
		}
	}
	wanted := []page{{file: file, start: start / pageSize * pageSize, end: min((end+pageSize-1)/pageSize*pageSize, file.Size)}}
	var buffer js.Value
	err := jsutil.Try(func() { buffer = ps.reader.Call("readAsArrayBuffer", join(wanted)) })
	if err == nil {
		err = ps.keepAll(wanted, buffer)
	}
	return &wanted[0], err
}

// keep puts a page first, and drops the oldest ones beyond the cache's size.
func (ps *pages) keep(p page) {
	ps.recent, ps.size = slices.Insert(ps.recent, 0, p), ps.size+p.end-p.start
	for last := len(ps.recent) - 1; last > 0 && (ps.size > cacheSize || last >= maxPages); last-- {
		ps.size -= ps.recent[last].end - ps.recent[last].start
		ps.recent = slices.Delete(ps.recent, last, last+1)
	}
}

// keepAll keeps pages, given the ArrayBuffer of their joined Blob.
func (ps *pages) keepAll(wanted []page, buffer js.Value) error {
	data := js.Global().Get("Uint8Array").New(buffer)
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

// join returns one Blob of the bytes of several pages. Each slice is a round trip
// to the browser, so the tail of a file and the head of the next are cut as one.
func join(wanted []page) js.Value {
	if p := wanted[0]; len(wanted) == 1 {
		return p.file.slice(p.start, p.end)
	}
	var files, parts []js.Value
	var cuts []int64 // starts and ends, in turn
	var base, size int64
	for i, p := range wanted {
		if i == 0 || p.file != wanted[i-1].file {
			files, base, size = append(files, p.file.blob), size, size+p.file.Size
		}
		if last := len(cuts) - 1; last > 0 && cuts[last] == base+p.start {
			cuts[last] = base + p.end
		} else {
			cuts = append(cuts, base+p.start, base+p.end)
		}
	}
	all := File{blob: newBlob(files), Size: size}
	for cut := range slices.Chunk(cuts, 2) {
		parts = append(parts, all.slice(cut[0], cut[1]))
	}
	return newBlob(parts)
}

func newBlob(parts []js.Value) js.Value { return js.Global().Get("Blob").New(jsutil.Array(parts...)) }

// divide gives each page its part of what was read from their joined Blob.
func divide(data js.Value, wanted []page) {
	at := 0
	for i := range wanted {
		p := &wanted[i]
		p.data = data.Call("subarray", at, at+int(p.end-p.start))
		at += int(p.end - p.start)
	}
}
