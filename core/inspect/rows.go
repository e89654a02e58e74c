package inspect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"

	"binlens/core/decode"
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

// rowStride is the most rows that are read to reach one.
const rowStride = 256

// rowsFrom yields the event's rows from a number on. Decoding has already counted them without a fault.
func (s *subject) rowsFrom(first int) iter.Seq2[int, *rows.Row] {
	return func(yield func(int, *rows.Row) bool) {
		if first < 0 || first >= s.RowCount {
			return
		}
		rest, i := s.Rows, first/rowStride*rowStride
		if i > 0 {
			start := s.rowStarts()[i/rowStride]
			rest.Rows, rest.RowsOffset = rest.Rows[start-rest.RowsOffset:], start
		}
		var it rows.Iterator
		for it.Reset(s.Table, &rest); it.Next() && (i < first || yield(i, &it.Row)); {
			i++
		}
	}
}

func (s *subject) findRowStarts() (starts []int) {
	for i, row := range s.rowsFrom(0) {
		if i%rowStride == 0 {
			starts = append(starts, row.Start)
		}
	}
	return starts
}

func (s *subject) row(number int) (*rows.Row, error) {
	for _, row := range s.rowsFrom(number) {
		return row, nil
	}
	return nil, fmt.Errorf("the event has no row %d", number+1)
}

// picks is the rows of an event that a filter matches.
type picks struct {
	text, zone string
	rows       []int
}

// picked returns the rows that the filter matches, or nil if that is all of them or none.
func (in Inspector) picked(ctx context.Context, s *subject) ([]int, error) {
	if in.Filter.IsZero() || s.RowCount < 2 {
		return nil, nil
	}
	if p := s.picks.Load(); p != nil && p.text == in.Filter.Text && p.zone == in.Filter.Zone {
		return p.rows, nil
	}
	p := &picks{text: in.Filter.Text, zone: in.Filter.Zone}
	err := in.Filter.Walk(ctx, in.Log.Part(in.Log.BlockOf(s.Seq)), func(e *decode.Event, matching filter.Rows) error {
		for i := 0; e.Seq == s.Seq && matching.Count < e.RowCount && i < e.RowCount; i++ {
			if matching.Has(i) {
				p.rows = append(p.rows, i)
			}
		}
		return nil
	})
	if err == nil {
		s.picks.Store(p)
	}
	return p.rows, err
}

func (in Inspector) rowsDetail(ctx context.Context, s *subject) (*model.RowsDetail, error) {
	picked, err := in.picked(ctx, s)
	if err != nil {
		return nil, err
	}
	d, first := &model.RowsDetail{Seq: s.Seq, Count: s.RowCount, Matching: len(picked), Image: s.Table.ImageKind(&s.Rows).String()}, 0
	if picked != nil {
		first = picked[0]
	}
	d.First, err = in.change(s, first)
	return d, err
}

// Rows lists the rows of an event, a line for each. If the filter matches only some, it lists those.
func (in Inspector) Rows(ctx context.Context, seq, from int64, count int) (page model.Page[model.RowLine], err error) {
	s, err := in.load(ctx, seq)
	if err != nil {
		return page, err
	}
	picked, err := in.picked(ctx, s)
	if err != nil {
		return page, err
	}
	page.Total = int64(cmp.Or(len(picked), s.RowCount))
	if from < 0 || from >= page.Total {
		return page, nil
	}
	first := int(from)
	if picked != nil {
		first = picked[from]
	}
	for i, row := range s.rowsFrom(first) {
		if len(page.Rows) >= min(count, model.MaxPageRows, int(page.Total-from)) {
			break
		}
		if picked == nil || i == picked[int(from)+len(page.Rows)] {
			change := in.show(lineValueBytes).Images(s.Table, row)
			page.Rows = append(page.Rows, model.RowLine{Row: i, Op: change.Op, Text: cmp.Or(show.ChangeLine(change), "(no values)")})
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
