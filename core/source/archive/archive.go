// Package archive reads gzip and zstd files, as a stream or with random access.
package archive

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// The formats that Detect knows.
const (
	Gzip = "gzip"
	Zstd = "zstd"
)

// MaxWindow is the largest zstd window, and the most that the zstd tool reads without --long.
const MaxWindow = 128 << 20

// readSize is large because a read in the browser costs the same whatever its size.
const readSize = 1 << 20

// ErrWindow says that a zstd file needs a window above MaxWindow.
var ErrWindow = errors.New("zstd window too large")

// Detect names the format of a file that starts with head, or returns "".
func Detect(head []byte) string {
	switch {
	case bytes.HasPrefix(head, []byte("\x1f\x8b\x08")):
		return Gzip
	case bytes.HasPrefix(head, []byte("\x28\xb5\x2f\xfd")),
		len(head) >= 4 && head[0]&0xf0 == 0x50 && string(head[1:4]) == "\x2a\x4d\x18": // pzstd starts with a skippable frame
		return Zstd
	}
	return ""
}

// File is a compressed file.
type File struct {
	Format string
	Data   io.ReaderAt
	Size   int64
}

// DamageError says that the compressed data is cut or wrong.
type DamageError struct {
	Format   string
	Position int64 // how far the file had been read
	Cause    error
}

func (e *DamageError) Error() string {
	switch {
	case errors.Is(e.Cause, io.ErrUnexpectedEOF):
		return "the " + e.Format + " archive is cut short"
	case e.Checksum():
		return "the " + e.Format + " archive fails its checksum"
	}
	return "the " + e.Format + " archive is damaged (" + e.Cause.Error() + ")"
}

// Checksum reports whether the damage only showed at the end, so that it may be anywhere.
func (e *DamageError) Checksum() bool {
	return errors.Is(e.Cause, gzip.ErrChecksum) || errors.Is(e.Cause, zstd.ErrCRCMismatch)
}

// Reader streams the content of an archive. Its errors are io.EOF, ErrWindow,
// a *DamageError, or the file's own, unchanged.
type Reader struct {
	format  string
	file    watchedReader
	buffer  *bufio.Reader
	decoder io.ReadCloser
}

// Open starts unpacking.
func (f File) Open() (*Reader, error) {
	r := &Reader{format: f.Format, file: watchedReader{source: io.NewSectionReader(f.Data, 0, f.Size)}}
	r.buffer = bufio.NewReaderSize(&r.file, int(min(f.Size, readSize)))
	var err error
	if r.decoder, err = newDecoder(f.Format, r.buffer); errors.Is(err, io.EOF) {
		return nil, r.explain(io.ErrUnexpectedEOF) // cut inside the name in a gzip header
	} else if err != nil {
		return nil, r.explain(err)
	}
	return r, nil
}

func newDecoder(format string, r io.Reader) (io.ReadCloser, error) {
	if format == Gzip {
		return gzip.NewReader(r)
	}
	decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(MaxWindow))
	if err != nil {
		return nil, err
	}
	return decoder.IOReadCloser(), nil
}

func (r *Reader) Read(p []byte) (int, error) {
	n, err := r.decoder.Read(p)
	if err != nil {
		err = r.explain(err)
	}
	return n, err
}

// Close frees the decoder. Read has already reported any failure.
func (r *Reader) Close() error {
	_ = r.decoder.Close()
	return nil
}

// Fill reads until p is full or there is an error. Unlike io.ReadFull, it keeps
// an error that comes with the last bytes, and ends with a plain io.EOF.
func (r *Reader) Fill(p []byte) (n int, err error) {
	for n < len(p) && err == nil {
		var more int
		more, err = r.Read(p[n:])
		n += more
	}
	return n, err
}

func (r *Reader) position() int64 { return r.file.count - int64(r.buffer.Buffered()) }

func (r *Reader) explain(err error) error {
	switch {
	case r.file.err != nil:
		return r.file.err
	case errors.Is(err, io.EOF):
		return io.EOF
	case errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return ErrWindow
	case errors.Is(err, zstd.ErrWindowSizeExceeded) && r.position() <= zstd.HeaderMaxSize:
		return ErrWindow // later on, the same error means a damaged block
	}
	return &DamageError{Format: r.format, Position: r.position(), Cause: err}
}

// watchedReader tells a failing file from a failing decoder.
type watchedReader struct {
	source io.Reader
	count  int64
	err    error
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.source.Read(p)
	w.count += int64(n)
	if err != nil && !errors.Is(err, io.EOF) {
		w.err = err
	}
	return n, err
}
