package archive

import (
	"bytes"
	"errors"
	"io"

	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"

	"binlens/core/source/internal/piece"
)

// Neither format can seek, so content is kept in memory, repacked in chunks that unpack on their own.
const (
	// MaxSize is the most that one archive may unpack to.
	MaxSize int64 = 4 << 30
	// MaxMemory is the most that all open archives may take up once repacked.
	MaxMemory int64 = 1536 << 20

	chunkSize    = 256 << 10
	cachedChunks = 16
)

// The errors for an archive past a limit.
var (
	ErrSize   = errors.New("archive unpacks to too much")
	ErrMemory = errors.New("archives take too much memory")
)

// Store holds the content of archives, within one memory limit and with one cache.
type Store struct {
	maxSize int64
	free    int64
	cache   *piece.Cache[*chunk, []byte]
}

// NewStore returns an empty store.
func NewStore() *Store {
	return &Store{maxSize: MaxSize, free: MaxMemory, cache: piece.NewCache[*chunk, []byte](cachedChunks)}
}

type chunk struct{ packed []byte }

// Content is what an archive holds. It is safe for concurrent use.
type Content struct {
	Size   int64
	Damage *DamageError // why unpacking stopped, if it did not end well

	chunks []chunk
	memory int64
	cache  *piece.Cache[*chunk, []byte]
}

// Unpack reads an archive once. A damaged one gives the content before the damage.
// It tells advance how many more bytes of the file were read, and stops at its error.
func (s *Store) Unpack(f File, advance func(n int64) error) (*Content, error) {
	if f.Size > s.free { // the fast codec packs less tightly than the archive's own
		return nil, ErrMemory
	}
	r, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }()
	if r.declaredSize() > uint64(s.maxSize) {
		return nil, ErrSize
	}
	content := &Content{cache: s.cache}
	if err := s.repack(content, r, advance); !errors.Is(err, io.EOF) && !errors.As(err, &content.Damage) {
		return nil, err
	}
	s.free -= content.memory
	return content, nil
}

func (s *Store) repack(c *Content, r *Reader, advance func(n int64) error) error {
	plain, packed := make([]byte, chunkSize), make([]byte, s2.MaxEncodedLen(chunkSize))
	for reported := int64(0); ; reported = r.position() {
		n, readErr := r.Fill(plain)
		packed = s2.Encode(packed[:cap(packed)], plain[:n])
		c.chunks = append(c.chunks, chunk{bytes.Clone(packed)})
		c.Size += int64(n)
		c.memory += int64(len(packed))
		if c.Size > s.maxSize {
			return ErrSize
		}
		if c.memory > s.free {
			return ErrMemory
		}
		if err := advance(r.position() - reported); err != nil {
			return err
		}
		if readErr != nil {
			return readErr
		}
	}
}

// declaredSize is what a zstd file says it holds, or 0. Gzip keeps only the low 32 bits.
func (r *Reader) declaredSize() uint64 {
	var header zstd.Header
	head, _ := r.buffer.Peek(zstd.HeaderMaxSize) // a failure shows again in Read
	if r.format != Zstd || header.Decode(head) != nil {
		return 0
	}
	return header.FrameContentSize
}

// ReadAt implements io.ReaderAt.
func (c *Content) ReadAt(p []byte, offset int64) (int, error) {
	return piece.ReadAt(p, offset, c.Size, func(offset int64) ([]byte, error) {
		key := &c.chunks[offset/chunkSize]
		plain, err := c.cache.Get(key, func() ([]byte, error) { return s2.Decode(nil, key.packed) })
		if err != nil {
			return nil, err
		}
		return plain[offset%chunkSize:], nil
	})
}
