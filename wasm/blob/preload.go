//go:build js && wasm

package blob

import (
	"errors"
	"io"
	"slices"
	"syscall/js"
)

// Preload fetches whole files in one read, and serves reads of them until release is called.
// If it fails, each file is read for itself, which tells which one is at fault.
func (r *Reader) Preload(files []js.Value) (release func()) {
	var wanted []page
	for _, file := range files {
		f := r.wrap(file)
		if _, cached := r.pages.find(f, 0, f.Size); !cached {
			wanted = append(wanted, page{file: f, end: f.Size})
		}
	}
	if len(wanted) < 2 {
		return func() {}
	}
	// Filling fresh memory takes several times as long.
	buffer, size := r.spare, sizeOf(wanted)
	if r.spare = js.Undefined(); buffer.IsUndefined() || int64(buffer.Get("byteLength").Int()) < size {
		buffer = js.Global().Get("ArrayBuffer").New(size + size/4)
	}
	reader := byobReader(join(wanted))
	data, err := readInto(reader, buffer, size)
	if err != nil || int64(data.Length()) != size {
		return func() {}
	}
	// A file that has grown would shift the bytes of those after it.
	if _, err := readInto(reader, js.Global().Get("ArrayBuffer").New(1), 1); !errors.Is(err, io.ErrUnexpectedEOF) {
		return func() {}
	}
	divide(data, wanted)
	held := &wanted
	r.pages.held = append(r.pages.held, held)
	return func() {
		r.pages.held = slices.DeleteFunc(r.pages.held, func(h *[]page) bool { return h == held })
		r.spare = data.Get("buffer")
	}
}
