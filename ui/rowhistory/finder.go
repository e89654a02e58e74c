package rowhistory

import (
	"slices"
	"strings"

	"binlens/core/filter/term"
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// summaryRunes is more than fits on a line.
const summaryRunes = 300

// Finder is the form that names a row and, until one is named, the suggestions for it.
type Finder struct {
	state.Ref
	Query model.HistoryQuery

	tables state.Query[[]model.HistoryTable]
	latest state.Query[[]model.RecentChange]
	table  string
	fields []field
	shown  model.HistoryQuery
	logSet int64
}

// field is one column with the value typed for it.
type field struct{ column, text string }

// Compute is called by Vugu before each build.
func (c *Finder) Compute() {
	if c.logSet != c.App.LogSet() {
		c.logSet, c.table, c.fields = c.App.LogSet(), "", nil
	}
	if c.Query != c.shown && c.Query.Where != c.where() {
		for i := range c.fields {
			c.fields[i].text = "" // it is of another row
		}
	}
	c.shown = c.Query
	c.tables.Get(c.App, "/history/tables", "filter", "")
	if !namesRow(c.Query) {
		c.latest.Get(c.App, "/history/latest", "table", c.chosen().Name, "filter", term.And(c.App.Filter, c.terms(contains)))
	}
}

func contains(column, text string) string { return term.Column(column) + " ~ " + term.Quote(text) }

// chosen returns the table that is typed, with or without its database.
func (c *Finder) chosen() (found model.HistoryTable) {
	text := strings.TrimSpace(c.table)
	for _, t := range c.tables.Value {
		if t.Name == text {
			return t
		} else if found.Name == "" && strings.HasSuffix(t.Name, "."+text) {
			found = t
		}
	}
	return found
}

// choose gives the form a field for each column of the table's key.
func (c *Finder) choose(text string) {
	previous := c.chosen().Name
	c.table = text
	t := c.chosen()
	if t.Name == previous {
		return
	}
	c.fields = nil
	for _, name := range t.Key {
		c.fields = append(c.fields, field{column: name})
	}
	if len(c.fields) == 0 {
		c.addField()
	}
}

func (c *Finder) addField() {
	for _, name := range c.chosen().Columns {
		if !slices.ContainsFunc(c.fields, func(f field) bool { return f.column == name }) {
			c.fields = append(c.fields, field{column: name})
			return
		}
	}
}

func (c *Finder) where() string { return c.terms(term.Equals) }

func (c *Finder) terms(write func(column, text string) string) string {
	var terms []string
	for _, f := range c.fields {
		if f.text != "" {
			terms = append(terms, write(f.column, f.text))
		}
	}
	return strings.Join(terms, " ")
}

func (c *Finder) submit() {
	if c.where() != "" {
		c.App.Show(state.HistoryView, subjectOf(model.HistoryQuery{Table: strings.TrimSpace(c.table), Where: c.where()}))
	}
}

func (c *Finder) hint() string {
	switch t := c.chosen(); {
	case c.table == "":
		return "Name a table and a key, or press History on any row."
	case t.Name == "":
		return "No table of that name has rows in these logs."
	case len(t.Key) == 0:
		return "No key is known: choose the columns that identify a row."
	}
	return ""
}

func tableColumns() []kit.Column {
	return []kit.Column{{Title: "Table", Width: "minmax(0,1fr)", Class: "mono"}, {Title: "Key", Width: "fit-content(30%)", Class: "mono muted"}, {Title: "Changes", Class: "num"}}
}

func (c *Finder) tableRows() (rows []kit.Row) {
	chosen := c.chosen().Name
	for _, t := range c.tables.Value {
		key := strings.Join(t.Key, ", ") + kit.When(len(t.Key) == 0, "none known")
		rows = append(rows, kit.Row{
			Cells: []kit.Cell{{Text: t.Name}, {Text: key}, {Text: format.Count(t.Rows)}}, Selected: t.Name == chosen,
			Do: func() { c.choose(t.Name); c.App.Focus("history-value-0") },
		})
	}
	return rows
}

func (c *Finder) latestColumns() []kit.Column {
	return []kit.Column{{Title: "Time (" + c.App.ZoneName() + ")", Class: "mono muted"}, {Title: "Table", Width: "fit-content(35%)", Class: "mono"}, {Title: "Row", Width: "minmax(0,1fr)", Class: "mono"}}
}

func (c *Finder) latestRows() (rows []kit.Row) {
	for _, change := range c.latest.Value {
		rows = append(rows, kit.Row{
			Cells: []kit.Cell{
				{Text: c.App.Time(int64(change.Time))}, {Text: change.Table, Badge: change.Op, Tone: kit.Tone(change.Op)},
				{Text: format.Line(change.Summary, summaryRunes)},
			},
			Do: func() { c.App.Show(state.HistoryView, term.Row(change.Seq, change.Row)) },
		})
	}
	return rows
}

// suggestions returns the few tables whose names hold what is typed.
func (c *Finder) suggestions() (names []string) {
	const most = 50
	for _, t := range c.tables.Value {
		if len(names) < most && strings.Contains(strings.ToLower(t.Name), strings.ToLower(c.table)) {
			names = append(names, t.Name)
		}
	}
	return names
}
