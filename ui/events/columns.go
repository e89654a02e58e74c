package events

import (
	"strings"

	"binlens/core/model"
	"binlens/ui/format"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// Characters of a summary shown in its cell, and on hover.
const (
	summaryLength = 240
	helpLength    = 1000
)

// layout sizes the columns from the open files, so that they stay still while scrolling.
type layout struct {
	relay                bool
	nameSize, numberSize int // characters
}

func (l *layout) update(app *state.State) {
	*l = layout{relay: app.Status.Relay, nameSize: len("Relay file"), numberSize: len("Position")}
	for _, log := range app.Inputs(model.InputLog) {
		l.nameSize = min(max(l.nameSize, len(log.Name)), 22)
		l.numberSize = max(l.numberSize, len(format.ID(log.Size))+1)
	}
}

// chars returns the width of a column that holds n characters of data.
func chars(n int) string { return "calc(" + format.ID(n) + "*var(--char) + 2*var(--pad))" }

func (l *layout) columns(app *state.State) []kit.Column {
	columns := []kit.Column{
		{Title: "File", Width: chars(l.nameSize), Class: "muted tail"},
		{Title: "Position", Width: chars(l.numberSize), Class: "num", Help: "Where the event starts"},
	}
	if l.relay {
		columns[0].Title, columns[1].Title, columns[1].Width = "Relay file", "Relay position", chars(12)
		columns = append(columns,
			kit.Column{Title: "Source file", Width: chars(16), Class: "muted tail"},
			kit.Column{Title: "Source position", Width: chars(13), Class: "num", Help: "Where the event starts in the source server's log"})
	}
	return append(columns,
		kit.Column{Title: "Size", Width: chars(9), Class: "num muted"},
		kit.Column{Title: "Time (" + app.ZoneName() + ")", Width: chars(19), Class: "when"},
		kit.Column{Title: "Server", Width: chars(6), Class: "num muted", Help: "Server id"},
		kit.Column{Title: "GTID", Width: chars(16), Class: "gtid tail"},
		kit.Column{Title: "Type", Width: chars(21), Class: "type"},
		kit.Column{Title: "Table", Width: "minmax(" + chars(16) + ",1fr)"},
		kit.Column{Title: "Rows", Width: chars(6), Class: "num"},
		kit.Column{Title: "Summary", Width: "minmax(" + chars(24) + ",4fr)"})
}

func (l *layout) cells(app *state.State, event *model.EventRow) []kit.Cell {
	cells := make([]kit.Cell, 0, 12)
	position := kit.Cell{Text: format.ID(event.Position)}
	if event.Inner {
		position = kit.Cell{Text: "↳", Class: "muted", Help: "Inside the compressed transaction at " + position.Text}
	}
	cells = append(cells, kit.Cell{Text: event.File, Help: event.File}, position)
	if l.relay {
		cells = append(cells, kit.Cell{Text: event.SourceFile, Help: event.SourceFile},
			kit.Cell{Text: kit.When(event.SourcePosition > 0, format.ID(event.SourcePosition))})
	}
	var when, rows kit.Cell
	if event.Time != 0 {
		when.Text = app.Time(event.Time)
	}
	if event.Rows != nil {
		rows.Text = format.Count(*event.Rows)
	}
	server := kit.When(event.Time != 0 || event.ServerID != 0, format.ID(event.ServerID))
	table := format.Line(event.Table, summaryLength)
	return append(cells,
		kit.Cell{Text: format.Size(event.Size), Help: format.Plural(event.Size, "byte")},
		when,
		kit.Cell{Text: server, Help: server},
		kit.Cell{Text: shortGTID(event.GTID), Help: event.GTID, Filter: kit.When(event.GTID != "", "gtid:"+event.GTID)},
		kit.Cell{Text: event.Type, Help: event.Type, Tone: kit.Tone(event.Change)},
		kit.Cell{Text: table, Help: table, Filter: event.TableTerm},
		rows,
		summary(event))
}

// shortGTID keeps the start of a server's UUID, which is where two differ.
func shortGTID(gtid string) string {
	if uuid, rest, ok := strings.Cut(gtid, ":"); ok && len(uuid) > 8 {
		return uuid[:max(min(14-len(rest), 8), 4)] + "…:" + rest
	}
	return gtid
}

func summary(event *model.EventRow) kit.Cell {
	cell := kit.Cell{Text: format.Line(event.Summary, summaryLength), Class: kit.When(!event.SQL && !event.Damaged, "muted")}
	cell.Help = format.Line(event.Summary, helpLength)
	switch {
	case event.Damaged:
		cell.Badge, cell.Tone = "damage", kit.Bad
	case event.Outcome != model.Committed && (event.Change != "" || event.Span == model.SpanFirst):
		cell.Badge, cell.Tone = event.Outcome.String(), kit.Warn
	}
	return cell
}

func rowClass(event *model.EventRow) string {
	return string(event.Span) + kit.When(event.Inner, " inner") + kit.When(event.Damaged, " damaged") +
		kit.When(event.Outcome == model.RolledBack && event.Change != "", " void")
}

func fileAndPosition(event *model.EventRow) string {
	return event.File + ":" + format.ID(event.Position)
}

// actions returns a row's menu.
func actions(app *state.State, event *model.EventRow) []state.Action {
	copying := func(what, text string) state.Action {
		return state.Action{Label: "Copy " + what, Do: func() { app.Copy("the "+what, text) }}
	}
	narrowing := func(what, term string) state.Action {
		return state.Action{Label: "Show only this " + what, Do: func() { app.Narrow(term) }}
	}
	items := []state.Action{copying("position", format.ID(event.Position)), copying("file and position", fileAndPosition(event))}
	if event.GTID != "" {
		items = append(items, copying("GTID", event.GTID), narrowing("transaction", "gtid:"+event.GTID))
	}
	if event.TableTerm != "" {
		items = append(items, narrowing("table", event.TableTerm))
	}
	if app.Filter != "" {
		items = append(items, state.Action{Label: "Show among all events", Do: func() {
			app.Go(state.Place{View: state.EventsView, Selected: event.Seq})
		}})
	}
	return items
}
