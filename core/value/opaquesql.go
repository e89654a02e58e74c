package value

import (
	"strconv"

	"binlens/core/value/jsonb"
	"binlens/core/wire"
)

// SQL types that only the opaque values of JSON are marked with.
const (
	typeTinyBlob   Type = 249
	typeMediumBlob Type = 250
	typeLongBlob   Type = 251
	typeVarString  Type = 253
)

// appendOpaque appends an SQL value of the type that a JSON scalar was made from.
func (c *Column) appendOpaque(dst []byte, n jsonb.Node) ([]byte, error) {
	switch Type(n.FieldType()) {
	case TypeDecimal:
		if dst = n.AppendText(dst, jsonb.MySQL8); n.DecimalScale() == 0 {
			dst = append(dst, '.') // or it would be an integer
		}
		return dst, nil
	case TypeDate:
		return appendTimeCast(dst, n, "DATE"), nil
	case TypeTime:
		// Such a server stores TIME'32:00:00' in a document as 24:00:00.
		if t, _ := n.Time(); t.Hour >= 32 && c.altersJSONHours {
			return dst, ErrNoLiteral
		}
		return appendTimeCast(dst, n, "TIME(6)"), nil
	case TypeDatetime:
		return appendTimeCast(dst, n, "DATETIME(6)"), nil
	case TypeVarchar:
		return appendHexLiteral(dst, "binary", n.Bytes(), 0), nil
	case typeVarString: // what this cast gives on MySQL 5.7
		return append(appendHexLiteral(append(dst, "CAST("...), "", n.Bytes(), 0), " AS BINARY)"...), nil
	}
	if !c.fromMySQL57 {
		return appendFromColumn(dst, n)
	}
	if Type(n.FieldType()) != TypeBit {
		return dst, ErrNoLiteral
	}
	// MySQL 5.7 takes a hex literal for a BIT, and later servers do not.
	dst, err := appendFromColumn(append(dst, "COALESCE(/*!80004 "...), n)
	return append(appendHexLiteral(append(dst, ", */ CAST("...), "", n.Bytes(), 0), " AS JSON))"...), err
}

// appendFromColumn is for the types that only a column has, and no literal or
// cast. JSON_TABLE makes up such a column; MySQL 5.7 does not have it.
func appendFromColumn(dst []byte, n jsonb.Node) ([]byte, error) {
	const (
		cell    = "(SELECT CAST(t AS JSON) FROM JSON_TABLE(JSON_ARRAY("
		ofType  = "), '$[0]' COLUMNS (t "
		cellEnd = " PATH '$')) AS j)"
	)
	typ := Type(n.FieldType())
	switch size := len(n.Bytes()); {
	case typ == TypeTimestamp:
		return append(appendTimeCast(append(dst, cell...), n, "DATETIME(6)"), ofType+"TIMESTAMP(6)"+cellEnd...), nil
	case typ == TypeBit && size >= 1 && size <= 8:
		dst = append(strconv.AppendUint(append(dst, cell...), wire.BigUint(n.Bytes()), 10), ofType+"BIT("...)
		return append(strconv.AppendInt(dst, int64(8*size), 10), ")"+cellEnd...), nil
	case typ >= typeTinyBlob && typ <= TypeBlob:
		// JSON cannot carry the bytes in, so an empty table only lends its type to a union.
		dst = append(dst, "(SELECT CAST(t AS JSON) FROM (SELECT t FROM JSON_TABLE(JSON_ARRAY("+ofType...)
		dst = append(dst, [...]string{"TINY", "MEDIUM", "LONG", ""}[typ-typeTinyBlob]...)
		dst = append(dst, "BLOB PATH '$')) AS j UNION ALL SELECT "...)
		return append(appendHexLiteral(dst, "", n.Bytes(), 0), ") AS u)"...), nil
	}
	return dst, ErrNoLiteral
}

func appendTimeCast(dst []byte, n jsonb.Node, sqlType string) []byte {
	t, _ := n.Time()
	dst = append(t.Append(append(dst, "CAST('"...)), "' AS "...)
	return append(append(dst, sqlType...), ')')
}
