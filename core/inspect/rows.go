package inspect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"

	"binlens/core/export"
	"binlens/core/filter"
	"binlens/core/filter/term"
	"binlens/core/model"
	"binlens/core/rows"
	"binlens/core/show"
)

// The most bytes of a value in the list of rows, and in one row's images.
const (
	lineValueBytes  = 40
	imageValueBytes = 320
)

var errHidden = errors.New("it holds values that are hidden")

// eachRow yields the event's rows with their numbers. Decoding has already counted them without a fault.
func (s *subject) eachRow() iter.Seq2[int, *rows.Row] {
	return func(yield func(int, *rows.Row) bool) {
		if s.RowCount == 0 {
			return
		}
		var it rows.Iterator
		it.Reset(s.Table, &s.Rows)
		for i := 0; it.Next() && yield(i, &it.Row); {
			i++
		}
	}
}

func (s *subject) row(number int) (*rows.Row, error) {
	for i, row := range s.eachRow() {
		if i == number {
			return row, nil
		}
	}
	return nil, fmt.Errorf("the event has no row %d", number+1)
}

// Rows lists the rows of an event, a line for each.
func (in Inspector) Rows(ctx context.Context, seq, from int64, count int) (model.Page[model.RowLine], error) {
	s, err := in.load(ctx, seq)
	if err != nil {
		return model.Page[model.RowLine]{}, err
	}
	page := model.Page[model.RowLine]{Total: int64(s.RowCount)}
	for i, row := range s.eachRow() {
		if len(page.Rows) >= min(count, model.MaxPageRows) {
			break
		}
		if int64(i) >= from {
			change := in.show(lineValueBytes).Images(s.Table, row)
			page.Rows = append(page.Rows, model.RowLine{Op: change.Op, Text: cmp.Or(show.ChangeLine(change), "(no values)")})
		}
	}
	return page, nil
}

// Row returns the images of one row. Rows count from 0.
func (in Inspector) Row(ctx context.Context, seq int64, number int) (model.RowChange, error) {
	s, err := in.load(ctx, seq)
	if err != nil {
		return model.RowChange{}, err
	}
	return in.change(s, number)
}

func (in Inspector) change(s *subject, number int) (model.RowChange, error) {
	row, err := s.row(number)
	if err != nil {
		return model.RowChange{}, err
	}
	return in.show(imageValueBytes).Change(&s.Event, number, row), nil
}

// RowJSON returns a row with nothing clipped, as the export of rows writes it.
func (in Inspector) RowJSON(ctx context.Context, seq int64, number int) (string, error) {
	s, err := in.load(ctx, seq)
	if err != nil {
		return "", err
	}
	row, err := s.row(number)
	switch {
	case err != nil:
		return "", err
	case in.hidesRows(s):
		return "", errHidden
	case row.End-row.Start > model.MaxCopyBytes:
		return "", fmt.Errorf("the row has more than %d bytes: export it, or save its values", model.MaxCopyBytes)
	}
	var line strings.Builder
	err = export.Rows(ctx, &line, in.Log, export.Options{Filter: filter.Spec{Text: term.Row(seq, number)}})
	return strings.TrimSpace(line.String()), err
}
