package pool

// Buffers passes the memory of used results back to the goroutines that make
// more. Gob leaves out a channel, so in a task's parameters it reaches other
// engines as nil, which allocates every time.
type Buffers chan []byte

// NewBuffers returns room for as many buffers as a job has in flight.
func NewBuffers() Buffers {
	const kept = 32
	return make(Buffers, kept)
}

// Get returns an empty buffer: a used one, or a new one of the given capacity.
func (b Buffers) Get(capacity int) []byte {
	select {
	case used := <-b:
		return used[:0]
	default:
		return make([]byte, 0, capacity)
	}
}

// Put offers a buffer that nothing refers to any more.
func (b Buffers) Put(used []byte) {
	select {
	case b <- used:
	default:
	}
}
