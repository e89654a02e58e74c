package stream

import (
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/s2"

	"binlens/core/source"
)

const (
	// MaxShelfBytes is the most memory that a Shelf takes.
	MaxShelfBytes = 32 << 20

	shelfChunkBytes = 256 << 10
	// Nearer than this to the start of a transaction, unpacking it again is as quick.
	shelfFromBytes = 4 << 20
	// A shelf is filled from this far before the point that was asked for, to this far after it.
	shelfBehindBytes = 256 << 20
	shelfAheadBytes  = 8 << 20
)

// Shelf keeps a stretch of one large compressed transaction under a fast codec
// that can start at any chunk. Zstd can start only at the beginning, so undo,
// which reads backwards, would otherwise unpack it all again for each block.
// Readers on any goroutines can share one. The zero value is empty.
type Shelf struct {
	mu     sync.Mutex
	log    *source.Log
	offset int64 // of the Transaction_payload event
	stretch
}

// stretch is the unpacked bytes from start to end. Only its last chunk can be short.
type stretch struct {
	start, end int64
	chunks     [][]byte
}

// Clear drops the log content that the shelf holds.
func (s *Shelf) Clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.log, s.stretch = nil, stretch{}
}

// skip takes a payload that has just been opened close to an unpacked offset, and not past it.
func (s *Shelf) skip(log *source.Log, p *payload, to int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var read int64
	if s.log != log || s.offset != p.offset || to < s.start || to >= s.end {
		s.log, s.offset, s.stretch = log, p.offset, stretch{}
		s.fill(p.more, to)
		read = s.end
	}
	first := min((to-s.start)/shelfChunkBytes, int64(len(s.chunks)))
	p.inner = min(s.start+first*shelfChunkBytes, s.end)
	p.more = &shelfReader{chunks: slices.Clone(s.chunks[first:]), rest: p.more, skip: s.end - read}
}

// fill shelves the bytes around an offset. A failure only ends the stretch: a reader that goes on meets it again.
func (s *stretch) fill(unpacked io.Reader, around int64) {
	start, err := io.CopyN(io.Discard, unpacked, max(around-shelfBehindBytes, 0))
	s.start, s.end = start, start
	plain, packed := make([]byte, shelfChunkBytes), make([]byte, s2.MaxEncodedLen(shelfChunkBytes))
	for held := 0; err == nil && s.end < around+shelfAheadBytes; {
		var n int
		if n, err = io.ReadFull(unpacked, plain); n == 0 {
			break
		}
		chunk := slices.Clone(s2.Encode(packed, plain[:n]))
		s.chunks, s.end = append(s.chunks, chunk), s.end+int64(n)
		for held += len(chunk); held > MaxShelfBytes; s.start += shelfChunkBytes {
			held -= len(s.chunks[0])
			s.chunks = slices.Delete(s.chunks, 0, 1)
		}
	}
}

// shelfReader reads chunks, and then the rest of the transaction.
type shelfReader struct {
	chunks     [][]byte
	buf, plain []byte
	rest       io.Reader
	skip       int64 // how far rest is behind the end of the chunks
}

func (r *shelfReader) Read(b []byte) (n int, err error) {
	if len(r.plain) == 0 && len(r.chunks) > 0 {
		if r.buf, err = s2.Decode(r.buf[:cap(r.buf)], r.chunks[0]); err != nil {
			return 0, err
		}
		r.plain, r.chunks = r.buf, slices.Delete(r.chunks, 0, 1)
	}
	if len(r.plain) > 0 {
		n = copy(b, r.plain)
		r.plain = r.plain[n:]
		return n, nil
	}
	skipped, err := io.CopyN(io.Discard, r.rest, r.skip)
	if r.skip -= skipped; err != nil {
		return 0, err
	}
	return r.rest.Read(b)
}
