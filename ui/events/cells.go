package events

import (
	"strings"
	"time"

	"binlens/core/filter/term"
	"binlens/core/format"
	"binlens/core/model"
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

// cell returns what one column shows of an event.
func cell(app *state.State, id columnID, event *model.EventRow) kit.Cell {
	switch id {
	case fileColumn:
		c := fileCell(event.File)
		c.Filter = term.File(event.File)
		return c
	case positionColumn:
		if event.Inner {
			return kit.Cell{Text: "↳", Class: "muted", Help: "Inside the compressed transaction at " + format.ID(event.Position)}
		}
		return kit.Cell{Text: format.ID(event.Position)}
	case sourceFileColumn:
		return fileCell(event.SourceFile)
	case sourcePositionColumn:
		return kit.Cell{Text: kit.When(event.SourceFile != "", format.ID(event.SourcePosition))}
	case sizeColumn:
		return kit.Cell{Text: format.Size(event.Size), Help: format.Plural(event.Size, "byte"), Filter: term.AtLeast(event.Size)}
	case timeColumn:
		if event.Time == 0 {
			return kit.Cell{}
		}
		return kit.Cell{Text: app.Time(event.Time), Filter: term.Time(moment(app, event), moment(app, event))}
	case serverColumn:
		if event.Time == 0 && event.ServerID == 0 {
			return kit.Cell{}
		}
		return kit.Cell{Text: format.ID(event.ServerID), Filter: term.Server(event.ServerID)}
	case gtidColumn:
		return kit.Cell{Text: tail(shortGTID(event.GTID), gtidLength), Help: event.GTID, Filter: kit.When(event.GTID != "", term.GTID(event.GTID))}
	case typeColumn:
		return kit.Cell{Text: event.Type, Tone: kit.Tone(event.Change), Filter: typeTerm(event)}
	case tableColumn:
		name := format.Line(event.Table, cellLength)
		return kit.Cell{Text: name, Help: name, Filter: event.TableTerm}
	case rowsColumn:
		return rowsCell(event)
	}
	return summary(event)
}

func moment(app *state.State, event *model.EventRow) time.Time {
	return time.Unix(event.Time, 0).In(app.Zone())
}

func typeTerm(event *model.EventRow) string {
	if event.Damaged {
		return term.Status("damaged")
	}
	return term.Type(event.Type)
}

func rowsCell(event *model.EventRow) kit.Cell {
	switch {
	case event.Rows == nil:
		return kit.Cell{}
	case event.Matching < *event.Rows:
		return kit.Cell{Text: format.Count(event.Matching) + " of " + format.Count(*event.Rows), Help: "Rows that match the filter"}
	}
	return kit.Cell{Text: format.Count(*event.Rows)}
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
	c := kit.Cell{Text: format.Line(event.Summary, cellLength), Class: kit.When(!event.SQL && !event.Damaged, "muted")}
	c.Help = format.Line(event.Summary, helpLength)
	switch {
	case event.Damaged:
		c.Badge, c.Tone = "damage", kit.Bad
	case event.Outcome != model.Committed && (event.Change != "" || event.Span == model.SpanFirst):
		c.Badge, c.Tone = event.Outcome.String(), kit.Warn
	}
	return c
}
