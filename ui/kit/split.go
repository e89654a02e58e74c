package kit

import (
	"cmp"
	"strconv"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/js"
)

// Split shows two panes with a handle between them. They lie side by side, or
// one above the other if CSS makes it a column, as the class "stacked" does.
type Split struct {
	Label         string // names the second pane
	Class         string
	Share         float64 // of the second pane, until the user drags; 0 means half
	Closed        bool    // hides the second pane
	First, Second vugu.Builder

	dragged float64
}

func (c *Split) share() float64 { return cmp.Or(c.dragged, c.Share, 0.5) }

func (c *Split) resize(share float64) { c.dragged = min(max(share, 0.15), 0.85) }

func (c *Split) style() string {
	return "--share:" + strconv.FormatFloat(100*c.share(), 'f', 1, 64) + "%"
}

func (c *Split) grab(event vugu.DOMEvent) {
	event.PreventDefault()
	event.JSEventTarget().Call("setPointerCapture", event.PropFloat64("pointerId"))
}

func (c *Split) drag(event vugu.DOMEvent) {
	handle := event.JSEventTarget()
	if !handle.Call("hasPointerCapture", event.PropFloat64("pointerId")).Bool() {
		return
	}
	parent := handle.Get("parentNode")
	edge, size, pointer := "right", "width", "clientX"
	if js.Global().Call("getComputedStyle", parent).Get("flexDirection").String() == "column" {
		edge, size, pointer = "bottom", "height", "clientY"
	}
	box := parent.Call("getBoundingClientRect")
	c.resize((box.Get(edge).Float() - event.PropFloat64(pointer)) / box.Get(size).Float())
}

func (c *Split) key(event vugu.DOMEvent) {
	const keyStep = 0.05
	switch event.PropString("key") {
	case "ArrowLeft", "ArrowUp":
		c.resize(c.share() + keyStep)
	case "ArrowRight", "ArrowDown":
		c.resize(c.share() - keyStep)
	}
}
