//go:build js && wasm

package link

import "syscall/js"

const (
	// ChunkSize is how much of an answer goes in each message but its last.
	ChunkSize = 1 << 20
	// ChunksAhead is how many chunks a worker may run ahead of a slow consumer.
	ChunksAhead = 6
	// A chunk smaller than this is not worth reusing.
	minReusedSize = 64 << 10
	// A caller keeps this many used chunks for its own requests, and gives the others back.
	keptChunks = 2
)

// usedChunks holds ArrayBuffers of ChunkSize. public/worker.js adds those that come back.
func usedChunks() js.Value { return js.Global().Get("context").Get("usedChunks") }

// NewChunk returns a Uint8Array to fill and send, in used memory if it can.
// Filling fresh memory takes several times as long, because the system maps it page by page.
func NewChunk(size int) js.Value {
	bytes := js.Global().Get("Uint8Array")
	if size < minReusedSize || size > ChunkSize {
		return bytes.New(size)
	}
	buffer := usedChunks().Call("pop")
	if buffer.IsUndefined() {
		buffer = js.Global().Get("ArrayBuffer").New(ChunkSize)
	}
	return bytes.New(buffer, 0, size)
}

// surplus takes a chunk that has been read, and returns its buffer if that should go back to the sender.
func surplus(chunk js.Value) (buffers []js.Value) {
	if used := usedChunks(); used.Length() < keptChunks {
		used.Call("push", chunk.Get("buffer"))
		return nil
	}
	return []js.Value{chunk.Get("buffer")}
}
