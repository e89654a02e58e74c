// Package kit holds the components that the views are made of. Their styles
// are in public/css/kit.css.
package kit

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/vugu/vugu"

	"binlens/core/format"
	"binlens/ui/state"
)

// Tone gives a badge, notice, cell or bar a colour that means something.
type Tone string

// The tones. The zero value is neutral.
const (
	Info    Tone = "info"
	Good    Tone = "good"
	Warn    Tone = "warn"
	Bad     Tone = "bad"
	Insert  Tone = "insert"
	Update  Tone = "update"
	Delete  Tone = "delete"
	DDL     Tone = "ddl"
	Neutral Tone = ""
)

// Column is a column of a Table or a Grid.
type Column struct {
	Title string
	Help  string // shown on hovering over the title
	Width string // a CSS grid track, such as "90px" or "minmax(200px,1fr)"; in a Table, "" fits the content
	Class string // for the title and every cell: "num" (right-aligned), "mono", "muted", "wrap"
}

// Cell is one cell of a Row. Only Text is needed.
type Cell struct {
	Text   string
	Help   string  // shown on hover
	Class  string  // added to the column's
	Badge  string  // a label before the text
	Tone   Tone    // of the badge or the bar, else of the text
	Bar    float64 // draws a bar under the text, from 0 to 1
	Do     func()  // makes the text a link
	Filter string  // a term that a button in the cell adds to the filter
}

// StatementCell shows the start of a statement, or says that it was not logged.
func StatementCell(sql string) Cell {
	const longest = 400
	if sql == "" {
		return Cell{Text: "not logged", Class: "absent",
			Help: "Servers log statements beside rows with binlog_rows_query_log_events (MySQL) or binlog_annotate_row_events (MariaDB)."}
	}
	return Cell{Text: format.Line(sql, longest), Help: sql}
}

// Row is one row of a Table or a Grid.
type Row struct {
	Cells    []Cell
	Class    string
	Selected bool
	Do       func()                // on a double click or Enter in a Grid, on a click in a Table
	Menu     func() []state.Action // on a right click or the menu key
}

// Line draws a Row.
type Line struct {
	state.Ref
	Row     Row
	Columns []Column
	Attrs   vugu.VGAttributeListerFunc
	Titles  string // in a Grid, the start of the ids of the column titles
	Click   func()
	// NoFilters leaves out the buttons for Cell.Filter.
	NoFilters bool
}

func (c *Line) cellAttrs(i int, cell *Cell) vugu.VGAttributeListerFunc {
	return func() []vugu.VGAttribute {
		attrs := make([]vugu.VGAttribute, 2, 4)
		attrs[0] = attr("role", "cell")
		attrs[1] = attr("class", classes("cell", c.Columns[i].Class, cell.Class, When(!c.plain(cell), "mixed")))
		if cell.Badge == "" && cell.Bar == 0 && cell.Tone != Neutral {
			attrs[1].Val += " toned " + string(cell.Tone)
		}
		if c.Titles != "" {
			attrs[0].Val = "gridcell"
			attrs = append(attrs, attr("aria-describedby", c.Titles+strconv.Itoa(i)))
		}
		if help := c.help(i, cell); help != "" {
			attrs = append(attrs, attr("title", help))
		}
		return attrs
	}
}

// help is shown on hover. In a Table, it falls back on text that may be clipped.
func (c *Line) help(i int, cell *Cell) string {
	const alwaysFits = 20
	if column := &c.Columns[i]; cell.Help == "" && c.Titles == "" && len(cell.Text) > alwaysFits &&
		column.Width != "" && !strings.Contains(column.Class, "wrap") {
		return cell.Text
	}
	return cell.Help
}

func (c *Line) click() {
	if c.Click != nil {
		c.Click()
	}
}

// run does a cell's action in place of the row's.
func (c *Line) run(event vugu.DOMEvent, do func()) {
	event.StopPropagation()
	do()
}

func (c *Line) openMenu(event vugu.DOMEvent) {
	if c.Row.Menu == nil {
		return
	}
	event.PreventDefault()
	c.App.Menu = &state.Menu{X: event.PropFloat64("clientX"), Y: event.PropFloat64("clientY"), Items: c.Row.Menu()}
	if c.Titles != "" {
		c.click()
	}
}

// tabIndex keeps the links of a Grid, which is one stop, out of the tab order.
func (c *Line) tabIndex() int {
	if c.Titles != "" {
		return -1
	}
	return 0
}

// plain reports whether the cell is only text, and so needs no elements inside it.
func (c *Line) plain(cell *Cell) bool {
	return cell.Badge == "" && cell.Bar == 0 && cell.Do == nil && !c.filters(cell)
}

func (c *Line) filters(cell *Cell) bool { return cell.Filter != "" && !c.NoFilters }

// content is the text of a plain cell. A nil Stringer leaves the others their children.
func (c *Line) content(cell *Cell) fmt.Stringer {
	if c.plain(cell) {
		return text(cell.Text)
	}
	return nil
}

type text string

func (t text) String() string { return string(t) }

// tracks returns the style that lays out columns.
func tracks(columns []Column) string {
	style := "--columns:"
	for _, column := range columns {
		if column.Width == "" {
			column.Width = "max-content"
		}
		style += " " + column.Width
	}
	return style
}

// Width returns the style of a bar that fills a share, from 0 to 1, of its parent.
func Width(share float64) string {
	return "width:" + strconv.FormatFloat(100*min(max(share, 0), 1), 'f', 2, 64) + "%"
}

// When returns class if on, else nothing.
func When(on bool, class string) string {
	if on {
		return class
	}
	return ""
}

// Bool writes the value of an aria attribute.
func Bool(on bool) string { return strconv.FormatBool(on) }

func classes(names ...string) string { return strings.TrimSpace(strings.Join(names, " ")) }

func attr(key, value string) vugu.VGAttribute { return vugu.VGAttribute{Key: key, Val: value} }

func pixels(n float64) string { return strconv.FormatFloat(n, 'f', 0, 64) + "px" }

func (c *Line) key(event vugu.DOMEvent) {
	if event.PropString("key") == "Enter" && event.PropString("target", "role") == "row" {
		c.click()
	}
}
