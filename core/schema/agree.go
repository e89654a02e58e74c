package schema

import (
	"cmp"
	"fmt"
	"strings"

	"binlens/core/charset"
	"binlens/core/ddl"
	"binlens/core/rows"
	"binlens/core/schema/tabledef"
	"binlens/core/value"
)

// disagreement returns the first way in which a list of columns contradicts a table map, or nil.
func disagreement(layout []*tabledef.Column, t *rows.Table) error {
	for i, def := range layout {
		if logged := difference(def, &t.Columns[i], t.MariaDB); logged != "" {
			return fmt.Errorf("column %d, %s, is logged %s", i+1, strings.TrimSpace(def.Name+" "+value.WithoutLabels(def.Type.Declared(def.Encoding))), logged)
		}
	}
	return nil
}

// difference says how a logged column departs from its definition, or returns "".
func difference(def *tabledef.Column, col *value.Column, mariaDB bool) string {
	t := &def.Type
	switch {
	case col.Name != "" && !def.Hidden && !strings.EqualFold(col.Name, def.Name):
		return "with the name " + col.Name
	case def.Null == ddl.NotNull && col.Nullable:
		return "as nullable"
	case def.Null == ddl.Null && !col.Nullable:
		return "as NOT NULL"
	case t.Family == ddl.Unknown:
	case col.Charset != nil && def.Encoding != nil && col.Charset != def.Encoding:
		return "in " + col.Charset.Name
	case !storedAs(t, cmp.Or(def.Encoding, col.Charset), col, mariaDB) || t.Compressed != col.Compressed:
		return "as " + col.TypeName()
	case col.Sign != value.SignUnknown && sign(t) != value.SignUnknown && col.Sign != sign(t) && !def.Hidden:
		return "with another sign"
	case col.Labels != nil && len(col.Labels) != len(t.Labels):
		return "with other labels"
	}
	return ""
}

func sign(t *ddl.Type) value.Sign {
	switch {
	case t.Family != ddl.Integer && t.Family != ddl.Decimal && t.Family != ddl.Float:
		return value.SignUnknown
	case t.Unsigned:
		return value.Unsigned
	}
	return value.Signed
}

// storedAs reports whether a server logs type t, in character set cs if that is known, as col.
func storedAs(t *ddl.Type, cs *charset.Charset, col *value.Column, mariaDB bool) bool {
	switch t.Family {
	case ddl.Integer:
		return col.Type == [...]value.Type{1: value.TypeTiny, 2: value.TypeShort, 3: value.TypeInt24, 4: value.TypeLong, 8: value.TypeLongLong}[t.Size]
	case ddl.Decimal:
		return col.Type == value.TypeDecimal && col.Precision == t.Length && col.Scale == t.Scale
	case ddl.Float:
		return t.Size == 4 && col.Type == value.TypeFloat || t.Size == 8 && col.Type == value.TypeDouble
	case ddl.Bit:
		return is(col, value.TypeBit, t.Length)
	case ddl.Year:
		return col.Type == value.TypeYear
	case ddl.Date:
		return col.Type == value.TypeDate
	case ddl.Time:
		return isTemporal(col, value.TypeTime2, value.TypeTime, t.Scale)
	case ddl.Datetime:
		return isTemporal(col, value.TypeDatetime2, value.TypeDatetime, t.Scale)
	case ddl.Timestamp:
		return isTemporal(col, value.TypeTimestamp2, value.TypeTimestamp, t.Scale)
	case ddl.Geometry:
		return col.Type == value.TypeGeometry
	case ddl.Vector:
		return col.Type == value.TypeVector && (col.Dimensions == 0 || col.Dimensions == t.Length) || is(col, value.TypeVarchar, 4*t.Length)
	case ddl.UUID, ddl.Inet6:
		return is(col, value.TypeChar, 16)
	case ddl.Inet4:
		return is(col, value.TypeChar, 4)
	}
	return stringStoredAs(t, cs, col, mariaDB)
}

// maxVarcharBytes is the size past which a server that is not strict makes a VARCHAR a TEXT.
const maxVarcharBytes = 65532

func stringStoredAs(t *ddl.Type, cs *charset.Charset, col *value.Column, mariaDB bool) bool {
	switch t.Family {
	case ddl.Char:
		return col.Type == value.TypeChar && holds(col.Length, t.Length, cs)
	case ddl.Varchar:
		return col.Type == value.TypeVarchar && holds(col.Length, t.Length, cs) ||
			col.Type == value.TypeBlob && t.Length*cmp.Or(cs, charset.UTF8MB4).MaxBytes > maxVarcharBytes
	case ddl.Enum:
		return is(col, value.TypeEnum, min(2, 1+len(t.Labels)/256))
	case ddl.Set:
		size := (len(t.Labels) + 7) / 8
		if size > 4 {
			size = 8
		}
		return is(col, value.TypeSet, size)
	}
	if t.JSON && !mariaDB {
		return col.Type == value.TypeJSON
	}
	return col.Type == value.TypeBlob && (t.Size == 0 || t.Size == col.Length)
}

func is(col *value.Column, t value.Type, length int) bool {
	return col.Type == t && col.Length == length
}

func isTemporal(col *value.Column, current, old value.Type, scale int) bool {
	return col.Type == current && col.Scale == scale || col.Type == old && (scale == 0 || !col.FractionKnown)
}

// holds reports whether a column of so many bytes is one of so many characters.
func holds(bytes, characters int, cs *charset.Charset) bool {
	if cs != nil {
		return bytes == characters*cs.MaxBytes
	}
	return bytes == characters || characters > 0 && bytes%characters == 0 && bytes/characters <= charset.UTF8MB4.MaxBytes
}
