// Package geometry prints the servers' stored geometry as well-known text.
//
// A stored value is a four-byte SRID followed by well-known binary. Coordinates
// are printed in stored order, which for geographic systems is longitude first.
package geometry

import (
	"math"
	"strconv"
	"strings"

	"binlens/core/value/floats"
	"binlens/core/wire"
)

// MaxDepth is how deep collections may nest.
const MaxDepth = 256

// Kind is a type of geometry, under its number in well-known binary.
type Kind uint32

// The kinds.
const (
	Any Kind = iota
	Point
	LineString
	Polygon
	MultiPoint
	MultiLineString
	MultiPolygon
	Collection
)

var keywords = [...]string{
	"GEOMETRY", "POINT", "LINESTRING", "POLYGON", "MULTIPOINT", "MULTILINESTRING", "MULTIPOLYGON", "GEOMETRYCOLLECTION",
}

// String returns the name of the column type, in lower case.
func (k Kind) String() string {
	if k > Collection {
		k = Any
	}
	return strings.ToLower(keywords[k])
}

// AppendWKT appends the text of a stored geometry and returns its SRID. On error
// dst is returned as it was.
func AppendWKT(dst, stored []byte) (out []byte, srid uint32, err error) {
	p := printer{in: wire.NewCursor(stored, 0, nil), out: dst}
	srid = p.in.U32("SRID")
	p.geometry(Any, 0)
	if p.in.Left() > 0 {
		p.in.Fail("geometry", "has bytes left over")
	}
	if p.in.Err() != nil {
		return dst, 0, p.in.Err()
	}
	return p.out, srid, nil
}

type printer struct {
	in        wire.Cursor
	out       []byte
	bigEndian bool
}

// geometry prints one geometry, with its keyword unless a kind is expected.
func (p *printer) geometry(expected Kind, depth int) {
	p.bigEndian = p.in.U8("byte order") == 0
	kind := Kind(p.number("geometry type", 4))
	switch {
	case kind < Point || kind > Collection || expected != Any && kind != expected:
		p.in.Fail("geometry type", "is an unexpected "+strconv.FormatUint(uint64(kind), 10))
		return
	case depth > MaxDepth:
		p.in.Fail("geometry", "nests deeper than "+strconv.Itoa(MaxDepth))
		return
	case expected == Any:
		p.out = append(p.out, keywords[kind]...)
	}
	switch kind {
	case Point:
		p.out = append(p.out, '(')
		p.point()
		p.out = append(p.out, ')')
	case LineString:
		p.list(p.point)
	case Polygon:
		p.list(func() { p.list(p.point) })
	case Collection:
		p.list(func() { p.geometry(Any, depth+1) })
	default:
		p.list(func() { p.geometry(kind-MultiPoint+Point, depth+1) })
	}
}

func (p *printer) list(item func()) {
	count := p.number("count", 4)
	if count == 0 {
		p.out = append(p.out, " EMPTY"...)
		return
	}
	for separator := byte('('); count > 0 && p.in.Err() == nil; count, separator = count-1, ',' {
		p.out = append(p.out, separator)
		item()
	}
	p.out = append(p.out, ')')
}

func (p *printer) point() {
	p.out = append(floats.Append(p.out, math.Float64frombits(p.number("x", 8)), 64), ' ')
	p.out = floats.Append(p.out, math.Float64frombits(p.number("y", 8)), 64)
}

func (p *printer) number(field string, size int) uint64 {
	if p.bigEndian {
		return wire.BigUint(p.in.Bytes(field, size))
	}
	return p.in.Uint(field, size)
}
