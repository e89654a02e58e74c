package kit

import (
	"slices"
	"strconv"
	"time"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/js"

	"binlens/core/format"
	"binlens/ui/state"
)

// patience is how long the rows on screen stay after a move, while the next are
// fetched. Placeholders in between would flicker, and double the drawing.
const patience = 150 * time.Millisecond

// Grid is a virtual list of any length, with one current row. It fills its
// parent, a flex column. Keep it in a field of the view and show it with
// vg-comp, so that it keeps its place while the view is away.
type Grid struct {
	state.Ref
	ID      string // unique in the page
	Label   string // its accessible name
	Columns []Column
	Count   int64
	// Row returns a row on screen. The zero Row is one that has not arrived.
	Row func(i int64) Row
	// Choose is called when the user moves to a row, as soon as it has arrived.
	Choose func(i int64)

	view    viewport
	drawn   viewport // where lines are from
	lines   []*gridLine
	waiting time.Time // since when lines have stood in for rows on their way
	width   float64
	hovered int64 // one more than the row under the pointer
	current int64 // one more than the current row, so that zero is none
	pending bool  // Choose is still owed for the current row
	target  int64 // one more than a row to centre once it exists
	placed  float64
	moved   bool // the scrollbar does not show view.top yet
}

// Current returns the current row, or -1.
func (c *Grid) Current() int64 { return c.current - 1 }

// Width returns the pixels that the columns have, or 0 before the first render.
func (c *Grid) Width() float64 { return c.width }

// Jump makes a row current and scrolls to it, without calling Choose.
// Row -1 leaves none current.
func (c *Grid) Jump(row int64) { c.current, c.target, c.pending = row+1, row+1, false }

// Rewind goes to the top and leaves no row current, as for another list.
func (c *Grid) Rewind() {
	c.Jump(-1)
	c.view.top, c.moved, c.lines = 0, true, nil
}

// Init is called by Vugu whenever the Grid comes on screen.
func (c *Grid) Init() { c.moved, c.lines = true, nil }

// Compute is called by Vugu before each build.
func (c *Grid) Compute() {
	c.App.Bind("↑ ↓", "Previous or next row", nil)
	c.App.Bind("PgUp PgDn", "Previous or next page", nil)
	c.App.Bind("Home End", "First or last row", nil)
	c.App.Bind("Shift+F10", "Actions for the row", nil)
	top := c.view.top
	if c.Count != c.view.count {
		c.view.count, c.moved = c.Count, c.moved || c.view.scaled() || c.Count*rowHeight > maxExtent
	}
	c.view.moveTo(top)
	if c.target > 0 && c.target <= c.Count && c.view.height > 0 {
		c.view.centre(c.target - 1)
		c.target = 0
	}
	c.moved = c.moved || c.view.top != top
	rows := make([]Row, max(c.view.end()-c.view.first(), 0))
	for i := range rows {
		rows[i] = c.Row(c.view.first() + int64(i))
	}
	if !c.waitsFor(rows) {
		c.draw(rows)
	}
}

// waitsFor reports whether to leave the lines as they are until rows have arrived.
func (c *Grid) waitsFor(rows []Row) bool {
	if !slices.ContainsFunc(rows, func(row Row) bool { return row.Cells == nil }) {
		c.waiting = time.Time{}
		return false
	}
	if c.view.top == c.drawn.top || len(c.lines) == 0 {
		return false
	}
	if c.waiting.IsZero() {
		c.waiting = time.Now()
		time.AfterFunc(patience, c.App.Redraw)
	}
	return time.Since(c.waiting) < patience
}

func (c *Grid) draw(rows []Row) {
	lines := make([]*gridLine, len(rows))
	for n, row := range rows {
		i := c.view.first() + int64(n)
		if old := i - c.drawn.first(); old >= 0 && old < int64(len(c.lines)) {
			lines[n] = c.lines[old]
		} else {
			lines[n] = newGridLine(c, i)
		}
		if row.Selected = i == c.Current(); row.Cells == nil {
			row.Cells, row.Class = []Cell{{Text: "Loading"}}, "waiting"
		} else if row.Selected && c.pending {
			c.choose(i)
			c.App.Rebuild()
		}
		lines[n].show(row, c.Columns, float64(i)*rowHeight-c.view.origin(), row.Selected || i+1 == c.hovered)
	}
	c.lines, c.drawn = lines, c.view
}

