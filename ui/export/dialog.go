package export

import (
	"cmp"
	"slices"

	"binlens/core/filter/term"
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/bridge"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// What can be exported, as the dialog names it.
const (
	theSelection   = "Selection"
	theFilter      = "Filter"
	theTransaction = "Transaction"
	everything     = "Everything"
)

// Dialog previews an export and saves it.
type Dialog struct {
	state.Ref
	seq   int64  // the event that it was opened on, or model.NoEvent
	given string // the filter that it was opened with

	kind                  kind
	scope                 string // "" for the first
	table                 string // the term for the table of a CSV
	whole, gtids, partial bool

	event    state.Query[model.EventDetail]
	preview  state.Query[model.ExportPreview]
	recovery state.Query[model.RecoveryCommands]
}

// Compute is called by Vugu before each build.
func (c *Dialog) Compute() {
	if c.seq != model.NoEvent {
		if c.event.Get(c.App, "/event", "seq", format.ID(c.seq), "filter", ""); !c.event.Loaded && c.event.Err == nil {
			return
		}
	}
	switch {
	case c.indexing():
	case c.recovers():
		c.recovery.Get(c.App, "/export/recovery", "filter", c.filter())
	default:
		c.preview.Get(c.App, "/export/preview", c.params()...)
	}
}

func (c *Dialog) indexing() bool { return c.App.Status.State == model.StateLoading }
func (c *Dialog) recovers() bool { return c.kind.format == "" }
func (c *Dialog) isSQL() bool    { return c.kind.format == model.ExportSQL }

func (c *Dialog) params() []string {
	return []string{"format", string(c.kind.format), "filter", term.And(c.filter(), c.table),
		"whole", kit.When(c.whole, "1"), "gtids", kit.When(c.gtids, "1"), "partial", kit.When(c.partial, "1")}
}

func (c *Dialog) scopes() (names []string) {
	if c.given != "" {
		return []string{theSelection}
	}
	if c.App.Filter != "" {
		names = append(names, theFilter)
	}
	if c.event.Loaded && c.event.Value.Event.Txn != model.NoEvent {
		names = append(names, theTransaction)
	}
	return append(names, everything)
}

func (c *Dialog) currentScope() string { return cmp.Or(c.scope, c.scopes()[0]) }

func (c *Dialog) filter() string {
	switch c.currentScope() {
	case theSelection:
		return c.given
	case theFilter:
		return c.App.Filter
	case theTransaction:
		return term.Txn(c.event.Value.Event.Txn)
	}
	return ""
}

// subject says what is being exported.
func (c *Dialog) subject() string {
	const longest = 160
	if e := &c.event.Value.Event; c.currentScope() == theTransaction {
		return "of the event at " + format.Place(e.File, e.Position)
	}
	return kit.When(!c.App.Masked, format.Line(c.filter(), longest))
}

func kindNames() (names []string) {
	for _, k := range kinds() {
		names = append(names, k.name)
	}
	return names
}

func (c *Dialog) chooseKind(name string) {
	c.kind = kinds()[slices.Index(kindNames(), name)]
	c.restart()
}

func (c *Dialog) chooseScope(name string) {
	c.scope = name
	c.restart()
}

// restart drops the choices that were about another file.
func (c *Dialog) restart() {
	c.table, c.partial = "", false
	c.preview.Reset()
	c.recovery.Reset()
}

func (c *Dialog) plan() model.ReplayPlan { return *cmp.Or(c.preview.Value.Plan, &model.ReplayPlan{}) }

func tableColumns() []kit.Column {
	return []kit.Column{{Title: "Choose a table", Width: "minmax(0,1fr)", Class: "mono"}, {Title: "Rows", Class: "num"}}
}

func (c *Dialog) tableRows() (rows []kit.Row) {
	for _, t := range c.preview.Value.Tables {
		choose := func() { c.table = term.Table(t.DB, t.Name) }
		rows = append(rows, kit.Row{Cells: []kit.Cell{{Text: format.Table(t.DB, t.Name), Do: choose}, {Text: format.Count(t.Rows)}}})
	}
	return rows
}

func (c *Dialog) previewText() string {
	return c.preview.Value.Text + kit.When(c.preview.Value.Clipped, "…")
}

// refusal says why there is nothing to save, or is empty.
func (c *Dialog) refusal() string {
	switch p := &c.preview.Value; {
	case len(c.plan().Obstacles) > 0 && !c.partial:
		return "Some of the selection cannot be replayed."
	case p.Plan != nil && p.Plan.Transactions == 0:
		return "The selection has no committed changes."
	case len(p.Tables) > 1:
		return "A CSV holds the rows of one table."
	case p.Plan == nil && len(p.Tables) == 0 && (c.kind.format == model.ExportRowsCSV || p.Text == "" && !p.Hidden):
		return "The selection has no rows."
	}
	return ""
}

func (c *Dialog) outlook() string {
	return cmp.Or(c.refusal(), kit.When(c.preview.Value.Hidden, "The preview is hidden. The saved file holds the real values and passwords."))
}

func (c *Dialog) fileName() string {
	return c.kind.stem + kit.When(len(c.plan().Obstacles) > 0, "-partial") + c.kind.extension
}

func (c *Dialog) save() {
	c.App.Save(c.fileName(), bridge.Get(c.App.Path("/export", c.params()...)))
	c.App.Dialog = nil
}

// Command shows a shell command, and copies it.
type Command struct{ Title, Text string }
