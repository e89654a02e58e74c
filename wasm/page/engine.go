//go:build js && wasm

package page

import (
	"syscall/js"

	"binlens/ui/bridge"
	"binlens/wasm/jsutil"
	"binlens/wasm/link"
)

// maxPool caps the workers that assist the coordinating one. Each has a heap
// of its own, and past this many the browser cannot feed them.
const maxPool = 7

// engine is one generation of workers: the coordinator, which answers the page,
// and its pool. They share an index, so they start and stop together.
type engine struct {
	boot      js.Value
	report    func(bridge.EngineEvent)
	client    *link.Client
	workers   []js.Value
	callbacks []js.Func
	stopped   bool
}

func startEngine(boot js.Value, report func(bridge.EngineEvent)) *engine {
	size := min(js.Global().Get("navigator").Get("hardwareConcurrency").Int()-1, maxPool)
	callers, callees := make([]js.Value, size), make([]js.Value, size)
	for i := range size {
		callers[i], callees[i] = newChannel()
	}
	caller, callee := newChannel()
	e := &engine{boot: boot, report: report, client: link.New(caller)}
	e.spawn(callee, callers, func() {
		// The pool starts second so as not to delay the first answer. Calls to
		// it wait in its ports meanwhile.
		for _, port := range callees {
			e.spawn(port, nil, func() {})
		}
		report(bridge.EngineEvent{Change: bridge.EngineReady})
	})
	return e
}

func newChannel() (caller, callee js.Value) {
	channel := js.Global().Get("MessageChannel").New()
	return channel.Get("port1"), channel.Get("port2")
}

// spawn starts a worker that answers on port and may call the workers of pool.
func (e *engine) spawn(port js.Value, pool []js.Value, onReady func()) {
	ready := false
	crashed := func(cause string) {
		if ready {
			e.report(bridge.EngineEvent{Change: bridge.EngineDied, Cause: "The engine stopped unexpectedly (" + cause + ")."})
		} else {
			e.report(bridge.EngineEvent{Change: bridge.EngineFailed, Cause: "The engine could not start (" + cause + ")."})
		}
	}
	worker := js.Global().Get("Worker").New(e.boot.Get("workerURL"))
	e.workers = append(e.workers, worker)
	e.listen(worker, "onmessage", func(event js.Value) {
		message := event.Get("data")
		if message.Get("type").String() != "ready" {
			crashed(message.Get("cause").String())
			return
		}
		ready = true
		onReady()
	})
	e.listen(worker, "onerror", func(event js.Value) {
		event.Call("preventDefault")
		if message := event.Get("message"); message.Truthy() {
			crashed(message.String())
		} else {
			crashed("the browser refused to run its worker")
		}
	})
	start := jsutil.Fields{"module": e.boot.Get("module"), "port": port, "pool": jsutil.Array(pool...)}
	worker.Call("postMessage", jsutil.Object(start), jsutil.Array(append(pool, port)...))
}

func (e *engine) listen(worker js.Value, property string, handle func(event js.Value)) {
	callback := jsutil.Callback(handle)
	e.callbacks = append(e.callbacks, callback)
	worker.Set(property, callback)
}

// stop terminates the workers, which is the only way to free wasm memory.
func (e *engine) stop() {
	if e.stopped {
		return
	}
	e.stopped = true
	for _, worker := range e.workers {
		worker.Set("onmessage", js.Null())
		worker.Set("onerror", js.Null())
		worker.Call("terminate")
	}
	for _, callback := range e.callbacks {
		callback.Release()
	}
	e.client.Close()
}
