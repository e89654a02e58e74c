// Package fields shows an event's field tree beside its bytes, each lighting the other.
package fields

import (
	"slices"
	"strings"

	"github.com/vugu/vugu"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/hexview"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// View shows one form of an event's bytes, and lets the user choose another.
type View struct {
	state.Ref
	Of *model.EventDetail

	kind   model.BufferKind // the form that the user last chose
	shown  model.Buffer
	fields state.Query[[]model.Field]
	tree   tree
	grid   kit.Grid
	hex    hexview.View

	at      int64  // the byte whose lazy fields are asked for
	seeking bool   // the field at that byte is to be selected when they arrive
	current string // the path of the selected field
}

// Compute is called by Vugu before each build.
func (c *View) Compute() {
	buffer := c.Of.Buffers[max(slices.IndexFunc(c.Of.Buffers, func(b model.Buffer) bool { return b.Kind == c.kind }), 0)]
	if buffer != c.shown {
		c.shown, c.tree.open, c.at, c.seeking, c.current = buffer, map[string]bool{}, -1, false, ""
		c.hex.Start, c.hex.End = 0, 0
		c.fields.Reset()
		c.grid.Rewind()
	}
	params := []string{"seq", format.ID(buffer.Seq), "buffer", string(buffer.Kind)}
	c.fields.Get(c.App, "/event/fields", append([]string{"filter", "", "at", format.ID(c.at)}, params...)...)
	c.hex.ID, c.hex.Base, c.hex.Pick = "event-bytes", max(buffer.Position, 0), c.pickByte
	c.hex.Show(buffer.Size, "/event/hex", params...)

	arrived := c.seeking && c.fields.Loaded && !c.fields.Loading
	if arrived {
		c.current, c.seeking = c.tree.reveal(c.fields.Value, c.at), false
	}
	c.tree.flatten(c.fields.Value)
	if i := slices.IndexFunc(c.tree.lines, func(l line) bool { return l.path == c.current }); i >= 0 {
		c.hex.Start, c.hex.End = c.tree.lines[i].Start, c.tree.lines[i].End
		if arrived || int64(i) != c.grid.Current() {
			c.grid.Jump(int64(i))
		}
	}
	c.grid.ID, c.grid.Label, c.grid.Row, c.grid.Choose, c.grid.Count = "event-fields", "Fields", c.row, c.choose, int64(len(c.tree.lines))
	c.grid.Columns = []kit.Column{
		{Title: "Field", Width: "minmax(160px,2fr)", Class: "branch"}, {Title: "Value", Width: "minmax(0,3fr)"}, {Title: "Bytes", Width: "76px", Class: "num muted"},
	}
	c.App.Bind("← →", "Close or open a field; previous or next byte", nil)
}

func (c *View) row(i int64) kit.Row {
	l := &c.tree.lines[i]
	mark := "  "
	if l.open {
		mark = "▾ "
	} else if l.hasChildren() {
		mark = "▸ "
	}
	return kit.Row{
		Cells: []kit.Cell{
			{Text: strings.Repeat("  ", l.depth) + mark + format.Line(l.Name, 100), Class: kit.When(l.hasChildren(), "parent")},
			{Text: format.Line(l.Value, 200), Help: l.Value}, {Text: format.Count(l.End - l.Start)},
		},
		Menu: func() []state.Action { return c.actions(*l.Field) },
	}
}

func (c *View) actions(f model.Field) []state.Action {
	return []state.Action{
		{Label: "Copy the value", Do: func() { c.App.Copy("the value", f.Value) }},
		{Label: "Copy the position", Do: func() { c.App.Copy("the position", format.ID(c.hex.Base+f.Start)) }},
	}
}

func (c *View) choose(i int64) {
	l := &c.tree.lines[i]
	c.current, c.seeking = l.path, false
	c.hex.Light(l.Start, l.End)
}

func (c *View) pickByte(offset int64) { c.at, c.seeking = offset, true }

func (c *View) selected() *line {
	if i := c.grid.Current(); i >= 0 && i < int64(len(c.tree.lines)) {
		return &c.tree.lines[i]
	}
	return nil
}

func (c *View) setOpen(l *line, open bool) {
	if c.tree.open[l.path] = open; open && l.Lazy && l.Children == nil {
		c.at = l.Start
	}
}

// click follows the Grid's own, which has selected the field.
func (c *View) click(event vugu.DOMEvent) {
	if l := c.selected(); l != nil && strings.Contains(event.PropString("target", "className"), "parent") {
		c.setOpen(l, !l.open)
	}
}

func (c *View) key(event vugu.DOMEvent) {
	l := c.selected()
	switch key := event.PropString("key"); {
	case l == nil || event.PropBool("altKey"):
		return
	case key == "Enter":
		c.setOpen(l, !l.open)
	case key == "ArrowRight":
		c.setOpen(l, true)
	case key == "ArrowLeft" && (l.open || l.parent < 0):
		c.setOpen(l, false)
	case key == "ArrowLeft":
		c.choose(int64(l.parent))
	default:
		return
	}
	event.PreventDefault()
}

func (c *View) kinds() (names []string) {
	for _, b := range c.Of.Buffers {
		names = append(names, string(b.Kind))
	}
	return names
}

func (c *View) chooseKind(name string) { c.kind = model.BufferKind(name) }
