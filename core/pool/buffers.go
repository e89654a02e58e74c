package pool

import (
	"cmp"
	"context"
	"sync"
)

// buffers passes the memory of used results back to the goroutines that make
// more. It holds no more of them than were in use at once.
type buffers struct {
	mu   sync.Mutex
	idle [][]byte
	size int // of the last result
}

type buffersKey struct{}

func (b *buffers) offer(ctx context.Context) context.Context {
	return context.WithValue(ctx, buffersKey{}, b)
}

func (b *buffers) put(used []byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if cap(used) > 0 {
		b.idle, b.size = append(b.idle, used), cmp.Or(len(used), b.size)
	}
}

// Buffer returns empty memory for the Bulk of a task's result: that of an earlier
// result, or else as much as the last one took, since growing would leave garbage.
func Buffer(ctx context.Context) []byte {
	b, ok := ctx.Value(buffersKey{}).(*buffers)
	if !ok {
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if last := len(b.idle) - 1; last >= 0 {
		used := b.idle[last]
		b.idle[last], b.idle = nil, b.idle[:last]
		return used[:0]
	}
	return make([]byte, 0, b.size+b.size/4)
}

// Release gives back a Buffer that did not become a result.
func Release(ctx context.Context, buffer []byte) {
	if b, ok := ctx.Value(buffersKey{}).(*buffers); ok {
		b.put(buffer)
	}
}

// takeBulk removes the bulk from a result.
func (t Task[E, P, R]) takeBulk(result *R) (bulk []byte) {
	if t.Bulk != nil {
		field := t.Bulk(result)
		bulk, *field = *field, nil
	}
	return bulk
}
