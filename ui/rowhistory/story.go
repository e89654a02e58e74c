package rowhistory

import (
	"slices"
	"strings"
	"time"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
	"binlens/ui/values"
)

// pageSteps is how many steps are drawn at once.
const pageSteps = 40

// Story shows the history of the row that a query names.
type Story struct {
	state.Ref
	Query model.HistoryQuery

	history state.Query[model.History]
	shown   model.HistoryQuery
	choices
}

// choices are what the user has picked within one history.
type choices struct {
	holder, from int
	step         int    // whose state is shown; 0 for that at the moment
	moment, time string // as asked for, and as being typed
	typing       bool
}

// Compute is called by Vugu before each build.
func (c *Story) Compute() {
	if c.shown != c.Query {
		c.shown, c.choices = c.Query, choices{}
		c.history.Reset()
	}
	q := c.Query
	c.history.Get(c.App, "/history", "row", q.Row, "table", q.Table, "where", q.Where, "by", q.By,
		"holder", format.ID(c.holder), "from", format.ID(c.from), "count", format.ID(pageSteps), "step", format.ID(c.step), "at", c.moment)
}

func (c *Story) title() string {
	h := &c.history.Value
	var key []string
	for _, column := range h.Key {
		key = append(key, column.Name+" = "+values.Text(column.After))
	}
	return h.DB + "." + h.Table + "  " + strings.Join(key, ", ")
}

// whoNote says how to get from a deletion to a person.
func (c *Story) whoNote() string {
	switch last := c.history.Value.Last; {
	case last == nil || !c.gone():
		return ""
	case last.ThreadID == 0:
		return "This log names neither the connection nor the account. Look the time up in the audit or general log."
	}
	return "A binary log names the connection, not the account. Look the thread up in the audit or general log."
}

func (c *Story) verdict() string {
	h := &c.history.Value
	if len(h.Holders) == 0 {
		return "The logs hold no change to such a row. Values must match exactly, in case too."
	}
	if h.Last == nil {
		return h.Verdict() + "."
	}
	who := " on server " + format.ID(h.Last.ServerID)
	if h.Last.ThreadID != 0 {
		who = " by thread " + format.ID(h.Last.ThreadID) + who
	}
	return h.Verdict() + " at " + c.App.Time(int64(h.Last.Time)) + " " + c.App.ZoneName() + who + "."
}

func (c *Story) gone() bool {
	h := &c.history.Value
	return h.Last != nil && h.Holders[h.Holder].Fate != model.RowExists
}

// followBy offers the columns by which a row without a key can be followed.
func (c *Story) followBy() (actions []state.Action) {
	const most = 20
	for _, column := range c.history.Value.State.Columns {
		if q := c.Query; len(actions) < most {
			q.By = column.Name
			actions = append(actions, state.Action{Label: column.Name, Do: func() { c.App.Show(state.HistoryView, subjectOf(q)) }})
		}
	}
	return actions
}

func (c *Story) keyless() bool {
	h := &c.history.Value
	return h.State != nil && len(h.State.Columns) > 0 && (len(h.Key) == 0 || c.Query.By != "")
}

func (c *Story) holderColumns() []kit.Column {
	zone := " (" + c.App.ZoneName() + ")"
	return []kit.Column{
		{Title: "First change" + zone, Class: "mono"}, {Title: "Last change", Class: "mono"}, {Title: "Changes", Class: "num"},
		{Title: "Server", Class: "num"}, {Title: "At the end", Width: "minmax(0,1fr)"},
	}
}

func (c *Story) holderRows() (rows []kit.Row) {
	for i, h := range slices.Backward(c.history.Value.Holders) {
		rows = append(rows, kit.Row{
			Cells: []kit.Cell{
				{Text: c.App.Time(int64(h.First))}, {Text: c.App.Time(int64(h.Last))}, {Text: format.Count(h.Changes)},
				{Text: format.ID(h.ServerID)}, {Text: string(h.Fate)},
			},
			Selected: i == c.history.Value.Holder, Do: func() { c.choices = choices{holder: i + 1} },
		})
	}
	return rows
}

func (c *Story) stepsTitle() string {
	h := &c.history.Value
	if len(h.Steps) == h.Total || len(h.Steps) == 0 {
		return format.Plural(h.Total, "step")
	}
	return "Steps " + format.Count(h.Steps[0].Number) + " to " + format.Count(h.Steps[len(h.Steps)-1].Number) + " of " + format.Count(h.Total)
}

