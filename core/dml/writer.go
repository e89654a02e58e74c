package dml

import (
	"fmt"
	"slices"

	"binlens/core/value"
)

// Session pins the settings that every statement assumes.
const Session = value.SessionSQL + "SET sql_safe_updates = 0, foreign_key_checks = 1, unique_checks = 1;\n"

const (
	laxMode    = "SET sql_mode = '" + value.LaxSQLMode + "';\n"
	strictMode = "SET sql_mode = '" + value.SQLMode + "';\n"
)

// Writer writes statements, each ending in ";\n". The zero value writes them
// plain, finding rows by key. Columns that an image leaves out are left out.
// On error, its methods return dst as it was.
type Writer struct {
	// Guard is a condition without which a statement does nothing.
	Guard string
	// Verify makes a statement match only while what it replaces is as in the image.
	Verify bool
	// Open and Close go around a statement, before its semicolon.
	Open, Close string
	// Then is written straight after a statement, where ROW_COUNT() tells what it did.
	Then []byte

	columns []int
}

// Append appends the statement that takes a row from one image to another. A
// nil image is a row that does not exist. If nothing differs it appends nothing.
func (w *Writer) Append(dst []byte, t *Table, from, to []value.Value) ([]byte, error) {
	w.chooseColumns(t, from, to)
	if len(w.columns) == 0 && (from == nil) == (to == nil) {
		return dst, nil
	}
	out := dst
	lax := to != nil && slices.ContainsFunc(w.columns, func(i int) bool { return to[i].Col.Type == value.TypeEnum && to[i].NeedsLaxMode() })
	if lax {
		out = append(out, laxMode...)
	}
	var err error
	switch out = append(out, w.Open...); {
	case from == nil:
		out, err = w.appendInsert(out, t, to)
	case to == nil:
		out, err = w.appendWhere(append(append(out, "DELETE FROM "...), t.Quoted...), t, from, false)
	default:
		out, err = w.appendUpdate(out, t, from, to)
	}
	if err != nil {
		return dst, err
	}
	out = append(append(append(out, w.Close...), ";\n"...), w.Then...)
	if lax {
		out = append(out, strictMode...)
	}
	return out, nil
}

// chooseColumns lists what a statement stores or, for a delete, removes.
func (w *Writer) chooseColumns(t *Table, from, to []value.Value) {
	w.columns = w.columns[:0]
	if to == nil {
		from, to = nil, from
	}
	if to == nil {
		return
	}
	for _, i := range t.Stored {
		if to[i].State != value.NotLogged && (from == nil || !from[i].Equal(&to[i])) {
			w.columns = append(w.columns, i)
		}
	}
}

func (w *Writer) appendInsert(dst []byte, t *Table, image []value.Value) (_ []byte, err error) {
	if len(w.columns) == len(t.Stored) {
		dst = append(dst, t.insert...)
	} else {
		dst = t.appendInsertInto(dst, w.columns)
	}
	if w.Guard == "" {
		dst = append(dst, "VALUES ("...)
	} else {
		dst = append(dst, "SELECT "...)
	}
	for n, i := range w.columns {
		if dst, err = image[i].AppendSQL(appendSeparator(dst, n, ", "), t.dialect); err != nil {
			return dst, t.columnError(i, err)
		}
	}
	if w.Guard == "" {
		return append(dst, ')'), nil
	}
	return append(append(dst, " FROM DUAL WHERE "...), w.Guard...), nil
}

func (w *Writer) appendUpdate(dst []byte, t *Table, from, to []value.Value) (_ []byte, err error) {
	dst = append(append(append(dst, "UPDATE "...), t.Quoted...), " SET "...)
	for n, i := range w.columns {
		if dst = appendSeparator(dst, n, ", "); w.yields(t, i, from) {
			dst, err = t.appendAssignIfUnchanged(dst, i, &from[i], &to[i])
		} else {
			dst, err = to[i].AppendSQLAssign(dst, t.columns[i], t.dialect)
		}
		if err != nil {
			return dst, t.columnError(i, err)
		}
	}
	for _, i := range t.stamped {
		if !slices.Contains(w.columns, i) { // assigning it to itself keeps the server from stamping it
			dst = append(append(append(append(dst, ", "...), t.columns[i]...), " = "...), t.columns[i]...)
		}
	}
	return w.appendWhere(dst, t, from, true)
}

// yields reports whether a verified update tolerates a newer value in a column,
// and keeps it: any write to the row moves an ON UPDATE timestamp.
func (w *Writer) yields(t *Table, column int, from []value.Value) bool {
	return w.Verify && t.Unique && t.Columns[column].OnUpdate && from[column].State != value.NotLogged &&
		slices.ContainsFunc(w.columns, func(i int) bool { return !t.Columns[i].OnUpdate })
}

func (t *Table) appendAssignIfUnchanged(dst []byte, i int, from, to *value.Value) (_ []byte, err error) {
	if dst, err = from.AppendSQLMatch(append(append(dst, t.columns[i]...), " = IF("...), t.columns[i], t.dialect); err != nil {
		return dst, err
	}
	dst, err = to.AppendSQL(append(dst, ", "...), t.dialect)
	return append(append(append(dst, ", "...), t.columns[i]...), ')'), err
}

func (w *Writer) appendWhere(dst []byte, t *Table, image []value.Value, isUpdate bool) (_ []byte, err error) {
	dst = append(dst, " WHERE "...)
	if w.Guard != "" {
		dst = append(append(dst, w.Guard...), " AND "...)
	}
	if !t.Unique || !t.Identity.In(image) {
		dst, err = t.AppendMatch(dst, t.Stored, image)
		return append(dst, " LIMIT 1"...), err
	}
	if dst, err = t.AppendMatch(dst, t.Identity, image); err != nil || !w.Verify {
		return dst, err
	}
	for _, i := range w.columns {
		if image[i].State == value.NotLogged || slices.Contains(t.Identity, i) || isUpdate && w.yields(t, i, image) {
			continue
		}
		if dst, err = image[i].AppendSQLCheck(append(dst, " AND "...), t.columns[i], t.dialect); err != nil {
			return dst, t.columnError(i, err)
		}
	}
	return dst, nil
}

// AppendMatch appends a condition for rows that hold exactly an image's values
// in those of the columns that it has. It must have one.
func (t *Table) AppendMatch(dst []byte, columns []int, image []value.Value) (_ []byte, err error) {
	matched := 0
	for _, i := range columns {
		if image[i].State == value.NotLogged {
			continue
		}
		if dst, err = image[i].AppendSQLMatch(appendSeparator(dst, matched, " AND "), t.columns[i], t.dialect); err != nil {
			return dst, t.columnError(i, err)
		}
		matched++
	}
	if matched == 0 {
		return dst, fmt.Errorf("nothing tells which row it is: %w", value.ErrNotLogged)
	}
	return dst, nil
}

func (t *Table) columnError(i int, err error) error {
	return fmt.Errorf("column %s: %w", t.ColumnName(i), err)
}