func (c *Grid) hover(event vugu.DOMEvent) {
	if row := event.JSEventTarget().Call("closest", "[aria-rowindex]"); row.Truthy() {
		c.hovered, _ = strconv.ParseInt(row.Call("getAttribute", "aria-rowindex").String(), 10, 64)
	}
}

// choose makes a row current, as the user asked.
func (c *Grid) choose(i int64) {
	c.current, c.target, c.moved = i+1, 0, true
	c.view.bringIn(i)
	if c.pending = c.Row(i).Cells == nil; !c.pending && c.Choose != nil {
		c.Choose(i)
	}
}

func (c *Grid) open() {
	if c.current > 0 && c.current <= c.Count {
		c.choose(c.Current())
		if do := c.Row(c.Current()).Do; do != nil {
			do()
		}
	}
}

// measure keeps the viewport and the scrollbar in step with each other.
func (c *Grid) measure(element js.Value) {
	if width := element.Get("clientWidth").Float(); width != c.width {
		c.width = width
		c.App.Redraw()
	}
	if height := max(element.Get("clientHeight").Float()-headHeight, 0); height != c.view.height {
		showed := c.view.shows(c.Current())
		c.view.height, c.moved = height, true
		if showed {
			c.view.bringIn(c.Current())
		}
		c.App.Redraw()
	}
	if c.moved {
		element.Set("scrollTop", c.view.top/c.view.scale())
		c.placed, c.moved = element.Get("scrollTop").Float(), false
	}
}

func (c *Grid) scrolled(event vugu.DOMEvent) {
	if top := event.PropFloat64("target", "scrollTop"); top != c.placed && !c.moved {
		c.placed = top
		c.view.moveTo(top * c.view.scale())
	}
}

// wheel moves a scaled list at its natural speed, not the scrollbar's.
func (c *Grid) wheel(event vugu.DOMEvent) {
	if !c.view.scaled() || event.PropBool("ctrlKey") || event.PropBool("shiftKey") {
		return
	}
	event.PreventDefault()
	delta := event.PropFloat64("deltaY")
	unit := [...]float64{1, rowHeight, c.view.height}[int(event.PropFloat64("deltaMode"))]
	c.view.moveTo(c.view.top + delta*unit)
	c.moved = true
	event.JSEventCurrentTarget().Call("scrollBy", event.PropFloat64("deltaX"), 0)
}

func (c *Grid) key(event vugu.DOMEvent) {
	if c.Count == 0 || event.PropBool("altKey") {
		return
	}
	row := c.Current()
	if row < 0 {
		row = c.view.first() - 1
	}
	switch event.PropString("key") {
	case "ArrowDown":
		row++
	case "ArrowUp":
		row--
	case "PageDown":
		row += c.view.pageRows()
	case "PageUp":
		row -= c.view.pageRows()
	case "Home":
		row = 0
	case "End":
		row = c.Count - 1
	case "Enter":
		c.open()
		return
	default:
		return
	}
	event.PreventDefault()
	c.choose(min(max(row, 0), c.Count-1))
}

// keyboardMenu opens the current row's menu for the menu key, whose target is the Grid.
func (c *Grid) keyboardMenu(event vugu.DOMEvent) {
	if event.PropString("target", "id") != c.ID || c.current == 0 || c.current > c.Count {
		return
	}
	if menu := c.Row(c.Current()).Menu; menu != nil {
		event.PreventDefault()
		c.choose(c.Current())
		box := event.JSEventTarget().Call("getBoundingClientRect")
		y := box.Get("top").Float() + headHeight + float64(c.current)*rowHeight - c.view.top
		c.App.Menu = &state.Menu{X: box.Get("left").Float() + rowHeight, Y: y, Items: menu()}
	}
}

func (c *Grid) activeAttrs() []vugu.VGAttribute {
	if row := c.Current(); row >= c.drawn.first() && row < c.drawn.end() {
		return []vugu.VGAttribute{attr("aria-activedescendant", c.ID+"-"+format.ID(row))}
	}
	return nil
}
