package export

import (
	"context"
	"io"
	"strconv"
	"strings"
	"time"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/jsontext"
	"binlens/core/rows"
	"binlens/core/value"
)

// Rows writes JSON Lines, one for each logged row. A value is null or the text
// that the mysql client shows, and a column that was not logged is left out.
// Values that the log cannot settle are named under "uncertain", with the reason.
func Rows(ctx context.Context, w io.Writer, log *index.Log, opts Options) error {
	return write(ctx, w, log, rowLines(), task{Options: opts})
}

func rowLines() lines {
	return newLines("rows", func(task) appender { return new(rowWriter).appendRows })
}

// tableJSON is the text that every row of a table repeats.
type tableJSON struct {
	start string   // up to the operation
	keys  []string // each with its colon
	plain []bool   // by column: its text never needs escaping
}

func (text *tableJSON) Derive(t *rows.Table) {
	start := jsontext.AppendString([]byte(`{"db":`), []byte(t.DB))
	start = jsontext.AppendString(append(start, `,"table":`...), []byte(t.Name))
	text.start = string(start) + `,"op":"`
	for i := range t.Columns {
		text.keys = append(text.keys, string(jsontext.AppendString(nil, []byte(t.ColumnName(i))))+":")
		text.plain = append(text.plain, t.Columns[i].Type.IsNumber() || t.Columns[i].Type.IsTemporal())
	}
}

type rowWriter struct {
	rows rows.Iterator

	file          *decode.File
	fileJSON      []byte
	time          uint32
	timeText      []byte
	place, doubts []byte
}

func (w *rowWriter) appendRows(dst []byte, e *decode.Event, picked filter.Rows) ([]byte, error) {
	if e.RowCount == 0 {
		return dst, nil
	}
	table := decode.Derived[tableJSON](e)
	w.setPlace(e)
	w.rows.Reset(e.Table, &e.Rows)
	for i := 0; w.rows.Next(); i++ {
		if !picked.Has(i) {
			continue
		}
		w.doubts = w.doubts[:0]
		dst = append(append(append(dst, table.start...), e.Op.String()...), `","before":`...)
		dst = w.appendImage(dst, table, w.rows.Row.Before, `"before.`)
		dst = w.appendImage(append(dst, `,"after":`...), table, w.rows.Row.After, `"after.`)
		dst = append(dst, w.place...)
		if len(w.doubts) > 0 {
			dst = append(append(append(dst, `,"uncertain":{`...), w.doubts[1:]...), '}')
		}
		dst = append(dst, "}\n"...)
	}
	return dst, w.rows.Err()
}

// setPlace formats the fields that all rows of an event share.
func (w *rowWriter) setPlace(e *decode.Event) {
	if e.File != w.file {
		w.file, w.fileJSON = e.File, jsontext.AppendString([]byte(`,"file":`), []byte(strings.ToValidUTF8(e.File.Name, "\uFFFD")))
	}
	if e.Time != w.time || w.timeText == nil {
		w.time, w.timeText = e.Time, time.Unix(int64(e.Time), 0).UTC().AppendFormat(w.timeText[:0], time.RFC3339)
	}
	b := append(append(w.place[:0], w.fileJSON...), `,"position":`...)
	b = strconv.AppendInt(b, e.RowsPosition(), 10)
	b = append(append(append(b, `,"time":"`...), w.timeText...), `","gtid":`...)
	if hasGTID(e) {
		b = append(e.Txn.GTID.Append(append(b, '"')), '"')
	} else {
		b = append(b, "null"...)
	}
	w.place = append(append(append(b, `,"status":"`...), e.Outcome.String()...), '"')
}

func (w *rowWriter) appendImage(dst []byte, table *tableJSON, image []value.Value, side string) []byte {
	if image == nil {
		return append(dst, "null"...)
	}
	separator := byte('{')
	for i := range image {
		v := &image[i]
		if v.State == value.NotLogged || internal(v.Col) {
			continue
		}
		dst, separator = append(append(dst, separator), table.keys[i]...), ','
		if v.State == value.Null {
			dst = append(dst, "null"...)
			continue
		}
		start := len(dst)
		var reading value.Reading
		if dst, reading = v.AppendText(append(dst, '"')); reading == value.AmbiguousSign {
			dst = appendUnsigned(dst, v)
		}
		if !table.plain[i] {
			dst = jsontext.EscapeTail(dst, start+1)
		}
		dst = append(dst, '"')
		if reading != value.Exact {
			w.doubts = append(append(append(w.doubts, ','), side...), table.keys[i][1:]...)
			w.doubts = append(append(append(w.doubts, '"'), v.Doubt(reading)...), '"')
		}
	}
	if separator == '{' {
		dst = append(dst, '{')
	}
	return append(dst, '}')
}

// appendUnsigned adds the other reading of an integer whose sign is unknown.
func appendUnsigned(dst []byte, v *value.Value) []byte {
	_, unsigned := v.Integers()
	return append(strconv.AppendUint(append(dst, " ("...), unsigned, 10), ')')
}

// internal reports whether a column is the server's own business.
func internal(c *value.Column) bool { return c.Hidden && !c.RowStart && !c.RowEnd }

func hasGTID(e *decode.Event) bool {
	return e.Txn != nil && e.Txn.GTID.Assigned()
}
