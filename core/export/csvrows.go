package export

import (
	"context"
	"errors"
	"fmt"
	"io"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/filter/term"
	"binlens/core/index"
	"binlens/core/rows"
	"binlens/core/value"
)

// RowsCSV writes a record for each row image of one table, so two for an update.
// If the table's definition changes, it has the columns of every version.
func RowsCSV(ctx context.Context, w io.Writer, log *index.Log, opts Options) error {
	tables, err := Tables(ctx, log, opts)
	switch {
	case err != nil:
		return err
	case len(tables) == 0:
		return errors.New("the selection has no rows")
	case len(tables) > 1:
		return fmt.Errorf("a CSV holds the rows of one table, and the selection has %d: add a filter such as %s", len(tables), term.Table(tables[0].DB, tables[0].Name))
	}
	header := []byte(byteOrderMark + "binlog_file,binlog_position,binlog_time,binlog_gtid,binlog_status,binlog_op,binlog_image,")
	for _, name := range tables[0].Columns {
		header = append(appendCell(header, []byte(name)), ',')
	}
	if _, err := w.Write(append(header, "binlog_uncertain"+recordEnd...)); err != nil {
		return err
	}
	return write(ctx, w, log, rowRecords(), task{Options: opts, Columns: tables[0].Columns})
}

func rowRecords() lines {
	return newLines("rows-csv", func(t task) appender { return (&recordWriter{names: t.Columns}).appendRows })
}

type recordWriter struct {
	names   []string
	table   *rows.Table
	columns []int // of table, for each name; -1 where it has none

	rows                rows.Iterator
	places              places
	start, text, doubts []byte
}

func (w *recordWriter) setTable(t *rows.Table) {
	own := make(map[string]int, len(t.Columns))
	for i := range t.Columns {
		own[t.ColumnName(i)] = i + 1
	}
	w.table, w.columns = t, w.columns[:0]
	for _, name := range w.names {
		w.columns = append(w.columns, own[name]-1)
	}
}

func (w *recordWriter) appendRows(dst []byte, e *decode.Event, picked filter.Rows) ([]byte, error) {
	if e.RowCount == 0 {
		return dst, nil
	}
	if e.Table != w.table {
		w.setTable(e.Table)
	}
	w.start = append(w.places.append(w.start[:0], e, e.RowsPosition()), e.Op.String()...)
	w.rows.Reset(e.Table, &e.Rows)
	for i := 0; w.rows.Next(); i++ {
		if picked.Has(i) {
			dst = w.appendImage(w.appendImage(dst, ",before,", w.rows.Row.Before), ",after,", w.rows.Row.After)
		}
	}
	return dst, w.rows.Err()
}

func (w *recordWriter) appendImage(dst []byte, side string, image []value.Value) []byte {
	if image == nil {
		return dst
	}
	dst, w.doubts = append(append(dst, w.start...), side...), w.doubts[:0]
	for n, i := range w.columns {
		switch {
		case i < 0 || image[i].State == value.NotLogged:
			dst = append(dst, notLoggedCell...)
		case image[i].State == value.Null:
			dst = append(dst, nullCell...)
		default:
			dst = w.appendValue(dst, w.names[n], &image[i])
		}
		dst = append(dst, ',')
	}
	if len(w.doubts) > 0 {
		dst = appendCell(dst, w.doubts[len("; "):])
	}
	return append(dst, recordEnd...)
}

func (w *recordWriter) appendValue(dst []byte, name string, v *value.Value) []byte {
	var reading value.Reading
	switch w.text, reading = v.AppendText(w.text[:0]); {
	case reading == value.Exact && v.Col.Type.IsNumber():
		return append(dst, w.text...)
	case reading == value.AmbiguousSign:
		w.text = appendUnsigned(w.text, v)
	}
	if reading != value.Exact {
		w.doubts = append(append(append(append(w.doubts, "; "...), name...), ": "...), v.Doubt(reading)...)
	}
	return appendCell(dst, w.text)
}
