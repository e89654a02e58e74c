//go:build js && wasm

// Package page implements bridge.Host in the browser, and runs the views on it.
package page

import (
	"context"
	"errors"
	"fmt"
	"syscall/js"
	"time"

	"honnef.co/go/js/dom/v2"

	"binlens/ui/bridge"
	"binlens/wasm/jsutil"
)

// Host is the page's bridge.Host.
type Host struct {
	// boot is what public/boot.js has loaded.
	boot     js.Value
	document dom.HTMLDocument

	engine   *engine
	onEngine func(bridge.EngineEvent)

	// files holds a [handle, File] pair for each file that has a valid handle.
	files      []js.Value
	lastHandle int

	changes []func()
	changed jsutil.Signal
	state   bridge.State
}

var _ bridge.Host = (*Host)(nil)

// NewHost starts the engine.
func NewHost() *Host {
	h := &Host{
		boot:     js.Global().Get("binlens"),
		document: dom.GetWindow().Document().(dom.HTMLDocument),
		onEngine: func(bridge.EngineEvent) {},
		changed:  jsutil.NewSignal(),
		state:    bridge.Starting,
	}
	h.startEngine()
	h.watchInput()
	go h.warm()
	return h
}

// watchInput lets the engine leave a processor to the page while the user scrolls or types.
func (h *Host) watchInput() {
	const interval = 50 * time.Millisecond
	var told time.Time
	for _, kind := range []string{"scroll", "wheel", "keydown"} {
		h.document.AddEventListener(kind, true, func(dom.Event) {
			if time.Since(told) >= interval {
				told = time.Now()
				h.engine.client.NoteInput()
			}
		})
	}
}

// Call implements bridge.Host.
func (h *Host) Call(ctx context.Context, req bridge.Request) ([]byte, error) {
	return h.engine.client.Call(ctx, req, nil)
}

// OnEngine implements bridge.Host.
func (h *Host) OnEngine(receive func(bridge.EngineEvent)) { h.onEngine = receive }

// Restart implements bridge.Host.
func (h *Host) Restart() {
	h.engine.stop()
	h.startEngine()
}

// Close implements bridge.Host.
func (h *Host) Close() {
	h.files = nil
	h.Restart()
}

func (h *Host) startEngine() {
	h.engine = startEngine(h.boot, func(event bridge.EngineEvent) {
		switch event.Change {
		case bridge.EngineDied:
			h.Restart()
		case bridge.EngineFailed:
			h.engine.stop()
		}
		h.Update(func() { h.onEngine(event) })
	})
	h.engine.client.Share(h.files)
}

// Copy implements bridge.Host.
func (h *Host) Copy(text string) error {
	clipboard := js.Global().Get("navigator").Get("clipboard")
	if clipboard.IsUndefined() {
		return h.copyWithoutHTTPS(text)
	}
	if _, err := jsutil.Await(clipboard.Call("writeText", text)); err != nil {
		return fmt.Errorf("the browser refused to copy: %w", err)
	}
	return nil
}

// copyWithoutHTTPS serves pages on plain HTTP, which have no clipboard object.
func (h *Host) copyWithoutHTTPS(text string) error {
	onCopy := h.document.AddEventListener("copy", true, func(event dom.Event) {
		event.Underlying().Get("clipboardData").Call("setData", "text/plain", text)
		event.PreventDefault()
		event.StopImmediatePropagation()
	})
	defer h.document.RemoveEventListener("copy", true, onCopy)
	if !h.document.Underlying().Call("execCommand", "copy").Bool() {
		return errors.New("the browser refused to copy")
	}
	return nil
}
