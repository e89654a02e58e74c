//go:build js && wasm

// Package worker serves an http.Handler inside a Web Worker, and gives it what
// the browser has to offer: picked files, the pool, and a way to yield.
package worker

import (
	"context"
	"fmt"
	"net/http"
	"syscall/js"

	"github.com/syumai/workers"

	"binlens/wasm/jsutil"
)

// Inside reports whether the program is running in a worker.
func Inside() bool { return js.Global().Get("WorkerGlobalScope").Truthy() }

// Serve answers requests until the worker is terminated.
func Serve(handler http.Handler) {
	s := &server{handler: handler, cancels: map[string]context.CancelFunc{}}
	shared().Get("binding").Set("cancel", jsutil.Callback(func(id js.Value) {
		if cancel := s.cancels[id.String()]; cancel != nil {
			cancel()
		}
	}))
	workers.ServeNonBlock(s)
	workers.Ready()
	select {}
}

// shared returns the object that the scripts in public/ share with this program.
func shared() js.Value { return js.Global().Get("context") }

// server adapts the workers module, which expects one request in a program's
// life, to a long-lived engine: requests can be cancelled, and answers go
// through a stream of our own, because closing a second one of the module's panics.
type server struct {
	handler http.Handler
	cancels map[string]context.CancelFunc
}

// rawBodyWriter is implemented by the module's ResponseWriter.
type rawBodyWriter interface {
	WriteRawJSBody(body js.Value)
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	id := r.Header.Get("Call-Id")
	ctx, cancel := context.WithCancel(r.Context())
	s.cancels[id] = cancel
	answer := newResponse(ctx)
	go func() {
		defer delete(s.cancels, id)
		defer cancel()
		answer.finish(s.run(answer, r.WithContext(ctx)))
	}()
	<-answer.started
	w.WriteHeader(answer.status)
	w.(rawBodyWriter).WriteRawJSBody(answer.stream)
}

// run confines a panic to its request, as net/http's server does.
func (s *server) run(w http.ResponseWriter, r *http.Request) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the engine failed on %s: %v", r.URL.Path, cause)
		}
	}()
	s.handler.ServeHTTP(w, r)
	return nil
}
