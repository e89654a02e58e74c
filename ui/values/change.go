package values

import (
	"slices"

	"binlens/core/filter/term"
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// columnStep is how many columns a Change draws until more are asked for.
const columnStep = 80

// Change draws a row, one line for each column, with its images side by side.
type Change struct {
	state.Ref
	Of          *model.RowChange
	ChangedOnly bool // of an update, draw only the key and the changed columns

	more int
}

// side is one image of one column.
type side struct {
	column *model.ColumnChange
	value  *model.Value
	name   string // "before" or "after"
}

// sides leaves out the after image that a system-versioned table logs for a delete.
func sides(change *model.RowChange, column *model.ColumnChange) []side {
	both := []side{{column, column.Before, "before"}, {column, column.After, "after"}}
	if change.Op == "delete" {
		return both[:1]
	}
	return slices.DeleteFunc(both, func(s side) bool { return s.value == nil })
}

func (c *Change) titles() []string {
	switch c.Of.Op {
	case "update":
		return []string{"Before", "After"}
	case "insert":
		return []string{"Inserted"}
	}
	return []string{"Deleted"}
}

// columns returns those to draw, and how many more there are.
func (c *Change) columns() (shown []*model.ColumnChange, left int) {
	for i := range c.Of.Columns {
		if column := &c.Of.Columns[i]; !c.ChangedOnly || c.Of.Op != "update" || column.Changed || column.Key {
			shown = append(shown, column)
		}
	}
	n := min(len(shown), columnStep+c.more)
	return shown[:n], len(shown) - n
}

func (c *Change) shown() []*model.ColumnChange {
	shown, _ := c.columns()
	return shown
}

func (c *Change) moreLabel() string {
	if _, left := c.columns(); left > 0 {
		return "Show more of the " + format.Count(left) + " other columns"
	}
	return ""
}

// note is what follows a value: its doubt, and its size if it is not all there.
func (s side) note() string {
	if s.value.Clipped || s.value.Skipped {
		return s.value.Doubt + kit.When(s.value.Doubt != "", ", ") + format.Size(s.value.Size)
	}
	return s.value.Doubt
}

// parts cuts the text of a changed value around what differs from the other image.
func (s side) parts() (head, differing, tail string) {
	text, before, after := []rune(Text(s.value)), s.column.Before, s.column.After
	if !s.column.Changed || before.State != "" || after.State != "" || isEmpty(before) || isEmpty(after) || s.value.Kind == model.KindNumber {
		return string(text), "", ""
	}
	a, b := []rune(Text(before)), []rune(Text(after))
	shorter, start, end := min(len(a), len(b)), 0, 0
	for start < shorter && a[start] == b[start] {
		start++
	}
	for start+end < shorter && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	// Two short values that happen to share a letter are read better whole.
	const worthMarking = 6
	if start+end < worthMarking {
		return string(text), "", ""
	}
	return string(text[:start]), string(text[start : len(text)-end]), string(text[len(text)-end:])
}

func (c *Change) actions(s side) []state.Action {
	if s.value.State == model.ValueSecret {
		return []state.Action{{Label: "Reveal passwords", Do: c.App.ToggleReveal}}
	}
	filter := state.Action{Label: "Filter by this value"}
	if text := Term(c.Of, s.column, s.value); text != "" {
		filter.Do = func() { c.App.Narrow(text) }
	}
	copying := state.Action{Label: "Copy the value"}
	viewing := state.Action{Label: "Open in the viewer"}
	// A change that was put together from several events has no one value to ask for.
	if target := valueOf(c.Of, s); c.Of.Seq > 0 && (s.value.State == "" || s.value.State == model.ValueUndecodable) {
		copying.Do = func() { target.Copy(c.App, "the value") }
		viewing.Do = func() { target.Open(c.App) }
	}
	if s.value.Whole() {
		copying.Do = func() { c.App.Copy("the value", s.value.Text) }
	}
	actions := []state.Action{viewing, copying}
	if s.value.Unsigned != "" {
		actions[1].Label = "Copy the signed reading"
		actions = append(actions, state.Action{Label: "Copy the unsigned reading", Do: func() { c.App.Copy("the value", s.value.Unsigned) }})
	}
	changes := term.And(term.Table(c.Of.DB, c.Of.Table), term.Changed(s.column.Name))
	return append(actions, filter, state.Action{Label: "Filter by changes to " + s.column.Name, Do: func() { c.App.Narrow(changes) }})
}
