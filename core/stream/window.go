package stream

import (
	"errors"
	"fmt"
	"io"

	"binlens/core/source"
)

const (
	windowBytes = 1 << 20
	// A read costs the browser a millisecond whatever its size.
	minReadBytes = 64 << 10
)

// ErrChanged says that a file no longer holds what was indexed.
var ErrChanged = errors.New("the file has changed since it was opened; open it again, or copy it first")

// window is the part of a log that is in memory.
type window struct {
	log   *source.Log
	buf   []byte
	base  int64 // offset of buf[0]
	until int64
	limit int64 // how far a stream of the file should reach
	err   error
}

func (w *window) aim(log *source.Log, offset int64, plan Plan) {
	if w.log != log || plan.Bytes != nil {
		w.buf, w.base = append(w.buf[:0], plan.Bytes...), offset
	}
	w.log, w.until, w.limit, w.err = log, plan.Until, plan.Until+plan.Overrun+minReadBytes, nil
}

// view returns the bytes in memory from offset on, which are at least n. It
// returns nil if the log is shorter or cannot be read. Earlier views go stale.
func (w *window) view(offset int64, n int) []byte {
	at := offset - w.base
	if at >= 0 && at+int64(n) <= int64(len(w.buf)) {
		return w.buf[at:]
	}
	if w.err != nil || offset+int64(n) > w.log.Size {
		return nil
	}
	var kept []byte
	if at >= 0 && at < int64(len(w.buf)) {
		kept = w.buf[at:]
	}
	ahead := min(max(w.until-offset, 0)+minReadBytes, windowBytes)
	size := int(min(max(int64(n), ahead), w.log.Size-offset))
	if size > cap(w.buf) {
		w.buf = make([]byte, max(size+size/8, int(min(windowBytes, w.log.Size))))
	}
	w.buf, w.base = w.buf[:size], offset
	have := copy(w.buf, kept)
	got, err := w.read(w.buf[have:], offset+int64(have))
	if have+got < size {
		if errors.Is(err, io.EOF) {
			err = errors.New("the file is shorter than when it was opened; open it again, or copy it first")
		}
		w.buf, w.err = w.buf[:0], fmt.Errorf("%s: %w", w.log.Name, err)
		return nil
	}
	return w.buf
}

func (w *window) read(dst []byte, offset int64) (int, error) {
	if file, ok := w.log.Data.(source.AheadReader); ok && offset+minReadBytes < w.limit {
		return file.ReadAhead(dst, offset, w.limit)
	}
	return w.log.Data.ReadAt(dst, offset)
}
