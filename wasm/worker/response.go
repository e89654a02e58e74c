//go:build js && wasm

package worker

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"syscall/js"

	"binlens/wasm/jsutil"
	"binlens/wasm/link"
)

// errorTrailer is where a handler reports a failure after its first byte.
const errorTrailer = http.TrailerPrefix + "Error"

// response is an http.ResponseWriter that feeds a ReadableStream. Only the
// status and the body travel: the page has no use for headers.
type response struct {
	ctx     context.Context
	header  http.Header
	status  int
	pending []byte
	// started is closed once the status is final.
	started chan struct{}

	stream, controller js.Value
	onPull             js.Func
	pulled             jsutil.Signal
}

func newResponse(ctx context.Context) *response {
	r := &response{ctx: ctx, header: http.Header{}, started: make(chan struct{}), pulled: jsutil.NewSignal()}
	onStart := jsutil.Callback(func(controller js.Value) { r.controller = controller })
	defer onStart.Release()
	r.onPull = jsutil.Callback(func(js.Value) { r.pulled.Raise() })
	source := jsutil.Object(jsutil.Fields{"start": onStart.Value, "pull": r.onPull.Value})
	r.stream = js.Global().Get("ReadableStream").New(source, jsutil.Object(jsutil.Fields{"highWaterMark": js.ValueOf(link.ChunksAhead)}))
	return r
}

func (r *response) Header() http.Header { return r.header }

func (r *response) WriteHeader(status int) {
	if r.status == 0 {
		r.status = status
		close(r.started)
	}
}

func (r *response) Write(data []byte) (int, error) {
	r.WriteHeader(http.StatusOK)
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	rest := data
	for room := link.ChunkSize - len(r.pending); len(rest) >= room; room = link.ChunkSize {
		if err := r.send(rest[:room]); err != nil {
			return len(data) - len(rest), err
		}
		rest = rest[room:]
	}
	r.pending = append(r.pending, rest...)
	return len(data), nil
}

// send enqueues what is pending and then tail, once the reader wants more.
func (r *response) send(tail []byte) error {
	for r.controller.Get("desiredSize").Int() <= 0 {
		select {
		case <-r.pulled:
		case <-r.ctx.Done():
			return r.ctx.Err()
		}
	}
	chunk := link.NewChunk(len(r.pending) + len(tail))
	js.CopyBytesToJS(chunk, r.pending)
	js.CopyBytesToJS(chunk.Call("subarray", len(r.pending)), tail)
	r.pending = r.pending[:0]
	r.controller.Call("enqueue", chunk)
	return nil
}

// finish ends the stream, in error unless the whole answer was written.
func (r *response) finish(err error) {
	defer r.onPull.Release()
	r.WriteHeader(http.StatusOK)
	if text := r.header.Get(errorTrailer); text != "" {
		err = errors.New(text)
	}
	err = cmp.Or(err, r.ctx.Err())
	if err == nil && len(r.pending) > 0 {
		err = r.send(nil)
	}
	if err != nil {
		r.controller.Call("error", js.Global().Get("Error").New(err.Error()))
		return
	}
	r.controller.Call("close")
}
