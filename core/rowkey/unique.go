package rowkey

import (
	"encoding/binary"
	"slices"

	"binlens/core/charset"
	"binlens/core/rows"
	"binlens/core/value"
)

// Unique is a key as its index compares it: text by collation, and up to its prefix.
type Unique struct {
	Key
	foldings []*charset.Folding // nil for a column that is not a string
}

// AsUnique returns how the server compares the key of a table.
func (k Key) AsUnique(t *rows.Table) Unique {
	u := Unique{Key: k, foldings: make([]*charset.Folding, len(k))}
	for n, i := range k {
		u.foldings[n] = FoldingOf(&t.Columns[i])
	}
	return u
}

// FoldingOf returns how a column compares text, or nil if it holds none.
func FoldingOf(c *value.Column) *charset.Folding {
	// Without a definition, an unknown character set may be binary.
	if !c.Type.IsString() || c.Logical != value.NoLogical || c.Charset == nil && c.Declared == "" {
		return nil
	}
	f := charset.FoldingOf(c.Charset, c.Collation)
	return &f
}

// Folds reports whether the index may count different bytes as equal.
func (u *Unique) Folds() bool {
	return slices.ContainsFunc(u.foldings, func(f *charset.Folding) bool { return f != nil })
}

// Append appends bytes that are equal for two images that the index would not
// hold together. They are those of Key.Append where folding changes nothing.
func (u *Unique) Append(dst []byte, image []value.Value) []byte {
	for n, i := range u.Key {
		v := &image[i]
		if u.foldings[n] == nil || v.State != value.Present {
			dst = u.Key[n:n+1].Append(dst, image)
			continue
		}
		var room [64]byte
		text := u.foldings[n].Append(room[:0], v.Raw, v.Col.KeyPrefix)
		dst = append(binary.AppendUvarint(dst, uint64(len(text))+1), text...)
	}
	return dst
}
