//go:build js && wasm

package blob

import (
	"io"
	"slices"
	"syscall/js"

	"binlens/wasm/jsutil"
)

const (
	// bufferSize is what one read of a stream delivers.
	bufferSize = 2 << 20
	// maxSkip is the gap that is cheaper to read through than to start anew.
	maxSkip = 1 << 20
	// maxIdleStreams bounds the streams kept in case their reader goes on.
	maxIdleStreams = 3
)

// stream reads a file forwards into one reused buffer.
type stream struct {
	file   *File
	reader js.Value
	// chunk is a view of the buffer that holds the file from start up to end.
	chunk      js.Value
	start, end int64
	limit      int64 // where the stream ends
}

func (s *stream) fill(dst []byte, offset int64) error {
	for len(dst) > 0 {
		if offset >= s.end {
			if err := s.advance(); err != nil {
				return err
			}
			continue
		}
		n := js.CopyBytesToGo(dst, s.chunk.Call("subarray", int(offset-s.start)))
		dst, offset = dst[n:], offset+int64(n)
	}
	return nil
}

func (s *stream) advance() (err error) {
	// The read takes the buffer away, and gives it back only if it succeeds.
	buffer := s.chunk.Get("buffer")
	s.chunk = js.Undefined()
	if s.chunk, err = readInto(s.reader, buffer, min(bufferSize, s.limit-s.end)); err == nil {
		s.start, s.end = s.end, s.end+int64(s.chunk.Length())
	}
	return err
}

func byobReader(blob js.Value) js.Value {
	return blob.Call("stream").Call("getReader", jsutil.Object(jsutil.Fields{"mode": js.ValueOf("byob")}))
}

// readInto waits for so many bytes, and returns a view of them. Older browsers may give fewer.
func readInto(reader, buffer js.Value, size int64) (js.Value, error) {
	view, whole := js.Global().Get("Uint8Array").New(buffer), jsutil.Object(jsutil.Fields{"min": js.ValueOf(size)})
	result, err := jsutil.Await(reader.Call("read", view, whole))
	if err != nil {
		return js.Undefined(), err
	}
	if result.Get("done").Bool() {
		return js.Undefined(), io.ErrUnexpectedEOF
	}
	return result.Get("value"), nil
}

// streams holds the streams that no read is using, oldest first.
type streams struct {
	idle []*stream
	// spare is the buffer of the stream that was closed last.
	spare js.Value
}

// take returns a stream that stands at or shortly before offset and reaches end, or nil.
func (ss *streams) take(file *File, offset, end int64) *stream {
	for i, s := range ss.idle {
		if s.file.blob.Equal(file.blob) && s.start <= offset && offset <= s.end+maxSkip && end <= s.limit {
			ss.idle = slices.Delete(ss.idle, i, i+1)
			return s
		}
	}
	return nil
}

func (ss *streams) open(file *File, offset, limit int64) *stream {
	chunk := ss.spare
	ss.spare = js.Undefined()
	if chunk.IsUndefined() {
		chunk = js.Global().Get("Uint8Array").New(bufferSize)
	}
	return &stream{file: file, reader: byobReader(file.slice(offset, limit)), chunk: chunk, start: offset, end: offset, limit: limit}
}

// release ends a read; keep says whether the stream has more to give.
func (ss *streams) release(s *stream, keep bool) {
	if keep {
		ss.idle = append(ss.idle, s)
		if len(ss.idle) <= maxIdleStreams {
			return
		}
		s = ss.idle[0]
		ss.idle = slices.Delete(ss.idle, 0, 1)
	}
	ss.spare = s.chunk
	// Cancelling a stream that has failed rejects, and nobody needs to know.
	js.Global().Get("Promise").Call("allSettled", jsutil.Array(s.reader.Call("cancel")))
}
