package values

import (
	"github.com/vugu/vugu"

	"binlens/ui/state"
)

// Image draws one value of a Change. A click or Enter offers what can be done with it.
type Image struct {
	state.Ref
	Side    side
	Actions func(side) []state.Action

	head, differing, tail string
}

// Compute is called by Vugu before each build.
func (c *Image) Compute() { c.head, c.differing, c.tail = c.Side.parts() }

func (c *Image) openMenu(event vugu.DOMEvent) {
	event.PreventDefault()
	box := event.JSEventCurrentTarget().Call("getBoundingClientRect")
	c.App.Menu = &state.Menu{X: box.Get("left").Float(), Y: box.Get("bottom").Float(), Items: c.Actions(c.Side)}
}
