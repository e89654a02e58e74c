package app

import (
	"runtime/debug"

	"github.com/vugu/vugu"

	"binlens/ui/bridge"
	"binlens/ui/mount"
	"binlens/ui/state"
	"binlens/ui/window"
)

// New returns the root component of the page.
func New(host bridge.Host) vugu.Builder {
	// The live heap is a few MB, and every frame makes garbage: collect seldom.
	debug.SetGCPercent(800)
	app := state.New(host, window.Window{})
	window.Listen(app)
	frame := NewFrame()
	app.Wire(frame)
	return &mount.Root{Page: frame, Wire: app.Wire, Redraw: app.Redraw, Around: app.Render}
}
