//go:build js && wasm

package page

import (
	"errors"
	"runtime"
	"syscall/js"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/domrender"

	"binlens/ui/bridge"
	"binlens/wasm/jsutil"
)

// hiddenFrameMillis paces renders in a hidden tab, which has no animation frames.
const hiddenFrameMillis = 200

// Update implements bridge.Host.
func (h *Host) Update(change func()) {
	if change != nil {
		h.changes = append(h.changes, change)
	}
	h.changed.Raise()
}

// SetState implements bridge.Host.
func (h *Host) SetState(state bridge.State) {
	if state != h.state {
		h.state = state
		h.Update(nil)
	}
}

func (h *Host) publishState() {
	if body := h.document.Body(); body.GetAttribute("data-state") != string(h.state) {
		body.SetAttribute("data-state", string(h.state))
	}
}

// Run shows root in place of the page's static content. It renders in the next
// animation frame after an event, but once between two frames it shows an answer
// from the engine at once. It returns only if rendering fails.
func (h *Host) Run(root vugu.Builder) error {
	renderer, err := domrender.New("#app")
	if err != nil {
		return err
	}
	lock := renderer.EventEnv()
	builds, err := vugu.NewBuildEnv(lock)
	if err != nil {
		return err
	}
	handlerPanicked := make(chan struct{})
	go func() {
		for renderer.EventWait() {
			h.changed.Raise()
		}
		close(handlerPanicked)
	}()

	frame, outdated, early := newFrame(), true, false
	frame.due.Raise()
	for {
		select {
		case <-h.changed:
			answered := len(h.changes) > 0
			h.applyChanges(lock)
			// The requests that they start go out first, for the engine to work on during the render.
			runtime.Gosched()
			frame.request()
			if outdated = true; early || !answered {
				continue
			}
			early = true
		case <-frame.due:
			if early = false; !outdated {
				continue
			}
		case <-handlerPanicked:
			return errors.New("an event handler panicked")
		}
		outdated = false
		lock.RLock()
		results := builds.RunBuild(root)
		lock.RUnlock()
		if err := renderer.Render(results); err != nil {
			return err
		}
		h.publishState()
	}
}

func (h *Host) applyChanges(lock vugu.EventEnv) {
	lock.Lock()
	defer lock.UnlockOnly()
	changes := h.changes
	h.changes = nil
	for _, change := range changes {
		change()
	}
}

// frame raises due in the next animation frame after a request.
type frame struct {
	due              jsutil.Signal
	callback         js.Func
	requested        bool
	animation, timer js.Value
}

func newFrame() *frame {
	f := &frame{due: jsutil.NewSignal()}
	f.callback = jsutil.Callback(func(js.Value) {
		js.Global().Call("cancelAnimationFrame", f.animation)
		js.Global().Call("clearTimeout", f.timer)
		f.requested = false
		f.due.Raise()
	})
	return f
}

func (f *frame) request() {
	if !f.requested {
		f.requested = true
		f.animation = js.Global().Call("requestAnimationFrame", f.callback)
		f.timer = js.Global().Call("setTimeout", f.callback, hiddenFrameMillis)
	}
}
