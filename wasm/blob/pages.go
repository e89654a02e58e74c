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
	// maxPages bounds the cache. No page is much longer than streamThreshold.
	maxPages = 16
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
}

func (ps *pages) fill(file *File, dst []byte, offset int64) error {
	end := offset + int64(len(dst))
	i := slices.IndexFunc(ps.recent, func(p page) bool {
		return p.start <= offset && end <= p.end && p.blob.Equal(file.blob)
	})
	if i < 0 {
		p, err := ps.read(file, offset/pageSize*pageSize, min((end+pageSize-1)/pageSize*pageSize, file.Size))
		if err != nil {
			return err
		}
		ps.recent = slices.Insert(ps.recent[:min(len(ps.recent), maxPages-1)], 0, p)
		i = 0
	}
	p := ps.recent[i]
	js.CopyBytesToGo(dst, p.data.Call("subarray", int(offset-p.start)))
	return nil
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
