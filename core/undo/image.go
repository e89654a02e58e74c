package undo

import (
	"encoding/binary"
	"slices"
	"strings"

	"binlens/core/value"
)

// image is a row image that outlives its event, packed. The zero value is no row.
type image struct {
	shape *shape
	data  []byte // for each column its state, length and bytes
}

func pack(s *shape, values []value.Value) image {
	if values == nil {
		return image{}
	}
	size := 0
	for i := range values {
		size += len(values[i].Raw) + 2
	}
	data := make([]byte, 0, size)
	for i := range values {
		v := &values[i]
		if v.State == value.Present || v.State == value.Null {
			data = append(binary.AppendUvarint(append(data, byte(v.State)), uint64(len(v.Raw))), v.Raw...)
		} else {
			data = append(data, byte(value.NotLogged), 0)
		}
	}
	return image{s, data}
}

func (m image) exists() bool { return m.shape != nil }

// values unpacks the image for a definition of its table, matching columns by
// name. It returns nil for no row.
func (m image) values(as *shape) []value.Value {
	if !m.exists() {
		return nil
	}
	own, data := make([]value.Value, len(m.shape.Columns)), m.data
	for i := range own {
		size, n := binary.Uvarint(data[1:])
		end := 1 + n + int(size)
		own[i], data = value.Value{Col: &m.shape.Columns[i], State: value.State(data[0]), Raw: data[1+n : end]}, data[end:]
	}
	if as == m.shape {
		return own
	}
	values := make([]value.Value, len(as.Columns))
	for i := range values {
		values[i].Col = &as.Columns[i]
		if from := slices.IndexFunc(own, func(v value.Value) bool { return strings.EqualFold(v.Col.Name, as.Columns[i].Name) }); from >= 0 {
			values[i] = own[from]
		}
	}
	return values
}
