package events

import (
	"strings"
	"unicode/utf8"

	"binlens/core/model"
	"binlens/ui/format"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// Characters shown in a cell, and on hover.
const (
	cellLength = 200
	helpLength = 1000
	nameLength = 22 // of a file's name
	gtidLength = 18
)

// layout holds the widths of the columns, in characters. They fit the usual
// values and grow when a wider one comes on screen, but never shrink.
type layout struct {
	file, position, sourceFile, size, server, gtid, kind, table, rows int
}

func newLayout() layout {
	return layout{file: 13, position: 8, sourceFile: 13, size: 8, server: 6, gtid: 4, kind: 17, table: 14, rows: 5}
}

// widen makes room for an event, and reports whether that changed anything.
func (l *layout) widen(event *model.EventRow) bool {
	before := *l
	fit := func(width *int, text string, limit int) {
		*width = max(*width, min(utf8.RuneCountInString(text), limit))
	}
	fit(&l.file, event.File, nameLength)
	fit(&l.sourceFile, event.SourceFile, nameLength)
	fit(&l.position, format.ID(event.Position), cellLength)
	fit(&l.size, format.Size(event.Size), cellLength)
	fit(&l.server, format.ID(event.ServerID), cellLength)
	fit(&l.gtid, shortGTID(event.GTID), gtidLength)
	fit(&l.kind, kit.When(event.Inner, "  ")+event.Type, 24)
	fit(&l.table, event.Table, 26)
	if event.Rows != nil {
		fit(&l.rows, format.Count(*event.Rows), cellLength)
	}
	return *l != before
}

// chars returns the width of a column that holds n characters of data.
func chars(n int) string { return "calc(" + format.ID(n) + "*var(--char) + 2*var(--pad))" }

func (l *layout) columns(app *state.State) []kit.Column {
	columns := []kit.Column{
		{Title: "File", Width: chars(l.file), Class: "muted"},
		{Title: "Position", Width: chars(l.position), Class: "num", Help: "Where the event starts"},
	}
	if app.Status.Relay {
		columns[0].Title, columns[1].Title, columns[1].Width = "Relay file", "Relay position", chars(12)
		columns = append(columns,
			kit.Column{Title: "Source file", Width: chars(l.sourceFile), Class: "muted"},
			kit.Column{Title: "Source position", Width: chars(13), Class: "num", Help: "Where the event starts in the source server's log"})
	}
	when := "Time (" + app.ZoneName() + ")"
	return append(columns,
		kit.Column{Title: "Size", Width: chars(l.size), Class: "num muted"},
		kit.Column{Title: when, Width: chars(19), Class: "when", Help: when},
		kit.Column{Title: "Server", Width: chars(l.server), Class: "num muted", Help: "Server id"},
		kit.Column{Title: "GTID", Width: chars(l.gtid), Class: "gtid"},
		kit.Column{Title: "Type", Width: chars(l.kind + 2), Class: "type"},
		kit.Column{Title: "Table", Width: chars(l.table)},
		kit.Column{Title: "Rows", Width: chars(l.rows), Class: "num"},
		kit.Column{Title: "Summary", Width: "minmax(" + chars(30) + ",1fr)"})
}

func cells(app *state.State, event *model.EventRow) []kit.Cell {
	cells := make([]kit.Cell, 0, 12)
	position := kit.Cell{Text: format.ID(event.Position)}
	if event.Inner {
		position = kit.Cell{Text: "↳", Class: "muted", Help: "Inside the compressed transaction at " + position.Text}
	}
	cells = append(cells, fileCell(event.File), position)
	if app.Status.Relay {
		cells = append(cells, fileCell(event.SourceFile),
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
	table := format.Line(event.Table, cellLength)
	return append(cells,
		kit.Cell{Text: format.Size(event.Size), Help: format.Plural(event.Size, "byte")},
		when,
		kit.Cell{Text: server},
		kit.Cell{Text: tail(shortGTID(event.GTID), gtidLength), Help: event.GTID, Filter: kit.When(event.GTID != "", "gtid:"+event.GTID)},
		kit.Cell{Text: event.Type, Help: event.Type, Tone: kit.Tone(event.Change)},
		kit.Cell{Text: table, Help: table, Filter: event.TableTerm},
		rows,
		summary(event))
}

// shortGTID keeps the start of a server's UUID, which is where two differ.
func shortGTID(gtid string) string {
	if uuid, rest, ok := strings.Cut(gtid, ":"); ok && len(uuid) > 8 {
		return uuid[:6] + "…:" + rest
	}
	return gtid
}

// tail drops the start of a long name, since its number is at the end.
func tail(name string, limit int) string {
	if runes := []rune(name); len(runes) > limit {
		return "…" + string(runes[len(runes)-limit+1:])
	}
	return name
}

func fileCell(name string) kit.Cell {
	short := tail(name, nameLength)
	return kit.Cell{Text: short, Help: kit.When(short != name, name)}
}

func summary(event *model.EventRow) kit.Cell {
	cell := kit.Cell{Text: format.Line(event.Summary, cellLength), Class: kit.When(!event.SQL && !event.Damaged, "muted")}
	cell.Help = format.Line(event.Summary, helpLength)
	switch {
	case event.Damaged:
		cell.Badge, cell.Tone = "damage", kit.Bad
	case event.Outcome != model.Committed && (event.Change != "" || event.Span == model.SpanFirst):
		cell.Badge, cell.Tone = event.Outcome.String(), kit.Warn
	}
	return cell
}

// rowClass says how a row joins the one above it, which is nil if not in hand.
func rowClass(event, above *model.EventRow, filtered bool) string {
	class := kit.When(event.Inner, " inner") + kit.When(event.Damaged, " damaged") +
		kit.When(event.Outcome == model.RolledBack && event.Change != "", " void")
	if !filtered { // a bracket would claim that nothing lies between the rows
		class += " " + string(event.Span)
	}
	switch {
	case above == nil:
		return class
	case above.Txn != event.Txn:
		return class + " parted"
	}
	return class + " continued"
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
