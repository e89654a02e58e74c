//go:build js && wasm

package blob

import (
	"slices"
	"syscall/js"

	"binlens/wasm/jsutil"
)

const (
	// Opening reads these ends of every file in turn, so those of many are fetched ahead.
	headSize, tailSize = pageSize + 4<<10, 4 << 10
	// A file this small is fetched whole, since opening it reads both ends and then all of it.
	wholeFileSize = 256 << 10
	// The browser works on one read while the next is put together.
	pagesInRead = 50
)

// fetchEnds caches the ends of a file and of those after it. The files of a
// read that fails are read alone from then on, which tells whose fault it was.
func (ps *pages) fetchEnds(file *File) {
	reads := slices.Collect(slices.Chunk(ps.missingEnds(file), pagesInRead))
	var pending []js.Value
	for _, wanted := range reads {
		pending = append(pending, join(wanted).Call("arrayBuffer"))
	}
	results, err := jsutil.Await(js.Global().Get("Promise").Call("allSettled", jsutil.Array(pending...)))
	if err != nil {
		return
	}
	for i, wanted := range reads {
		if buffer := results.Index(i).Get("value"); buffer.IsUndefined() || ps.keepAll(wanted, buffer) != nil {
			for _, p := range wanted {
				p.file.alone = true
			}
		}
	}
}

// missingEnds lists as many as half of the cache holds.
func (ps *pages) missingEnds(file *File) (ends []page) {
	for size := int64(0); file != nil && size < cacheSize/2 && len(ends) < maxPages/2; file = file.next {
		own := []page{{file: file, end: file.Size}}
		if file.Size > wholeFileSize {
			own = []page{{file: file, end: headSize}, {file: file, start: file.Size - tailSize, end: file.Size}}
		}
		if _, cached := ps.find(file, 0, own[0].end); !cached && !file.alone {
			ends = append(ends, own...)
		}
		size += sizeOf(own)
	}
	return ends
}
