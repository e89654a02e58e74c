package show

import (
	"slices"
	"strings"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/core/secrets"
)

// lineBytes is about the most text that List joins.
const lineBytes = 512

// ChangeLine describes a row on one line: its values, or for an update its key and what changed.
// Without a key, the other values follow, since only they tell the row.
func ChangeLine(change model.RowChange) string {
	var keys, parts, others []string
	for _, c := range change.Columns {
		had := c.Before != nil && c.Before.State != model.ValueNotLogged
		has := c.After != nil && c.After.State != model.ValueNotLogged
		switch {
		case had && change.Op == "delete":
			parts = append(parts, c.Name+"="+ValueLine(*c.Before))
		case had && c.Changed:
			parts = append(parts, c.Name+": "+ValueLine(*c.Before)+" → "+ValueLine(*c.After))
		case had && c.Key:
			keys = append(keys, c.Name+"="+ValueLine(*c.Before))
		case has && c.Before == nil:
			parts = append(parts, c.Name+"="+ValueLine(*c.After))
		case has && !had:
			parts = append(parts, c.Name+" → "+ValueLine(*c.After))
		case had:
			others = append(others, c.Name+"="+ValueLine(*c.Before))
		}
	}
	if !slices.ContainsFunc(change.Columns, func(c model.ColumnChange) bool { return c.Key }) {
		parts = append(parts, others...)
	}
	return List(append(keys, parts...))
}

// ValueLine writes a value so that plain text alone tells its state and doubts.
func ValueLine(v model.Value) string {
	switch {
	case v.State == model.ValueNull:
		return "NULL"
	case v.State == model.ValueMasked:
		return "?"
	case v.State == model.ValueSecret:
		return secrets.Placeholder
	case v.State == model.ValueNotLogged:
		return "(not logged)"
	case v.State == model.ValueUndecodable:
		return "(undecodable)"
	case v.Kind == model.KindJSONDiff:
		return "(JSON changes)"
	case !v.Whole():
		return "(" + format.Plural(v.Size, "byte") + ")"
	case v.Unsigned != "":
		return "(" + v.Text + " or " + v.Unsigned + ")"
	case v.Kind == model.KindOrdinal:
		return "#" + v.Text
	case v.Kind == model.KindTimestamp:
		return "'" + v.Text + "' UTC"
	case v.Kind != model.KindText && v.Kind != model.KindJSON:
		return v.Text
	case v.Doubt != "":
		return "'" + v.Text + "' (if UTF-8)"
	}
	return "'" + v.Text + "'"
}

// List joins as many whole items as fit on a line, and counts the rest.
func List(items []string) string {
	size := 0
	for i, item := range items {
		if size += len(item); size > lineBytes && i > 0 {
			return format.Some(items[:i], len(items))
		}
	}
	return strings.Join(items, ", ")
}
