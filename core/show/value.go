package show

import (
	"strconv"
	"unicode/utf8"

	"binlens/core/model"
	"binlens/core/rows"
	"binlens/core/value"
	"binlens/core/wire"
)

// longString is the size above which only the start of a string is decoded.
const longString = 1 << 20

// Value shows one column of a row image of t.
func (o Options) Value(t *rows.Table, column int, v value.Value) model.Value {
	return o.clip(o.whole(t, column, v), 0)
}

// whole is Value before clipping.
func (o Options) whole(t *rows.Table, column int, v value.Value) model.Value {
	switch {
	case v.State == value.NotLogged:
		return model.Value{State: model.ValueNotLogged}
	case o.Masked:
		return model.Value{State: model.ValueMasked}
	case v.State == value.Null:
		return model.Value{State: model.ValueNull}
	case o.Hides(t, column) && len(v.Raw) > 0:
		return model.Value{State: model.ValueSecret}
	}
	size := len(v.Raw)
	if keep := max(longString, 2*o.limit()); size > keep && v.Col.Type.IsString() {
		v = startOf(v, keep)
	}
	shown := read(v)
	shown.Size, shown.Clipped = size, len(v.Raw) < size
	return shown
}

// startOf returns about the first n bytes of a string, cut between characters if they decode.
func startOf(v value.Value, n int) value.Value {
	for end := n; end > n-utf8.UTFMax; end-- {
		v.Raw = v.Raw[:end]
		if _, reading := v.AppendText(nil); reading != value.Bytes {
			break
		}
	}
	return v
}

// clip keeps as much text as the limit allows, from about an offset on.
func (o Options) clip(v model.Value, from int) model.Value {
	for from > 0 && !utf8.RuneStart(v.Text[from]) {
		from--
	}
	rest := v.Text[from:]
	// A number or a time is never worth cutting.
	if len(rest) > o.limit() && v.Kind != model.KindNumber && v.Kind != model.KindTimestamp {
		rest, v.Clipped = string(wire.CutText([]byte(rest[:o.limit()+1]), o.limit())), true
	}
	v.Text, v.Skipped = rest, from > 0
	return v
}

func read(v value.Value) model.Value {
	if v.State == value.Present && v.Col.Type == value.TypeGeometry {
		if wkt, _, err := v.AppendWKT(nil); err == nil {
			return model.Value{Kind: model.KindGeometry, Text: string(wkt)}
		}
	}
	if elements, ok := v.Vector(); ok {
		return model.Value{Kind: model.KindVector, Text: vectorText(elements)}
	}
	text, reading := v.AppendText(nil)
	shown := model.Value{Text: string(text), Kind: kind(v.Col)}
	if t := v.Col.Type; len(text) == 0 && v.Col.Labels == nil && (t == value.TypeEnum || t == value.TypeSet) {
		// Like the column's other values, which is also how a filter finds it.
		shown.Text, reading = "0", value.UnknownLabels
	}
	switch reading {
	case value.Exact:
		return shown
	case value.AmbiguousSign:
		_, unsigned := v.Integers()
		shown.Unsigned = strconv.FormatUint(unsigned, 10)
	case value.UnknownLabels:
		shown.Kind = model.KindOrdinal
	case value.Changes:
		shown.Kind = model.KindJSONDiff
	case value.UnknownCharset:
		if utf8.RuneCount(text) == len(text) {
			return shown // ASCII reads the same in every character set that has no NULs in it
		}
	case value.Bytes:
		shown.Kind = model.KindBytes
		if !v.MayBeBinary() {
			shown.State = model.ValueUndecodable
		}
	}
	shown.Doubt = v.Doubt(reading)
	return shown
}

func kind(c *value.Column) model.ValueKind {
	switch t := c.Type; {
	case t.IsNumber() || t == value.TypeBit || t == value.TypeYear:
		return model.KindNumber
	case t == value.TypeTimestamp || t == value.TypeTimestamp2:
		return model.KindTimestamp
	case t == value.TypeJSON || t == value.TypeTypedArray || c.Logical == value.JSONText:
		return model.KindJSON
	case c.Logical == value.UUID || c.Logical == value.Inet4 || c.Logical == value.Inet6:
		return model.KindText
	case t == value.TypeGeometry || t == value.TypeVector || t.IsString() && c.IsBinary():
		return model.KindBytes
	}
	return model.KindText
}

func vectorText(elements []float32) string {
	text := []byte{'['}
	for i, element := range elements {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = strconv.AppendFloat(text, float64(element), 'g', -1, 32)
	}
	return string(append(text, ']'))
}

// TypeName describes the type of a column. The labels of an ENUM or SET are its values, and are hidden with them.
func (o Options) TypeName(t *rows.Table, column int) string {
	name := t.Columns[column].TypeName()
	if o.Masked {
		return value.WithoutLabels(name)
	}
	return name
}
