package show

import (
	"slices"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/model"
	"binlens/core/rowkey"
	"binlens/core/rows"
	"binlens/core/value"
)

// Change shows a row of a rows event. Its number counts from 0.
func (o Options) Change(e *decode.Event, number int, row *rows.Row) model.RowChange {
	change := o.Images(e.Table, row)
	change.Seq, change.Row, change.Outcome = e.Seq, number, e.Outcome
	return change
}

// Images is Change for a row that need not come from one event. It leaves Seq, Row and Outcome unset.
func (o Options) Images(t *rows.Table, row *rows.Row) model.RowChange {
	op, note := meaning(t, row)
	change := model.RowChange{DB: t.DB, Table: t.Name, Op: op.String(), Note: note}
	for i := range t.Columns {
		if c := &t.Columns[i]; !c.Hidden || c.RowStart || c.RowEnd {
			column := o.column(t, i, row)
			column.Changed = column.Changed && op == event.Update
			change.Columns = append(change.Columns, column)
		}
	}
	return change
}

func (o Options) column(t *rows.Table, i int, row *rows.Row) model.ColumnChange {
	c := model.ColumnChange{Index: i, Name: t.ColumnName(i), Type: o.TypeName(t, i), Key: slices.Contains(t.Key, i)}
	switch {
	case row.Before == nil:
		c.After = new(o.Value(t, i, row.After[i]))
	case row.After == nil:
		c.Before = new(o.Value(t, i, row.Before[i]))
	default:
		c.Changed = row.After[i].State != value.NotLogged && !row.Before[i].Equal(&row.After[i])
		before, after := o.whole(t, i, row.Before[i]), o.whole(t, i, row.After[i])
		from := o.startNearDifference(before.Text, after.Text)
		c.Before, c.After = new(o.clip(before, from)), new(o.clip(after, from))
	}
	return c
}

// startNearDifference returns where to start two long texts so that their first difference shows.
func (o Options) startNearDifference(a, b string) int {
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	lead := max(o.limit()/8, 1)
	if a == b || max(len(a), len(b)) <= o.limit() || same < o.limit()-lead {
		return 0
	}
	return same - lead
}

// meaning returns what happened to a row and, where a system-versioned table
// logs that as something else, a sentence that says so.
func meaning(t *rows.Table, row *rows.Row) (op event.Op, note string) {
	switch {
	case row.Before == nil:
		op = event.Insert
	case row.After == nil:
		op = event.Delete
	default:
		op = event.Update
	}
	before, after := rowkey.Current(t, row)
	switch {
	case before == nil && after == nil:
		return op, "This is an old version in the history of a system-versioned table, not a current row."
	case op == event.Update && after == nil:
		return event.Delete, "A system-versioned table logs a delete as an update that ends the row's period."
	}
	return op, ""
}
