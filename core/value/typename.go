package value

import (
	"strconv"
	"strings"

	"binlens/core/value/geometry"
)

// TypeName describes the column's type: as declared when a definition is known,
// and otherwise as far as the table map tells.
func (c *Column) TypeName() string {
	if c.Declared != "" {
		return c.Declared
	}
	name := c.Type.String()
	switch {
	case c.Type.IsString():
		name = c.stringTypeName()
	case c.Type == TypeDecimal:
		name += "(" + strconv.Itoa(c.Precision) + "," + strconv.Itoa(c.Scale) + ")"
	case c.Type == TypeBit:
		name = sized(name, c.Length)
	case c.Type == TypeGeometry:
		name = geometry.Kind(c.Geometry).String()
	case c.Dimensions > 0:
		name = sized(name, c.Dimensions)
	case c.Type.IsTemporal() && c.Scale > 0:
		name = sized(name, c.Scale)
	}
	if c.Sign == Unsigned && c.Type.IsNumber() {
		name += " unsigned"
	}
	if c.Compressed {
		name += " compressed"
	}
	return name
}

// WithoutLabels leaves the labels, which are values, out of the name of an ENUM or SET type.
func WithoutLabels(typeName string) string {
	if name, _, _ := strings.Cut(typeName, "("); name == "enum" || name == "set" {
		return name
	}
	return typeName
}

func (c *Column) stringTypeName() string {
	if c.Type == TypeBlob {
		size := [...]string{1: "tiny", 3: "medium", 4: "long"}[min(c.Length, 4)]
		switch {
		case c.Charset == nil:
			return size + "text or " + size + "blob"
		case c.IsBinary():
			return size + "blob"
		}
		return size + "text"
	}
	switch {
	case c.Charset == nil:
		return c.Type.String() + "(" + strconv.Itoa(c.Length) + " bytes)"
	case !c.IsBinary():
		return sized(c.Type.String(), c.Length/c.Charset.MaxBytes)
	case c.Type == TypeChar:
		return sized("binary", c.Length)
	}
	return sized("varbinary", c.Length)
}

func sized(name string, n int) string { return name + "(" + strconv.Itoa(n) + ")" }
