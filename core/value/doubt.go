package value

import "binlens/core/value/jsonb"

// MayLackSQL reports whether a sound value of the column can turn out to have no SQL.
func (c *Column) MayLackSQL() bool {
	return c.Compressed || c.Type == TypeJSON || c.Type.IsInteger() && c.Sign == SignUnknown || c.Type == TypeChar && c.Charset == nil
}

// MayLackSQL reports whether the value is one of those. Only writing it tells for certain, which takes longer.
func (v *Value) MayLackSQL() bool {
	switch c := v.Col; {
	case v.State != Present:
		return v.State != Null
	case c.Type.IsInteger():
		signed, _ := integers(v.Raw)
		return signed < 0 && c.Sign == SignUnknown
	case c.Type == TypeJSON:
		rare := false
		_, err := jsonb.ParseNoting(v.Raw, func(fieldType uint8) {
			t := Type(fieldType)
			rare = rare || t != TypeDecimal && t != TypeDate && t != TypeDatetime
		})
		return err != nil || rare
	}
	return v.mayBePadded()
}

// mayBePadded reports whether the log may have dropped zero bytes that the server holds.
func (v *Value) mayBePadded() bool {
	return v.Col.Charset == nil && v.Col.Type == TypeChar && len(v.Raw) < v.Col.Length
}
