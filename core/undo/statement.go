package undo

import (
	"errors"
	"fmt"
	"strconv"

	"binlens/core/decode"
	"binlens/core/dml"
	"binlens/core/event"
	"binlens/core/rowkey"
	"binlens/core/rows"
	"binlens/core/value"
	"binlens/core/wire"
)

const (
	guard = "@ok"
	// labelBytes keeps a row's name within what a server's error message shows.
	labelBytes = 100
)

var errHistory = errors.New("they were history rows, which cannot be written back")

// statementWriter writes a statement with its check. While @ok holds, each
// statement must change one row; after that they do nothing, and @row names the
// row that failed.
type statementWriter struct {
	dml        dml.Writer
	label      []byte
	wholeAfter []value.Value
}

// setting is how a statement has to run.
type setting struct {
	at    place
	flags uint16 // of the rows event
	final bool   // its table cannot roll back
}

// append appends the statement that takes a row from one image to another, if they differ.
func (w *statementWriter) append(dst []byte, t *dml.Table, from, to []value.Value, s *setting) ([]byte, error) {
	w.dml.Guard, w.dml.Verify, w.dml.Open, w.dml.Close = guard, true, "", ""
	if s.final { // cut short, it is a syntax error and not a statement without WHERE
		w.dml.Open, w.dml.Close = "/*! ", " */"
	}
	named := from
	if named == nil {
		named = to
	}
	check := append(w.appendLabel(append(w.dml.Then[:0], "SET @row = IF(@ok, '"...), t, named, s.at), "', @row), @ok = ROW_COUNT() = 1"...)
	const cascaded = event.RowsSQLForeignKeys | event.RowsNoForeignKeyChecks
	if s.flags&cascaded == cascaded && !t.MariaDB && from != nil && to != nil {
		// Undoing the change to the parent may have cascaded to this row already.
		var err error
		if check, err = appendCount(append(check, " OR @ok AND "...), t, t.Stored, to, " > 0"); err != nil {
			return dst, err
		}
	}
	w.dml.Then = append(check, ";\n"...)
	if s.flags&event.RowsNoForeignKeyChecks == 0 {
		return w.dml.Append(dst, t, from, to)
	}
	const checksOff, checksOn = "SET foreign_key_checks = 0;\n", "SET foreign_key_checks = 1;\n"
	out, err := w.dml.Append(append(dst, checksOff...), t, from, to)
	if len(out) == len(dst)+len(checksOff) {
		return dst, err
	}
	return append(out, checksOn...), nil
}

// appendUndo appends the statement that takes back a logged change.
func (w *statementWriter) appendUndo(dst []byte, t *dml.Table, row *rows.Row, s *setting) ([]byte, error) {
	before, after := rowkey.Current(t.Table, row)
	switch {
	case before == nil && after == nil && row.After == nil:
		return dst, errHistory
	case before == nil && after == nil:
		return dst, nil
	case before != nil && !t.Stored.In(before):
		for _, i := range t.Stored {
			if before[i].State == value.NotLogged && (after == nil || after[i].State != value.NotLogged) {
				return dst, fmt.Errorf("column %s: %w", t.ColumnName(i), value.ErrNotLogged)
			}
		}
	}
	if after != nil && !t.Stored.In(after) {
		w.wholeAfter = rowkey.Fill(w.wholeAfter[:0], after, before)
		if after = w.wholeAfter; !t.Identity.In(after) {
			return dst, fmt.Errorf("nothing tells which row it is: %w", value.ErrNotLogged)
		}
	}
	return w.append(dst, t, after, before, s)
}

// appendLabel names a row inside a string or a comment.
func (w *statementWriter) appendLabel(dst []byte, t *dml.Table, image []value.Value, at place) []byte {
	label := append(append(append(append(w.label[:0], t.DB...), '.'), t.Name...), ' ')
	if t.Unique {
		label = t.Identity.AppendText(label, t.Table, image)
	} else {
		label = strconv.AppendInt(append(append(append(label, "row logged at "...), at.File...), ':'), at.Position, 10)
	}
	w.label = label
	return dml.AppendInert(dst, wire.CutText(label, labelBytes))
}

// appendCount appends a test on the number of rows that match an image.
func appendCount(dst []byte, t *dml.Table, columns []int, image []value.Value, test string) ([]byte, error) {
	dst = append(append(append(dst, "(SELECT COUNT(*) FROM "...), t.Quoted...), " WHERE "...)
	dst, err := t.AppendMatch(dst, columns, image)
	return append(append(dst, ')'), test...), err
}

// allWritable reports whether every row of an event has a statement, without reading them.
func allWritable(t *dml.Table, e *decode.Event) bool { return !t.Doubtful() && logsEnough(t, e) }

// surelyWritable reports whether a row of an event has a statement, without writing it.
func surelyWritable(t *dml.Table, e *decode.Event, row *rows.Row) bool {
	return logsEnough(t, e) && !t.Doubts(row)
}

func logsEnough(t *dml.Table, e *decode.Event) bool {
	return !t.Versioned && (e.Rows.Whole() || allLogged(e.Rows.Before, t.Stored) && allLogged(e.Rows.After, t.Stored) &&
		allLogged(e.Rows.Before, t.Identity) && allLogged(e.Rows.After, t.Identity))
}

// allLogged reports whether an image has the columns. The image that an event lacks has.
func allLogged(bitmap []byte, columns []int) bool {
	if bitmap == nil {
		return true
	}
	for _, i := range columns {
		if !rows.Logs(bitmap, i) {
			return false
		}
	}
	return true
}
