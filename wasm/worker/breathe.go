//go:build js && wasm

package worker

import (
	"syscall/js"
	"time"

	"binlens/wasm/jsutil"
)

// breathInterval is how long work may keep requests waiting.
const breathInterval = 10 * time.Millisecond

// breather lets messages in during long work. A worker has one thread, and Go
// gives it back to the browser only when every goroutine is blocked.
type breather struct {
	port js.Value
	last time.Time
	// turn is closed when the event loop has gone round; nil if nobody waits.
	turn chan struct{}
}

func newBreather() *breather {
	// A message to oneself comes back at once; a timer would be clamped to 4 ms.
	channel := js.Global().Get("MessageChannel").New()
	b := &breather{port: channel.Get("port1"), last: time.Now()}
	channel.Get("port2").Set("onmessage", jsutil.Callback(func(js.Value) {
		close(b.turn)
		b.turn = nil
	}))
	return b
}

// breathe waits for one turn of the event loop if the last was breathInterval ago.
func (b *breather) breathe() {
	if time.Since(b.last) < breathInterval {
		return
	}
	if b.turn == nil {
		b.turn = make(chan struct{})
		b.port.Call("postMessage", 0)
	}
	<-b.turn
	b.last = time.Now()
}
