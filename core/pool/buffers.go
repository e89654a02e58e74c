package pool

import "context"

// buffers passes the memory of used results back to the goroutines that make more.
type buffers chan []byte

type buffersKey struct{}

func newBuffers() buffers {
	const kept = 8
	return make(buffers, kept)
}

func (b buffers) offer(ctx context.Context) context.Context {
	return context.WithValue(ctx, buffersKey{}, b)
}

func (b buffers) put(used []byte) {
	if cap(used) == 0 {
		return
	}
	select {
	case b <- used:
	default:
	}
}

// Buffer returns empty memory for the Bulk of a task's result, from an earlier
// result if there is one.
func Buffer(ctx context.Context) []byte {
	b, _ := ctx.Value(buffersKey{}).(buffers)
	select {
	case used := <-b:
		return used[:0]
	default:
		return nil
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
