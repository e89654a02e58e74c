// Package values draws the values of rows: as a cell of any table, as a row
// with its before and after images, and whole in a viewer.
package values

import (
	"strings"

	"binlens/core/filter/term"
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
)

// cellRunes is more than the engine sends of a value for a cell.
const cellRunes = 1024

// Cell draws a value in a kit.Table or kit.Grid. Nil gives a blank cell.
func Cell(v *model.Value) kit.Cell {
	if v == nil {
		return kit.Cell{}
	}
	cell := kit.Cell{Text: Text(v), Class: "value " + class(v), Help: v.Doubt}
	if v.Clipped || v.Skipped {
		cell.Help = format.Plural(v.Size, "byte") + " in all"
	}
	return cell
}

// Text writes a value on one line. Only with Cell's class does NULL differ from 'NULL'.
func Text(v *model.Value) string {
	switch {
	case v.State == model.ValueNull:
		return "NULL"
	case v.State == model.ValueNotLogged:
		return "not logged"
	case v.State == model.ValueMasked:
		return "•••"
	case v.State == model.ValueSecret:
		return "hidden password"
	case isEmpty(v):
		return "empty"
	case v.Unsigned != "":
		return v.Text + " or " + v.Unsigned
	case v.Kind == model.KindOrdinal:
		return "#" + v.Text
	case v.Kind == model.KindTimestamp:
		return v.Text + " UTC"
	}
	// Tabs and trailing spaces can be all that two values differ in.
	text := strings.TrimRight(v.Text, " ")
	text = strings.ReplaceAll(text, "\t", "⇥") + strings.Repeat("␣", len(v.Text)-len(text))
	return kit.When(v.Skipped, "…") + format.Line(text, cellRunes) + kit.When(v.Clipped, "…")
}

func isEmpty(v *model.Value) bool {
	return v.State == "" && (v.Text == "" || v.Kind == model.KindBytes && v.Text == "0x")
}

func class(v *model.Value) string {
	switch {
	case v.State != "":
		return "is-" + string(v.State)
	case isEmpty(v):
		return "is-empty"
	case v.Doubt != "":
		return "is-doubtful"
	}
	return ""
}

// Term returns the filter for the rows of a change's table that hold a value
// in a column, or "" if the value cannot be written as one.
func Term(change *model.RowChange, column *model.ColumnChange, v *model.Value) string {
	test := ""
	switch {
	case v.State == model.ValueNull:
		test = term.IsNull(column.Name)
	case !v.Whole(), v.Kind == model.KindGeometry, v.Kind == model.KindVector, v.Kind == model.KindJSONDiff:
		return ""
	default:
		test = term.Equals(column.Name, v.Text)
	}
	return term.And(term.Table(change.DB, change.Table), test)
}
