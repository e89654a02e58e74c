// Package rowkey tells which row an image is of, so that a row can be followed
// from one change to the next: the key after one is the key before the next.
package rowkey

import (
	"encoding/binary"
	"math"
	"slices"

	"binlens/core/rows"
	"binlens/core/value"
)

// Key lists the columns that identify a row.
type Key []int

// Of returns the primary key of a table, and true. For a table without a known
// one it returns every column that holds data, which duplicate rows share.
func Of(t *rows.Table) (key Key, unique bool) {
	if key = withoutPeriod(t, t.Key); len(key) > 0 {
		return key, true
	}
	return Stored(t), false
}

// Stored returns the columns that a statement can assign: all but those that
// the server computes.
func Stored(t *rows.Table) Key {
	var stored Key
	for i := range t.Columns {
		if c := &t.Columns[i]; !c.Generated && !c.Hidden && !c.RowStart && !c.RowEnd {
			stored = append(stored, i)
		}
	}
	return stored
}

// Others returns the known unique keys of a table besides the one that Of returns.
func Others(t *rows.Table) []Key {
	primary := withoutPeriod(t, t.Key)
	var others []Key
	for _, columns := range t.UniqueKeys {
		if key := withoutPeriod(t, columns); len(key) > 0 && !slices.Equal(key, primary) {
			others = append(others, key)
		}
	}
	return others
}

func withoutPeriod(t *rows.Table, columns []int) Key {
	return slices.DeleteFunc(slices.Clone(columns), func(i int) bool { return t.Columns[i].RowEnd })
}

// In reports whether an image holds the value of every column of the key.
func (k Key) In(image []value.Value) bool {
	for _, i := range k {
		if state := image[i].State; state != value.Present && state != value.Null {
			return false
		}
	}
	return true
}

// HasNull reports whether a column of the key is NULL, which a unique key allows many times.
func (k Key) HasNull(image []value.Value) bool {
	return slices.ContainsFunc(k, func(i int) bool { return image[i].State == value.Null })
}

// Append appends bytes that are equal for two images exactly when the key's
// values are, bit for bit. The key must be In the image. An integer keeps its
// bytes when its column is widened.
func (k Key) Append(dst []byte, image []value.Value) []byte {
	for _, i := range k {
		switch v := &image[i]; {
		case v.State == value.Null:
			dst = append(dst, 0)
		case v.Col.Type.IsInteger():
			signed, n := v.Integers()
			if v.Col.Sign == value.Signed {
				n = uint64(signed)
			}
			dst = binary.AppendUvarint(append(dst, 1), n)
		case v.Col.Type == value.TypeJSON: // one document has many layouts
			dst, _ = v.AppendText(append(dst, 1))
			dst = append(dst, 0)
		default:
			dst = append(binary.AppendUvarint(dst, uint64(len(v.Raw))+1), v.Raw...)
		}
	}
	return dst
}

// AppendText appends the key as people read it: id=17, region=north.
func (k Key) AppendText(dst []byte, t *rows.Table, image []value.Value) []byte {
	for n, i := range k {
		if n > 0 {
			dst = append(dst, ", "...)
		}
		dst = append(append(dst, t.ColumnName(i)...), '=')
		if image[i].State == value.Null {
			dst = append(dst, "NULL"...)
		}
		dst, _ = image[i].AppendText(dst)
	}
	return dst
}

// Fill appends to dst the values of an image, taking those that it leaves out
// from another. An after image filled from its before image is the row as far
// as the event tells.
func Fill(dst, image, from []value.Value) []value.Value {
	start := len(dst)
	dst = append(dst, image...)
	for i := range from {
		if image[i].State == value.NotLogged {
			dst[start+i] = from[i]
		}
	}
	return dst
}

// Current returns the images of a change as it looks to a plain SELECT. A
// system-versioned table logs its history rows too: their images become nil, so
// that ending a row is a delete, and a change to history alone has no image.
func Current(t *rows.Table, row *rows.Row) (before, after []value.Value) {
	before, after = row.Before, row.After
	if !t.Versioned {
		return before, after
	}
	end := slices.IndexFunc(t.Columns, func(c value.Column) bool { return c.RowEnd })
	if end >= 0 && before != nil && ended(&before[end]) {
		return nil, nil
	}
	if end >= 0 && after != nil && ended(&after[end]) {
		after = nil
	}
	return before, after
}

// ended reports whether a row end is other than the last TIMESTAMP, which is
// in 2038 or, from MariaDB 11.5, in 2106.
func ended(rowEnd *value.Value) bool {
	if rowEnd.State != value.Present || rowEnd.Col.Type != value.TypeTimestamp2 {
		return false
	}
	seconds := binary.BigEndian.Uint32(rowEnd.Raw)
	return seconds != math.MaxInt32 && seconds != math.MaxUint32
}