// pages lists the buttons that move through a long history.
func (c *Story) pages() []kit.Button {
	last := (c.history.Value.Total - 1) / pageSteps * pageSteps
	if last <= 0 {
		return nil
	}
	to := func(label string, from int) kit.Button {
		from = min(max(from, 0), last)
		return kit.Button{Label: label, Disabled: from == c.from, Do: func() { c.from = from }}
	}
	return []kit.Button{to("First", 0), to("Earlier", c.from-pageSteps), to("Later", c.from+pageSteps), to("Last", last)}
}

func (c *Story) choose(step int) {
	c.step, c.moment, c.typing = step, "", false
	if step > 0 {
		c.from = (step - 1) / pageSteps * pageSteps
	}
}

// typedTime is the time in the form: that of the chosen step or the last change, until another is typed.
func (c *Story) typedTime() string {
	h := &c.history.Value
	if c.typing {
		return c.time
	} else if i := slices.IndexFunc(h.Steps, func(s model.HistoryStep) bool { return s.Number == c.step }); i >= 0 {
		return c.App.Time(int64(h.Steps[i].Time))
	} else if h.Last != nil {
		return c.App.Time(int64(h.Last.Time))
	}
	return ""
}

// validTime keeps a slip from failing the request, which would take the form away with the answer.
func (c *Story) validTime() bool {
	return slices.ContainsFunc([]string{time.DateTime, "2006-01-02 15:04", time.DateOnly}, func(layout string) bool {
		text := strings.TrimSpace(c.typedTime())
		_, err := time.Parse(layout, text)
		return err == nil && len(text) == len(layout)
	})
}

func (c *Story) showMoment() {
	if !c.validTime() {
		return
	}
	c.time, c.typing, c.step = c.typedTime(), true, 0
	c.moment = strings.TrimSpace(c.time)
}

func (c *Story) stateTitle() string {
	switch {
	case c.step > 0:
		return "State after step " + format.Count(c.step)
	case c.moment != "":
		return "State at " + c.moment
	}
	return "Last known state"
}

func fateTone(fate model.RowFate) kit.Tone {
	if fate == model.RowExists {
		return kit.Good
	}
	return kit.Bad
}

// stateColumns heads the last column only if some value is older than the rest.
func stateColumns(rows []kit.Row) []kit.Column {
	older := slices.ContainsFunc(rows, func(row kit.Row) bool { return row.Cells[2].Text != "" })
	return []kit.Column{
		{Title: "Column", Width: "fit-content(40%)", Class: "mono"}, {Title: "Value", Width: "minmax(0,1fr)", Class: "wrap"},
		{Title: kit.When(older, "As of"), Help: "The last step that logged the value, where later ones left it out", Class: "num"},
	}
}

func (c *Story) stateRows() (rows []kit.Row) {
	columns, newest := c.history.Value.State.Columns, 0
	for _, column := range columns {
		newest = max(newest, column.Step)
	}
	for _, column := range columns {
		cells := []kit.Cell{{Text: column.Name, Class: kit.When(column.Key, "key")}, {Text: "unknown", Class: "value is-not-logged"}, {}}
		if column.Value != nil {
			cells[1] = values.Cell(column.Value)
		}
		if column.Value != nil && column.Step < newest {
			cells[2] = kit.Cell{Text: "step " + format.Count(column.Step), Do: func() { c.choose(column.Step) }}
		}
		rows = append(rows, kit.Row{Cells: cells})
	}
	return rows
}

// dot places a step of the page on a time axis.
func (c *Story) dot(s *model.HistoryStep) string {
	first, last := c.span()
	return strings.Replace(kit.Width(format.Share(s.Time-first, last-first)), "width", "left", 1)
}

func (c *Story) span() (first, last uint32) {
	for i, s := range c.history.Value.Steps {
		if last = max(last, s.Time); i == 0 || s.Time < first {
			first = s.Time
		}
	}
	return first, last
}

// axis returns the labels of the ends of the time axis, or none if it has no length.
func (c *Story) axis() []string {
	if first, last := c.span(); first < last {
		return []string{c.App.Time(int64(first)), c.App.Time(int64(last)) + " " + c.App.ZoneName()}
	}
	return nil
}
