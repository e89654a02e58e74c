package workload

import (
	"fmt"
	"strings"
)

const jsonType = "JSON"

func (g *Generator) json() dataType {
	return dataType{sql: jsonType, value: func() string {
		if g.oneIn(6) {
			return pick(g, "'null'", "'true'", `'""'`, "'-1'", "'1.5'", "'[]'", "'{}'")
		}
		return fmt.Sprintf("JSON_OBJECT('a', %s, 'list', JSON_ARRAY(1, %s), 'é \"k', %s)", g.jsonValue(0), g.jsonValue(2), g.jsonValue(2))
	}}
}

// jsonValue includes the typed scalars that MySQL stores as opaque values.
func (g *Generator) jsonValue(depth int) string {
	if depth > 0 && g.oneIn(2) {
		if g.oneIn(2) {
			return "JSON_ARRAY(" + list(g.IntN(4), func(int) string { return g.jsonValue(depth - 1) }) + ")"
		}
		return "JSON_OBJECT(" + list(g.IntN(4), func(int) string { return g.jsonString(g.IntN(5)) + ", " + g.jsonValue(depth-1) }) + ")"
	}
	switch g.IntN(10) {
	case 0:
		return pick(g, "NULL", "TRUE", "FALSE")
	case 1, 2:
		return g.integer("", pick(g, 16, 32, 64))().value()
	case 3:
		return g.float64()
	case 4:
		t := g.decimal()
		return "CAST(" + t.value() + " AS " + t.sql + ")"
	case 5:
		return pick(g, "DATE'2024-02-29'", "TIME'-31:59:58.5'", "TIME'00:00:00'", "TIMESTAMP'9999-12-31 23:59:59.000001'")
	case 6:
		if !g.server.MariaDB && g.server.Version < 80000 {
			return g.bytes(1 + g.IntN(8)) // which it takes for a BIT
		} else if !g.server.MariaDB {
			return g.bytes(g.IntN(100))
		}
	}
	if g.oneIn(30) {
		return repeated(longValue, g.jsonString) // past 64 KiB, MySQL uses wider offsets
	}
	return g.jsonString(g.IntN(12))
}

// jsonString avoids U+001F, which MySQL 5.7 prints unescaped and so as invalid JSON.
func (g *Generator) jsonString(n int) string {
	return textLiteral(strings.ReplaceAll(g.characters(g.script(), n), "\x1f", "\x1e"))
}

// jsonEdit changes a document in place, which MySQL can log as a partial update.
func (g *Generator) jsonEdit(column string) string {
	for range 1 + g.IntN(3) {
		path := pick(g, "'$.a'", "'$.list[0]'", "'$.list[1]'", "'$.list[9]'", "'$.new'", `'$."é \\"k"'`)
		if g.oneIn(4) {
			column = fmt.Sprintf("JSON_REMOVE(%s, %s)", column, path)
		} else {
			column = fmt.Sprintf("%s(%s, %s, %s)", pick(g, "JSON_SET", "JSON_REPLACE"), column, path, g.jsonValue(1))
		}
	}
	return column
}

func (g *Generator) geometry() dataType {
	shape := pick(g, "POINT(%g 2)", "LINESTRING(0 0, %g 1)", "POLYGON((0 0, %g 1, 0 9, 0 0))", "GEOMETRYCOLLECTION(POINT(1 %g))")
	name, _, _ := strings.Cut(shape, "(")
	return dataType{pick(g, name, "GEOMETRY"), asHex, func() string {
		return fmt.Sprintf("ST_GeomFromText('"+shape+"', %d)", 1+g.Float64(), pick(g, 0, 3857))
	}}
}

func (g *Generator) vector() dataType {
	n := 1 + g.IntN(8)
	return dataType{fmt.Sprintf("VECTOR(%d)", n), asHex, func() string {
		return "STRING_TO_VECTOR('[" + list(n, func(int) string { return fmt.Sprint(g.Float32() - 0.5) }) + "]')"
	}}
}

// uuid includes trailing zero bytes, which the log leaves out.
func (g *Generator) uuid() dataType {
	return dataType{sql: "UUID", value: func() string {
		return fmt.Sprintf("'%08x-%04x-%d%03x-8%03x-%012x'", g.bits(32), g.bits(16), pick(g, 1, 4, 7), g.bits(12), g.bits(12), g.bits(48))
	}}
}

func (g *Generator) inet4() dataType { return dataType{sql: "INET4", value: g.address4} }

func (g *Generator) address4() string {
	return fmt.Sprintf("'%d.%d.%d.%d'", g.bits(8), g.bits(8), g.bits(8), g.bits(8))
}

func (g *Generator) inet6() dataType {
	return dataType{sql: "INET6", value: func() string {
		groups := list(8, func(int) string { return fmt.Sprintf("%x", pick(g, 0, g.bits(16))) })
		full := "'" + strings.ReplaceAll(groups, ", ", ":") + "'"
		return pick(g, full, full, full, "'::'", "'::1'", "'::ffff:"+g.address4()[1:], "'::"+g.address4()[1:])
	}}
}
