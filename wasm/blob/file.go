//go:build js && wasm

// Package blob reads the browser's File objects as io.ReaderAt, in a worker.
//
// A browser has two ways to read a file. A stream is several times faster, and
// the browser keeps filling it while we decode, but it only runs forwards. A
// synchronous read goes anywhere, at about a millisecond a call. So long or
// consecutive reads get a stream, and short ones a cached synchronous read.
package blob

import (
	"errors"
	"io"
	"syscall/js"
)

// streamThreshold is the shortest read that is worth a stream of its own.
const streamThreshold = 1 << 20

// Reader holds the streams and the cache that the files of one worker share,
// so memory does not grow with the number of files.
type Reader struct {
	streams streams
	pages   pages
	last    *File
	spare   js.Value // the buffer of the last Preload
}

// NewReader returns a Reader with nothing open.
func NewReader() *Reader {
	return &Reader{pages: pages{reader: js.Global().Get("FileReaderSync").New()}}
}

// File is a picked file. It is safe for concurrent use.
type File struct {
	Name string
	Size int64

	reader *Reader
	blob   js.Value
	next   *File // opened after it
	alone  bool  // a read of it with others has failed
	// The reads from runStart up to runEnd have followed one another.
	runStart, runEnd int64
}

// Open wraps a JavaScript File.
func (r *Reader) Open(file js.Value) *File {
	f := r.wrap(file)
	if r.last != nil {
		r.last.next = f
	}
	r.last = f
	return f
}

func (r *Reader) wrap(file js.Value) *File {
	return &File{Name: file.Get("name").String(), Size: int64(file.Get("size").Float()), reader: r, blob: file}
}

// ReadAt implements io.ReaderAt.
func (f *File) ReadAt(dst []byte, offset int64) (int, error) {
	return f.ReadAhead(dst, offset, f.Size)
}

// ReadAhead implements source.AheadReader. The browser fills a stream some MB
// ahead, which is wasted unless the stream ends where the reading does.
func (f *File) ReadAhead(dst []byte, offset, until int64) (int, error) {
	if offset < 0 {
		return 0, errors.New("negative file offset")
	}
	n := int(min(int64(len(dst)), max(f.Size-offset, 0)))
	if n > 0 && f.fill(dst[:n], offset, until) != nil {
		// Browsers do not say which it was, and their own text only puzzles.
		return 0, errors.New("the file has changed, moved or become unreadable since it was picked: " +
			"drop it again, or copy it first if the server is still writing to it")
	}
	if n < len(dst) {
		return n, io.EOF
	}
	return n, nil
}

func (f *File) fill(dst []byte, offset, until int64) error {
	end := offset + int64(len(dst))
	if follows := f.runStart <= offset && offset <= f.runEnd && f.runEnd < end; !follows {
		f.runStart = offset
	}
	f.runEnd = end

	if p, found := f.reader.pages.find(f, offset, end); found {
		p.copyTo(dst, offset)
		return nil
	}
	s := f.reader.streams.take(f, offset, end)
	if s == nil && end-f.runStart >= streamThreshold {
		s = f.reader.streams.open(f, offset, min(max(until, end), f.Size))
	}
	if s == nil {
		p, err := f.reader.pages.fetch(f, offset, end)
		if err == nil {
			p.copyTo(dst, offset)
		}
		return err
	}
	err := s.fill(dst, offset)
	f.reader.streams.release(s, err == nil && end < s.limit)
	return err
}

// slice returns the Blob of the bytes from start up to end.
func (f *File) slice(start, end int64) js.Value {
	if end-start == f.Size {
		return f.blob
	}
	return f.blob.Call("slice", float64(start), float64(end))
}
