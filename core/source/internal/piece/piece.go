// Package piece serves random reads from data that is produced in large pieces.
package piece

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"sync"
)

// Cache keeps the most recently used values. It is safe for concurrent use,
// and meant for a few dozen values at most.
type Cache[K comparable, V any] struct {
	limit   int
	mu      sync.Mutex
	entries []entry[K, V] // most recent first
}

type entry[K comparable, V any] struct {
	key   K
	value V
}

// NewCache returns a cache of up to limit values.
func NewCache[K comparable, V any](limit int) *Cache[K, V] {
	return &Cache[K, V]{limit: limit}
}

// Get returns the value for key, calling load if it is not cached. Failures are not kept.
func (c *Cache[K, V]) Get(key K, load func() (V, error)) (V, error) {
	if value, ok := c.find(key); ok {
		return value, nil
	}
	value, err := load()
	if err == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.entries = slices.Insert(c.entries[:min(len(c.entries), c.limit-1)], 0, entry[K, V]{key, value})
	}
	return value, err
}

func (c *Cache[K, V]) find(key K) (value V, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, e := range c.entries {
		if e.key == key {
			copy(c.entries[1:], c.entries[:i])
			c.entries[0] = e
			return e.value, true
		}
	}
	return value, false
}

// ReadAt implements io.ReaderAt for size bytes. The function from returns the
// bytes between an offset and the end of the piece that holds it.
func ReadAt(p []byte, offset, size int64, from func(offset int64) ([]byte, error)) (n int, err error) {
	if offset < 0 {
		return 0, errors.New("negative offset")
	}
	for n < len(p) {
		if offset+int64(n) >= size {
			return n, io.EOF
		}
		rest, err := from(offset + int64(n))
		if err != nil {
			return n, err
		}
		n += copy(p[n:], rest)
	}
	return n, nil
}

// Read returns n bytes that r is known to hold at offset. The reader's own errors are returned unchanged.
func Read(r io.ReaderAt, offset, n int64) ([]byte, error) {
	p := make([]byte, n)
	_, err := io.ReadFull(io.NewSectionReader(r, offset, n), p)
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return p, err
}

// Zero reports whether every byte is zero.
func Zero(p []byte) bool {
	// A word at a time, which package bytes does not do in WebAssembly.
	for ; len(p) >= 8; p = p[8:] {
		if binary.LittleEndian.Uint64(p) != 0 {
			return false
		}
	}
	return !slices.ContainsFunc(p, func(b byte) bool { return b != 0 })
}
