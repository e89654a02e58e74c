package inspect

import (
	"context"
	"fmt"

	"binlens/core/event"
	"binlens/core/format"
	"binlens/core/model"
	"binlens/core/rows"
	"binlens/core/show"
	"binlens/core/value"
)

// fanOut is the most rows, or runs of rows, under one field.
const fanOut = 100

// Fields returns the field tree of one form of an event's bytes. Of the lazy
// fields, only those that hold the byte at an offset have their children.
func (in Inspector) Fields(ctx context.Context, seq int64, kind model.BufferKind, at int64) ([]model.Field, error) {
	s, b, err := in.buffer(ctx, seq, kind)
	if err != nil {
		return nil, err
	}
	for i := range b.fields {
		if f := &b.fields[i]; f.Name == event.FieldRows && s.RowCount > 0 {
			f.Value, f.Children = format.Plural(s.RowCount, "row"), in.rowFields(s, 0, s.RowCount, at)
		}
	}
	return b.fields, nil
}

// rowFields returns a field for each of the rows from first up to end, or for each run of them.
func (in Inspector) rowFields(s *subject, first, end int, at int64) []model.Field {
	run := 1
	for run*fanOut < end-first {
		run *= fanOut
	}
	var fields []model.Field
	for i, row := range s.rowsFrom(first) {
		if i == end {
			break
		}
		switch {
		case run == 1:
			fields = append(fields, in.rowField(s, i, row, at))
		case (i-first)%run == 0:
			name := fmt.Sprintf("Rows %d–%d", i+1, min(i+run, end))
			fields = append(fields, model.Field{Name: name, Start: int64(row.Start), End: int64(row.End), Lazy: true})
		default:
			fields[len(fields)-1].End = int64(row.End)
		}
	}
	for i := range fields {
		if f, from := &fields[i], first+i*run; run > 1 && f.Start <= at && at < f.End {
			f.Children = in.rowFields(s, from, min(from+run, end), at)
		}
	}
	return fields
}

func (in Inspector) rowField(s *subject, number int, row *rows.Row, at int64) model.Field {
	f := model.Field{
		Name: fmt.Sprintf("Row %d", number+1), Value: show.ChangeLine(in.show(lineValueBytes).Images(s.Table, row)),
		Start: int64(row.Start), End: int64(row.End), Lazy: s.RowCount > 1,
	}
	if f.Lazy && (at < f.Start || at >= f.End) {
		return f
	}
	next := f.Start
	for _, side := range sides(row) {
		image := in.imageField(s, side, next)
		f.Children, next = append(f.Children, image), image.End
	}
	return f
}

// side is one image of a row.
type side struct {
	name   string
	values []value.Value
}

func sides(row *rows.Row) []side {
	var present []side
	if row.Before != nil {
		present = append(present, side{"Before", row.Before})
	}
	if row.After != nil {
		present = append(present, side{"After", row.After})
	}
	return present
}

func (in Inspector) imageField(s *subject, image side, start int64) model.Field {
	var columns []model.Field
	for i, v := range image.values {
		if v.State != value.NotLogged {
			text := show.ValueLine(in.show(0).Value(s.Table, i, v))
			columns = append(columns, model.Field{Name: s.Table.ColumnName(i), Value: text, Start: int64(v.Start), End: int64(v.End)})
		}
	}
	f := model.Field{Name: image.name + " image", Start: start, End: start}
	if len(columns) == 0 {
		return f
	}
	nulls := model.Field{Name: "NULL bitmap", Start: columns[0].Start - int64(len(columns)+7)/8, End: columns[0].Start}
	if start < nulls.Start {
		f.Children = append(f.Children, model.Field{Name: "Partial JSON marks", Start: start, End: nulls.Start})
	}
	f.Children, f.End = append(append(f.Children, nulls), columns...), columns[len(columns)-1].End
	return f
}
