package timeline

import (
	"strconv"
	"strings"
	"time"

	"github.com/vugu/vugu"

	"binlens/core/format"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// Mark points at a moment above a chart.
type Mark struct {
	Time int64
	Tone kit.Tone
	Help string
	Do   func()
}

// Chart draws a Plot. Its children go in the line above, before the readout.
type Chart struct {
	state.Ref
	Label string
	Plot  *Plot
	Marks []Mark
	Hint  string // the readout while nothing is pointed at
	// Describe and Choose take a run of steps, both ends included.
	Describe    func(first, last int) string
	Choose      func(first, last int)
	DefaultSlot vugu.Builder

	anchor, cursor     int
	pointing, dragging bool
}

// run returns the steps that are pointed at.
func (c *Chart) run() (first, last int) {
	end := max(c.Plot.steps-1, 0)
	return min(c.anchor, c.cursor, end), min(max(c.anchor, c.cursor), end)
}

func (c *Chart) active() bool { return c.pointing && c.Plot.steps > 0 }

func (c *Chart) readout() string {
	if !c.active() {
		return kit.When(c.Plot.Rooted, "Square-root scale · ") + c.Hint
	}
	first, last := c.run()
	from, to := c.Plot.Seconds(first, last)
	text := c.App.Time(from)
	if to > from {
		text += " + " + length(to+1-from)
	}
	return text + " " + c.App.ZoneName() + " · " + c.Describe(first, last)
}

func (c *Chart) point(event vugu.DOMEvent) {
	box := event.JSEventCurrentTarget().Call("getBoundingClientRect")
	share := (event.PropFloat64("clientX") - box.Get("left").Float()) / box.Get("width").Float()
	c.moveTo(int(share*float64(c.Plot.width())), c.dragging)
}

func (c *Chart) moveTo(step int, extend bool) {
	if c.pointing, c.cursor = true, max(min(step, c.Plot.steps-1), 0); !extend {
		c.anchor = c.cursor
	}
}

func (c *Chart) press(event vugu.DOMEvent) {
	if event.PropFloat64("button") == 0 {
		c.point(event)
		c.dragging = true
		event.JSEventCurrentTarget().Call("setPointerCapture", event.PropFloat64("pointerId"))
	}
}

func (c *Chart) release(event vugu.DOMEvent) {
	if c.dragging {
		c.point(event)
		c.choose()
	}
}

func (c *Chart) choose() {
	if c.active() {
		c.Choose(c.run())
	}
	c.leave()
}

func (c *Chart) leave() { c.pointing, c.dragging = false, false }

func (c *Chart) key(event vugu.DOMEvent) {
	extend := event.PropBool("shiftKey")
	switch event.PropString("key") {
	case "ArrowLeft":
		c.moveTo(c.cursor-1, extend)
	case "ArrowRight":
		c.moveTo(c.cursor+1, extend)
	case "Home":
		c.moveTo(0, extend)
	case "End":
		c.moveTo(c.Plot.steps, extend)
	case "Enter":
		c.choose()
	case "Escape":
		c.leave()
	default:
		return
	}
	event.PreventDefault()
}

func (c *Chart) canvas() vugu.VGAttributeListerFunc {
	return func() []vugu.VGAttribute {
		return []vugu.VGAttribute{
			{Key: "viewBox", Val: "0 0 " + strconv.Itoa(c.Plot.width()) + " " + strconv.Itoa(plotHeight)},
			{Key: "preserveAspectRatio", Val: "none"},
		}
	}
}

func (c *Chart) brush() string {
	first, last := c.run()
	return left(format.Share(first, c.Plot.width())) + ";" + kit.Width(format.Share(last+1-first, c.Plot.width()))
}

// place centres a mark over its step.
func (c *Chart) place(m Mark) string {
	p := c.Plot
	return left((float64((m.Time-p.Start)/p.Step) + 0.5) / float64(p.width()))
}

// length writes a number of seconds without a last unit of 0.
func length(seconds int64) string {
	text, _, _ := strings.Cut(format.Duration(time.Duration(seconds)*time.Second), " 0 ")
	return text
}

func left(share float64) string {
	return "left:" + strconv.FormatFloat(100*min(max(share, 0), 1), 'f', 2, 64) + "%"
}

func (c *Chart) labels() []label {
	if c.Plot.steps == 0 {
		return nil
	}
	return c.Plot.labels(c.App.Zone())
}
