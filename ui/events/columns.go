package events

import (
	"slices"
	"unicode/utf8"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
)

type columnID int

const (
	fileColumn columnID = iota
	positionColumn
	sourceFileColumn
	sourcePositionColumn
	sizeColumn
	timeColumn
	serverColumn
	gtidColumn
	typeColumn
	tableColumn
	rowsColumn
	summaryColumn
	columnCount
)

// Pixels: a character of the widest 12px font in --mono, and twice --pad in the style sheet.
const (
	charWidth   = 7.45
	cellPadding = 14
)

// summaryRoom is how many characters beyond its least the summary should have.
const summaryRoom = 16

// column is a column's title, and the bounds of its width in characters.
type column struct {
	kit.Column
	least, most int
	indent      int // characters before the text
}

func allColumns(app *state.State) [columnCount]column {
	when := "Time (" + app.ZoneName() + ")"
	columns := [columnCount]column{
		fileColumn:           {kit.Column{Title: "File", Class: "muted"}, 13, nameLength, 0},
		positionColumn:       {kit.Column{Title: "Position", Class: "num", Help: "Where the event starts"}, 8, 20, 0},
		sourceFileColumn:     {kit.Column{Title: "Source file", Class: "muted"}, 13, nameLength, 0},
		sourcePositionColumn: {kit.Column{Title: "Source position", Class: "num", Help: "Where the event starts in the source's log"}, 13, 20, 0},
		sizeColumn:           {kit.Column{Title: "Size", Class: "num muted"}, 8, 12, 0},
		timeColumn:           {kit.Column{Title: when, Class: "when", Help: when}, 19, 19, 0},
		serverColumn:         {kit.Column{Title: "Server", Class: "num muted", Help: "Server id"}, 6, 10, 0},
		gtidColumn:           {kit.Column{Title: "GTID", Class: "gtid"}, 4, gtidLength, 0},
		typeColumn:           {kit.Column{Title: "Type", Class: "type"}, 16, 32, 2},
		tableColumn:          {kit.Column{Title: "Table"}, 14, 26, 0},
		rowsColumn:           {kit.Column{Title: "Rows", Class: "num"}, 5, 14, 0},
		summaryColumn:        {kit.Column{Title: "Summary"}, 24, 24, 0},
	}
	for _, log := range app.Inputs(model.InputLog) {
		columns[positionColumn].least = max(columns[positionColumn].least, len(format.ID(log.Size)))
	}
	if app.Status.Relay {
		columns[fileColumn].Title = "Relay file"
		columns[positionColumn].Title, columns[positionColumn].least = "Relay position", 12
	}
	return columns
}

// layout decides which columns are shown, and how wide. A column grows when a
// wider value comes on screen and never shrinks, so that it soon stays still.
type layout struct {
	all    [columnCount]column
	widest [columnCount]int
	shown  []columnID
}

func (l *layout) pixels(id columnID) int {
	c := &l.all[id]
	return int(float64(min(max(l.widest[id], c.least), c.most)+c.indent)*charWidth) + 1 + cellPadding
}

// arrange returns the columns for a table of some width. Where the summary
// would not fit, the least telling columns make way: the detail pane has them.
func (l *layout) arrange(app *state.State, width float64) []kit.Column {
	l.all, l.shown = allColumns(app), l.shown[:0]
	width -= summaryRoom * charWidth
	for id := range columnCount {
		if app.Status.Relay || id != sourceFileColumn && id != sourcePositionColumn {
			l.shown = append(l.shown, id)
			width -= float64(l.pixels(id))
		}
	}
	for _, spare := range []columnID{serverColumn, sizeColumn, fileColumn} {
		if width < 0 && (spare != fileColumn || len(app.Inputs(model.InputLog)) == 1) {
			l.shown = slices.DeleteFunc(l.shown, func(id columnID) bool { return id == spare })
			width += float64(l.pixels(spare))
		}
	}
	columns := make([]kit.Column, len(l.shown))
	for i, id := range l.shown {
		columns[i] = l.all[id].Column
		if columns[i].Width = format.ID(l.pixels(id)) + "px"; id == summaryColumn {
			columns[i].Width = "minmax(" + columns[i].Width + ",1fr)"
		}
	}
	return columns
}

// cells returns an event's cells, and has the columns grow to fit them.
func (l *layout) cells(app *state.State, event *model.EventRow) []kit.Cell {
	cells := make([]kit.Cell, len(l.shown))
	for i, id := range l.shown {
		cells[i] = cell(app, id, event)
		if length := min(utf8.RuneCountInString(cells[i].Text), l.all[id].most); length > l.widest[id] {
			l.widest[id] = length
			app.Rebuild()
		}
	}
	return cells
}
