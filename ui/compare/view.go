// Package compare is the view that sets the logs of two servers side by side.
package compare

import (
	"slices"
	"strconv"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/spots"
	"binlens/ui/state"
)

// View compares two of the open servers.
type View struct {
	state.Ref
	servers    state.Query[[]model.ServerLogs]
	comparison state.Query[model.Comparison]

	logSet  int64
	chosen  [2]int
	method  string
	pattern string
	typed   *string // what is in the pattern's field, once it was edited
	picked  int     // the difference on show, plus 1; 0 for the first real one
}

// Compute is called by Vugu before each build.
func (c *View) Compute() {
	if c.logSet != c.App.LogSet() || c.chosen[0] == c.chosen[1] {
		c.logSet, c.chosen, c.picked = c.App.LogSet(), [2]int{0, 1}, 0
	}
	if c.App.Status.State == model.StateLoading {
		c.servers.Reset()
		return
	}
	if c.servers.Get(c.App, "/servers", "filter", ""); len(c.servers.Value) > 1 {
		// It holds no values, and takes too long to be asked again for a switch.
		c.comparison.Get(c.App, "/compare", append(c.settings(), "mask", "", "reveal", "", "zone", "")...)
	}
}

func (c *View) settings() []string {
	return []string{"filter", "", "a", format.ID(c.chosen[0]), "b", format.ID(c.chosen[1]), "by", c.method, "marker", c.pattern}
}

// set changes a setting. What was found under the old ones goes at once.
func (c *View) set(setting *string, value string) {
	*setting, c.picked = value, 0
	c.comparison.Reset()
}

func (c *View) choose(side, server int) {
	if c.chosen[1-side] == server {
		c.chosen[1-side] = c.chosen[side]
	}
	c.chosen[side], c.picked = server, 0
	c.comparison.Reset()
}

func (c *View) serverMenu(side int) func() []state.Action {
	return func() (items []state.Action) {
		for i, s := range c.servers.Value {
			items = append(items, state.Action{Label: strconv.Itoa(i+1) + ". " + s.Name, Do: func() { c.choose(side, i) }})
		}
		return items
	}
}

func (c *View) server(side int) model.ServerLogs { return c.servers.Value[c.chosen[side]] }

func serverNote(s model.ServerLogs) string {
	return s.Version + " · " + s.Files + " · " + format.Plural(s.Transactions, "transaction")
}

func (c *View) result() *model.Comparison { return &c.comparison.Value }

func (c *View) draft() string {
	if c.typed == nil {
		return model.DefaultMarker
	}
	return *c.typed
}

func (c *View) usesMarkers() bool {
	return c.method == string(model.ByMarker) || c.method == "" && c.comparison.Loaded && c.result().Method != model.ByGTID || c.pattern != ""
}

func (c *View) tone() string {
	switch r := c.result(); {
	case r.Diverged:
		return string(kit.Bad)
	case r.Method == "" || r.Unchecked > 0 || len(r.Doubts) > 0:
		return string(kit.Warn)
	}
	return string(kit.Good)
}

func (c *View) counts() string {
	r := c.result()
	by := "GTID"
	if r.Method == model.ByMarker {
		by = format.Plural(r.Markers, "Pseudo-GTID marker")
	}
	return "Paired by " + by + ": " + format.Count(r.Same) + " the same, " + format.Count(r.Different) + " different" +
		kit.When(r.Unchecked > 0, ", "+format.Count(r.Unchecked)+" not compared")
}

// shown returns the index of the difference on show, or -1.
func (c *View) shown() int {
	if c.picked > 0 && c.picked <= len(c.result().Differences) {
		return c.picked - 1
	}
	return c.result().First()
}

func (c *View) pick(difference int) { c.picked = difference + 1 }

func toneOf(d *model.Difference) kit.Tone {
	switch d.Kind {
	case model.Differs:
		return kit.Bad
	case model.OnlyOne:
		return kit.Warn
	case model.Ahead:
		return kit.Info
	}
	return kit.Neutral
}

func (c *View) columns() []kit.Column {
	return []kit.Column{
		{Title: "Kind"},
		{Title: "Transactions", Class: "num"},
		{Title: "On A", Class: "mono"},
		{Title: "On B", Class: "mono"},
		{Title: "Time (" + c.App.ZoneName() + ")", Class: "mono"},
		{Title: "What differs", Width: "minmax(0,1fr)"},
	}
}

func (c *View) rows() (rows []kit.Row) {
	const longest = 300
	shown := c.shown()
	for i, d := range c.result().Differences {
		reason := format.Line(d.Reason, longest)
		rows = append(rows, kit.Row{Selected: i == shown, Do: func() { c.pick(i) }, Cells: []kit.Cell{
			{Badge: d.Label(), Tone: toneOf(&d)},
			{Text: format.Count(d.Count)},
			spots.Cell(c.App, d.Spots[0]),
			spots.Cell(c.App, d.Spots[1]),
			{Text: c.App.Time(int64(d.Time))},
			{Text: reason, Help: reason},
		}})
	}
	return rows
}

func (c *View) hasLoneGTIDs() bool {
	return slices.ContainsFunc(c.result().Sides[:], func(s model.CompareSide) bool { return s.GTIDs != "" })
}
