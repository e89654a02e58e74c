// Package hexview is a virtual hex view of any number of bytes.
package hexview

import (
	"cmp"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/vugu/vugu"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// View shows the bytes that a route serves as pages of model.HexLine. Keep it in
// a field, call Show from Compute, and draw it with vg-comp.
type View struct {
	state.Ref
	ID string // unique in the page
	// Base is added to the offsets that are shown.
	Base int64
	// Start and End are the range that is lit.
	Start, End int64
	// Pick, if set, is called when the user moves to a byte.
	Pick func(offset int64)

	grid   kit.Grid
	lines  state.Pages[model.HexLine]
	route  string
	params []string
	size   int64
	cursor int64 // one more than the byte that the user is on, so that zero is none
}

// Show states which bytes to show, and how many there are.
func (c *View) Show(size int64, route string, params ...string) {
	if route != c.route || !slices.Equal(params, c.params) {
		c.cursor = 0
		c.grid.Rewind()
	}
	c.size, c.route, c.params = size, route, params
}

// Light marks a range and scrolls to its start.
func (c *View) Light(start, end int64) {
	c.Start, c.End, c.cursor = start, end, 0
	c.grid.Jump(start / model.HexWidth)
}

// Compute is called by Vugu before each build.
func (c *View) Compute() {
	c.lines.Get(c.App, c.route, append([]string{"filter", ""}, c.params...)...)
	c.grid.ID, c.grid.Label, c.grid.Row, c.grid.Choose = c.ID, "Bytes", c.row, c.chooseLine
	c.grid.Count, c.grid.Columns = (c.size+model.HexWidth-1)/model.HexWidth, c.columns()
}

func (c *View) columns() []kit.Column {
	columns := make([]kit.Column, 1+2*model.HexWidth)
	columns[0] = kit.Column{Title: "Offset", Width: "94px", Class: "num muted"}
	if c.Base > 0 {
		columns[0].Title = "Position"
	}
	for i := range model.HexWidth {
		columns[1+i] = kit.Column{Title: "+" + strconv.Itoa(i), Width: "22px", Class: "byte"}
		columns[1+model.HexWidth+i] = kit.Column{Width: "8px", Class: "byte"}
	}
	columns[1+model.HexWidth].Width, columns[1+model.HexWidth].Class = "18px", "byte first"
	return columns
}

func (c *View) row(i int64) kit.Row {
	line := c.lines.Row(i)
	if line == nil {
		if err := cmp.Or(c.lines.Err, c.lines.Failure(i)); err != nil {
			return kit.Row{Class: "waiting", Cells: []kit.Cell{{Text: format.Sentence(err)}}}
		}
		return kit.Row{}
	}
	cells := make([]kit.Cell, 1+2*model.HexWidth)
	cells[0].Text = format.ID(c.Base + i*model.HexWidth)
	for n, b := range line.Bytes {
		offset := i*model.HexWidth + int64(n)
		class := kit.When(c.Start <= offset && offset < c.End, "lit ") + kit.When(offset == c.cursor-1, "cursor ") + kit.When(b == 0, "muted")
		digits, character := hex.EncodeToString([]byte{b}), "·"
		if line.Hidden>>n&1 != 0 {
			digits, character = "••", "•"
		} else if ' ' <= b && b <= '~' {
			character = string(rune(b))
		}
		cells[1+n], cells[1+model.HexWidth+n] = kit.Cell{Text: digits, Class: class}, kit.Cell{Text: character, Class: class}
	}
	return kit.Row{Cells: cells}
}

func (c *View) moveTo(offset int64) {
	offset = min(max(offset, 0), c.size-1)
	if c.cursor = offset + 1; c.Pick != nil {
		c.Pick(offset)
	}
}

func (c *View) chooseLine(line int64) {
	c.moveTo(line*model.HexWidth + max(c.cursor-1, 0)%model.HexWidth)
}

// click follows the Grid's own, which has chosen the line.
func (c *View) click(event vugu.DOMEvent) {
	title := event.JSEventTarget().Call("getAttribute", "aria-describedby")
	if !title.Truthy() {
		return
	}
	if column, err := strconv.Atoi(strings.TrimPrefix(title.String(), c.ID+"-title")); err == nil && column > 0 {
		c.moveTo(c.grid.Current()*model.HexWidth + int64(column-1)%model.HexWidth)
	}
}

func (c *View) key(event vugu.DOMEvent) {
	offset := c.cursor - 1
	switch key := event.PropString("key"); {
	case event.PropBool("altKey") || key != "ArrowLeft" && key != "ArrowRight":
		return
	case c.cursor == 0:
		offset = c.Start
	case key == "ArrowLeft":
		offset--
	default:
		offset++
	}
	event.PreventDefault()
	c.moveTo(offset)
	c.grid.Jump((c.cursor - 1) / model.HexWidth)
}
