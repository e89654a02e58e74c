package rows

import (
	"fmt"
	"math/bits"
	"strconv"

	"binlens/core/event"
	"binlens/core/wire"
)

// Count returns the number of rows in an event, which must be inflated already.
// With an error it returns the number of whole rows before the fault. It
// allocates nothing.
func (t *Table) Count(r *event.RowsEvent) (int, error) {
	l := &t.layout
	if l.err != nil || r.Columns != len(l.columns) {
		return 0, t.unreadable(r)
	}
	if r.Whole() && !r.Partial {
		switch n, end := l.countWhole(r.Rows); {
		case end != len(r.Rows):
		case r.Op != event.Update:
			return n, nil
		case n&1 == 0:
			return n >> 1, nil
		}
	}
	return l.countSparse(r, countBits(r.Before, r.Columns), countBits(r.After, r.Columns))
}

// countWhole counts images that have every column. The end is that of data
// unless the last one is cut short. This loop sets the speed of a scan, and calls
// are slow in WebAssembly, so it makes none.
func (l *layout) countWhole(data []byte) (images, end int) {
	nullBytes := bitmapSize(len(l.columns))
	lastMask := byte(0xff) >> (-len(l.columns) & 7)
	runs, columns := l.runs, l.columns
	for end+nullBytes <= len(data) {
		nulls := data[end : end+nullBytes]
		end += nullBytes
		anyNull := nulls[nullBytes-1] & lastMask
		for _, b := range nulls[:nullBytes-1] {
			anyNull |= b
		}
		if anyNull == 0 {
			for _, s := range runs {
				end = s.skip(data, end)
			}
		} else {
			for _, s := range columns {
				if nulls[s.nullByte]&s.nullMask == 0 {
					end = s.skip(data, end)
				}
			}
		}
		images++
	}
	return images, end
}

// skip returns the offset after the step, which is past the end of data if the
// step is cut short. It is small enough to be inlined.
func (s step) skip(data []byte, at int) int {
	at += int(s.fixed)
	end, length := at+int(s.prefix), 0
	for i := end - 1; i >= at && i < len(data); i-- {
		length = length<<8 | int(data[i])
	}
	return end + length
}

// countSparse counts rows of any kind, and finds the place of a fault.
func (l *layout) countSparse(r *event.RowsEvent, before, after int) (int, error) {
	if isDefaultRow(r, after) {
		return 1, nil
	}
	count := 0
	for start := 0; start < len(r.Rows); count++ {
		end := start
		if r.Op != event.Insert {
			end = l.skipImage(r.Rows, end, r.Before, before)
		}
		if r.Partial {
			_, end = l.readDiffMarks(r.Rows, end)
		}
		if r.Op != event.Delete {
			end = l.skipImage(r.Rows, end, r.After, after)
		}
		if end > len(r.Rows) || end == start {
			return count, misfit(r, count, start)
		}
		start = end
	}
	return count, nil
}

// skipImage returns the offset after an image with that many columns present.
func (l *layout) skipImage(data []byte, at int, present []byte, count int) int {
	end := at + bitmapSize(count)
	if end > len(data) {
		return end
	}
	nulls := data[at:end]
	for n, base := 0, 0; n < count; base++ {
		for mask := present[base]; mask != 0 && n < count; mask &= mask - 1 {
			if !hasBit(nulls, n) {
				end = l.columns[8*base+bits.TrailingZeros8(mask)].skip(data, end)
			}
			n++
		}
	}
	return end
}

// readDiffMarks reads what precedes the after image of a partial update: options,
// and if they say so a bit for each JSON column of the table, set where it holds
// changes. The end is past that of data if they are cut short or unknown.
func (l *layout) readDiffMarks(data []byte, at int) (marks []byte, end int) {
	const partialJSON = 1
	if at < len(data) && data[at] == 0 {
		return nil, at + 1
	}
	end = at + 1 + bitmapSize(l.jsonColumns)
	if end > len(data) || data[at] != partialJSON {
		return nil, len(data) + 1
	}
	return data[at+1 : end], end
}

// isDefaultRow reports whether the event is INSERT INTO t VALUES () in a MINIMAL
// image: one row that takes no bytes.
func isDefaultRow(r *event.RowsEvent, after int) bool {
	return r.Op == event.Insert && after == 0 && len(r.Rows) == 0
}

// countBits counts the ones among the first n bits; servers may set those after.
func countBits(bitmap []byte, n int) int {
	count := 0
	for _, b := range bitmap {
		if n < 8 {
			b &= 1<<(n&7) - 1
		}
		count, n = count+bits.OnesCount8(b), n-8
	}
	return count
}

// unreadable returns why no row of an event can be read with this table, if so.
func (t *Table) unreadable(r *event.RowsEvent) error {
	if r.Columns != len(t.layout.columns) {
		return fmt.Errorf("the event has %d columns, but its table map has %d", r.Columns, len(t.layout.columns))
	}
	return t.layout.err
}

func misfit(r *event.RowsEvent, row, start int) error {
	return &wire.Error{
		Field: "row " + strconv.Itoa(row+1), Offset: r.RowsOffset + start,
		Cause: "is cut short or does not fit its table map",
	}
}
