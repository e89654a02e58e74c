package rows

import (
	"slices"

	"binlens/core/event"
	"binlens/core/value"
	"binlens/core/value/jsonb"
)

// Row is one changed row. Each image has a value for every column of the table.
type Row struct {
	Before, After []value.Value // nil for the side that the operation lacks
	Start, End    int           // in the event's data
}

// Iterator walks the rows of an event. The zero value is ready for Reset, and
// reuses its buffers from one row and event to the next.
type Iterator struct {
	// Row is the current row, valid until the next call of Next or Reset.
	Row Row

	table         *Table
	event         event.RowsEvent
	before, after image
	at, count     int
	defaultRow    bool
	err           error

	expanded []byte // the inflated and patched values of the current row
	inflater inflater
}

// image is one side of the rows of an event.
type image struct {
	values  []value.Value
	present []int // the columns that are logged
}

// Reset starts on an event, which must be inflated already.
func (it *Iterator) Reset(t *Table, r *event.RowsEvent) {
	it.table, it.event, it.at, it.count, it.Row = t, *r, 0, 0, Row{}
	if it.err = t.unreadable(r); it.err != nil {
		return
	}
	if r.Op != event.Insert {
		it.Row.Before = it.before.reset(t, r.Before)
	}
	if r.Op != event.Delete {
		it.Row.After = it.after.reset(t, r.After)
	}
	it.defaultRow = isDefaultRow(r, len(it.after.present))
}

func (m *image) reset(t *Table, present []byte) []value.Value {
	m.values = slices.Grow(m.values[:0], len(t.Columns))[:len(t.Columns)]
	m.present = m.present[:0]
	for i := range m.values {
		v := &m.values[i] // field by field: copying a struct is slow in WebAssembly
		v.Col, v.Patched = &t.Columns[i], false
		if hasBit(present, i) {
			m.present = append(m.present, i)
		} else {
			v.State, v.Raw, v.Start, v.End = value.NotLogged, nil, 0, 0
		}
	}
	return m.values
}

// Err returns the fault that ended the walk, or nil.
func (it *Iterator) Err() error { return it.err }

// Next moves to the next row. It returns false after the last, and at a fault.
func (it *Iterator) Next() bool {
	r, start := &it.event, it.at
	if it.err != nil || start == len(r.Rows) && !it.defaultRow {
		return false
	}
	end := start
	var diffMarks []byte
	if r.Op != event.Insert {
		end = it.read(&it.before, end)
	}
	if r.Partial {
		diffMarks, end = it.table.layout.readDiffMarks(r.Rows, end)
	}
	if r.Op != event.Delete {
		end = it.read(&it.after, end)
	}
	if end > len(r.Rows) || end == start && !it.defaultRow {
		it.err = misfit(r, it.count, start)
		return false
	}
	it.Row.Start, it.Row.End = r.RowsOffset+start, r.RowsOffset+end
	it.at, it.count, it.defaultRow, it.expanded = end, it.count+1, false, it.expanded[:0]
	if it.table.layout.compressed {
		it.inflate(it.Row.Before)
		it.inflate(it.Row.After)
	}
	if r.Partial {
		it.patch(diffMarks)
	}
	return true
}

// read fills an image and returns the offset after it, which is past the end of
// the data if it is cut short.
func (it *Iterator) read(m *image, at int) int {
	data, base, steps := it.event.Rows, it.event.RowsOffset, it.table.layout.columns
	end := at + bitmapSize(len(m.present))
	if end > len(data) {
		return end
	}
	nulls := data[at:end]
	for n, i := range m.present {
		v, start := &m.values[i], end
		if hasBit(nulls, n) {
			v.State, v.Raw = value.Null, nil
		} else if end = steps[i].skip(data, start); end <= len(data) {
			v.State, v.Raw = value.Present, data[start+int(steps[i].prefix):end:end]
		}
		v.Start, v.End = base+start, base+end
	}
	return end
}

// patch applies the JSON changes in the after image to the before image.
func (it *Iterator) patch(marks []byte) {
	jsonColumn := -1
	for i := range it.Row.After {
		before, after := &it.Row.Before[i], &it.Row.After[i]
		if after.Col.Type != value.TypeJSON {
			continue
		}
		jsonColumn++
		switch after.Patched = false; {
		case marks == nil || !hasBit(marks, jsonColumn) || after.State != value.Present:
		case before.State == value.NotLogged:
			after.State = value.Diff
		default:
			out, err := jsonb.Apply(it.expanded, before.Raw, after.Raw)
			it.keep(after, out, err == nil)
			after.Patched = err == nil
		}
	}
}

func (it *Iterator) inflate(values []value.Value) {
	for i := range values {
		switch v := &values[i]; {
		case !v.Col.Compressed || len(v.Raw) == 0:
		case v.Raw[0] == 0: // stored as it is, after the header byte
			v.Raw = v.Raw[1:]
		default:
			out, ok := it.inflater.append(it.expanded, v.Raw)
			it.keep(v, out, ok)
		}
	}
}

// keep makes v the bytes that out has gained over it.expanded.
func (it *Iterator) keep(v *value.Value, out []byte, ok bool) {
	if !ok {
		v.State = value.Undecodable
		return
	}
	v.Raw, it.expanded = out[len(it.expanded):len(out):len(out)], out
}
