package workload

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// kind chooses a type of one family, with its size, precision or character set.
type kind func() dataType

type dataType struct {
	sql     string
	reading reading
	value   func() string // an SQL expression
}

// reading is how SELECT must ask for a column to get the text of changes.jsonl.
type reading int

const (
	asText reading = iota
	asHex
	asUnsigned
	asFloat
	asDouble
)

func (g *Generator) allKinds() []kind {
	kinds := []kind{
		g.integer("TINYINT", 8), g.integer("SMALLINT", 16), g.integer("MEDIUMINT", 24), g.integer("INT", 32), g.integer("BIGINT", 64),
		g.decimal, g.decimal, g.float, g.double, g.bit,
		g.date, g.time, g.time, g.datetime, g.timestamp, g.year,
		g.char, g.varchar, g.varchar, g.text, g.binary, g.varbinary, g.blob, g.enum, g.set, g.json, g.json, g.geometry,
		g.alias, g.alias, g.alias, g.padded,
	}
	switch version := g.server.Version; {
	case g.server.MariaDB && version >= 101000:
		return append(kinds, g.uuid, g.inet4, g.inet6, g.compressedText, g.compressedBlob)
	case !g.server.MariaDB && version >= 90000:
		return append(kinds, g.vector)
	}
	return kinds
}

func (g *Generator) integer(name string, bits int) kind {
	return func() dataType {
		if g.oneIn(2) {
			return dataType{sql: name + " UNSIGNED", value: func() string { return fmt.Sprint(g.bits(bits)) }}
		}
		return dataType{sql: name, value: func() string { return fmt.Sprint(int64(g.bits(bits)<<(64-bits)) >> (64 - bits)) }}
	}
}

// bits returns n random bits, often those of a signed or unsigned limit.
func (g *Generator) bits(n int) uint64 {
	all := uint64(math.MaxUint64) >> (64 - n)
	return pick(g, 0, 1, all, all>>1, all>>1+1, g.Uint64()&all, g.Uint64()&all, g.Uint64()&all>>g.IntN(n))
}

func (g *Generator) bit() dataType {
	n := g.between(1, 64)
	return dataType{fmt.Sprintf("BIT(%d)", n), asUnsigned, func() string { return fmt.Sprintf("b'%b'", g.bits(n)) }}
}

func (g *Generator) decimal() dataType {
	precision := g.between(1, 65)
	scale := g.between(0, min(precision, 30))
	return dataType{sql: fmt.Sprintf("DECIMAL(%d,%d)", precision, scale), value: func() string {
		return pick(g, "", "-") + "0" + g.digits(g.between(0, precision-scale)) + "." + g.digits(scale)
	}}
}

// digits returns n digits, often all nines or mostly zeros.
func (g *Generator) digits(n int) string {
	alphabet := pick(g, "9", "0", "00000001", "0123456789", "0123456789")
	digits := make([]byte, n)
	for i := range digits {
		digits[i] = alphabet[g.IntN(len(alphabet))]
	}
	return string(digits)
}

func (g *Generator) float() dataType {
	return dataType{"FLOAT", asFloat, func() string { return exponential(float64(g.float32())) }}
}

func (g *Generator) float32() float32 {
	finite := math.Float32frombits(g.Uint32N(math.Float32bits(math.MaxFloat32)))
	return pick[float32](g, 1, -1) * pick(g, 0, 0.1, 1.2345678, 1<<24, math.MaxFloat32, math.SmallestNonzeroFloat32, finite, finite, g.Float32()*1000)
}

func (g *Generator) double() dataType {
	return dataType{sql: pick(g, "DOUBLE", "DOUBLE PRECISION", "REAL", "FLOAT(30)"), value: g.float64}
}

func (g *Generator) float64() string {
	finite := math.Float64frombits(g.Uint64N(math.Float64bits(math.MaxFloat64)))
	round := math.Pow10(g.IntN(40) - 20) // either side of where the server turns to exponents
	return exponential(pick(g, 1.0, -1) * pick(g, 0, math.MaxFloat64, math.SmallestNonzeroFloat64, finite, round, round*g.Float64(), round*g.Float64()))
}

// exponential writes a literal that the server reads as a DOUBLE, not a DECIMAL.
func exponential(f float64) string { return strconv.FormatFloat(f, 'e', -1, 64) }

func (g *Generator) date() dataType {
	return dataType{sql: "DATE", value: func() string { return "'" + g.day() + "'" }}
}

func (g *Generator) day() string {
	random := fmt.Sprintf("%04d-%02d-%02d", g.between(1000, 9999), 1+g.IntN(12), 1+g.IntN(28))
	return pick(g, "0000-00-00", "2020-00-00", "2023-02-31", "0001-01-01", "9999-12-31", random, random, random)
}

func (g *Generator) timeOfDay(maxHour int) string {
	return pick(g, "00:00:00", fmt.Sprintf("%02d:%02d:%02d", g.between(0, maxHour), g.between(0, 59), g.between(0, 59)))
}

// fractional makes a type with 0 to 6 digits after the seconds.
func (g *Generator) fractional(name string, whole func() string) dataType {
	scale := g.IntN(7)
	return dataType{sql: fmt.Sprintf("%s(%d)", name, scale), value: func() string {
		return "'" + strings.TrimSuffix(whole()+"."+g.digits(scale), ".") + "'"
	}}
}

func (g *Generator) time() dataType {
	return g.fractional("TIME", func() string { return pick(g, "", "-") + g.timeOfDay(838) })
}

func (g *Generator) datetime() dataType {
	return g.fractional("DATETIME", func() string { return g.day() + " " + g.timeOfDay(23) })
}

func (g *Generator) timestamp() dataType {
	return g.fractional("TIMESTAMP", func() string {
		random := fmt.Sprintf("%d-%02d-%02d %s", g.between(1971, 2037), 1+g.IntN(12), 1+g.IntN(28), g.timeOfDay(23))
		return pick(g, "0000-00-00 00:00:00", "1970-01-01 00:00:01", "2038-01-19 03:14:07", random, random)
	})
}

func (g *Generator) year() dataType {
	return dataType{sql: "YEAR", value: func() string { return fmt.Sprint(pick(g, 0, g.between(1901, 2155), g.between(1901, 2155))) }}
}
