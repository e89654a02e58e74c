package undo

import (
	"slices"
	"strings"

	"binlens/core/filter/term"
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/bridge"
	"binlens/ui/export"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// batchRows is the size of a batch. Smaller undos are not offered any.
const batchRows = 10_000

// Dialog shows the plan of an undo, takes decisions and saves the script.
type Dialog struct {
	state.Ref
	seq    int64   // the event that it was opened on, or model.NoEvent
	given  *target // what else it was opened on
	chosen string  // the name of a target; "" for the first

	event     state.Query[model.EventDetail]
	review    state.Query[model.UndoReview]
	options   model.UndoOptions
	conflicts Conflicts
}

// Compute is called by Vugu before each build.
func (c *Dialog) Compute() {
	c.conflicts.Of, c.conflicts.Options = &c.review.Value, &c.options
	if c.seq != model.NoEvent {
		if c.event.Get(c.App, "/event", "seq", format.ID(c.seq), "filter", ""); !c.event.Loaded {
			return
		}
	}
	if !c.App.Ready() || c.needsSelection() {
		return
	}
	if req, ok := c.request("/undo/plan", "from", format.ID(c.conflicts.First)); ok {
		c.review.Ask(c.App, req)
	}
}

func (c *Dialog) request(route string, params ...string) (bridge.Request, bool) {
	req, err := bridge.Post(c.App.Path(route, append(params, "filter", c.target().filter)...), c.options)
	if err != nil {
		c.App.Fail("The undo cannot be planned", err)
	}
	return req, err == nil
}

func (c *Dialog) targets() (targets []target) {
	if d := &c.event.Value; c.event.Loaded && d.Event.Txn != model.NoEvent {
		targets = append(targets, target{theTransaction, term.Txn(d.Event.Txn)})
		if d.Rows != nil {
			targets = append(targets, target{theEvent, term.Event(d.Rows.Seq)})
		}
	}
	if c.given != nil {
		targets = append(targets, *c.given)
	}
	if c.App.Filter != "" {
		targets = append(targets, target{theFilter, c.App.Filter})
	}
	if len(targets) == 0 {
		return []target{{name: everything}}
	}
	return targets
}

func (c *Dialog) target() target {
	targets := c.targets()
	return targets[max(slices.IndexFunc(targets, func(t target) bool { return t.name == c.chosen }), 0)]
}

func (c *Dialog) names() (names []string) {
	for _, t := range c.targets() {
		names = append(names, t.name)
	}
	return names
}

// choose starts again, since decisions were about other rows.
func (c *Dialog) choose(name string) {
	c.chosen, c.options, c.conflicts.First = name, model.UndoOptions{}, 0
	c.review.Reset()
}

func (c *Dialog) chooseFilter(filter string) {
	c.given = &target{theSelection, filter}
	c.choose(theSelection)
}

func (c *Dialog) openRecovery() { export.OpenRecovery(c.App, c.target().filter) }

// needsSelection keeps a stray key from starting on the whole history.
func (c *Dialog) needsSelection() bool {
	return c.target().name == everything && c.chosen == "" && (c.seq == model.NoEvent || c.event.Loaded)
}

func (c *Dialog) progress() state.Progress {
	if c.event.Err != nil {
		return c.event.Progress
	}
	return c.review.Progress
}

// subject says what is being undone.
func (c *Dialog) subject() string {
	const longest = 160
	d, t := &c.event.Value, c.target()
	if t.name != theTransaction && t.name != theEvent && t.name != theRow {
		if c.App.Masked {
			return ""
		}
		return format.Line(t.filter, longest)
	}
	text := format.Place(d.Event.File, d.Event.Position)
	if d.Statement != nil {
		text += "  " + format.Line(d.Statement.Text, longest)
	}
	return text
}

func (c *Dialog) plan() *model.UndoReview { return &c.review.Value }

func (c *Dialog) restored() int64 { return c.plan().Changes - c.plan().LeftAlone }

func (c *Dialog) undecided() string {
	if c.plan().Undecided == 0 {
		return kit.When(c.plan().Conflicts > 0, "all decided")
	}
	return format.Count(c.plan().Undecided) + " undecided"
}

func tableColumns() []kit.Column {
	return []kit.Column{
		{Title: "Table", Width: "fit-content(35%)", Class: "mono"},
		{Title: "Rows to put back", Help: "Deleted rows that are inserted again", Class: "num"},
		{Title: "Rows to remove", Help: "Inserted rows that are deleted", Class: "num"},
		{Title: "Updates to revert", Class: "num"},
		{Title: "In the columns", Width: "minmax(0,1fr)", Class: "mono"},
	}
}

func (c *Dialog) tableRows() (rows []kit.Row) {
	const longest = 120
	count := func(n int64) kit.Cell { return kit.Cell{Text: format.Count(n), Class: kit.When(n == 0, "muted")} }
	for _, t := range c.plan().Tables {
		columns := format.Line(strings.Join(t.Columns, ", "), longest)
		rows = append(rows, kit.Row{Cells: []kit.Cell{
			{Text: format.Line(t.DB+"."+t.Name, longest)}, count(t.Deletes), count(t.Inserts), count(t.Updates), {Text: columns, Help: columns},
		}})
	}
	return rows
}

func (c *Dialog) toggleBatches() { c.options.Batch = batchRows - c.options.Batch }

// outlook says what saving gives.
func (c *Dialog) outlook() string {
	switch p := c.plan(); {
	case p.Refusal != "":
		return p.Refusal
	case p.Undecided > 0:
		return "The script leaves " + format.Plural(p.Undecided, "row") + " alone until you decide."
	case c.App.Masked:
		return "The saved script holds the real values."
	case c.options.Batch > 0:
		return "The script checks every row, and stops before the first batch with one that is not as expected."
	}
	return "The script checks every row, and changes nothing if one is not as expected."
}

func (c *Dialog) save() {
	name := "undo.sql"
	if len(c.plan().Obstacles) > 0 {
		name = "undo-partial.sql"
	}
	if req, ok := c.request("/undo/script"); ok {
		c.App.Save(name, req)
		c.App.Dialog = nil
	}
}
