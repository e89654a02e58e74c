package workload

import (
	"fmt"
	"strings"
)

const longValue = 70000 // needs three length bytes

// script is a range of characters, most of which the character sets can hold.
// The server stores the others as "?".
type script struct {
	first, last rune
	charsets    string
}

func (g *Generator) script() script {
	return pick(g,
		script{0xA0, 0xFF, "latin1 cp850 macroman dec8 hp8 latin5"},
		script{0x2013, 0x20AC, "latin1 utf8 utf8mb4"},
		script{0x100, 0x17E, "latin2 cp1250 cp852 cp1257 latin7 macce"},
		script{0x391, 0x3C9, "greek"},
		script{0x410, 0x44F, "cp1251 koi8r koi8u cp866"},
		script{0x5D0, 0x5EA, "hebrew"},
		script{0x621, 0x64A, "cp1256"},
		script{0xE01, 0xE3A, "tis620"},
		script{0x3041, 0x30F6, "sjis cp932 ujis eucjpms"},
		script{0x4E00, 0x9FA5, "gbk gb2312 big5 utf8 ucs2"},
		script{0x80, 0xD7FF, g.byVendor("utf16", "gb18030")},
		script{0xAC00, 0xD7A3, "euckr"},
		script{0x1F600, 0x1F64F, "utf8mb4 utf16 utf16le utf32"},
		script{0x1F600, 0x1F64F, "utf8mb4"},
		script{0, 0x7F, "ascii utf8mb4"},
	)
}

// characters returns n characters of a script, mixed with those that break quoting.
func (g *Generator) characters(s script, n int) string {
	const awkward = "'\"\\\x00\n\r\t\x1a %_;`aA"
	runes := make([]rune, n)
	for i := range runes {
		runes[i] = pick(g, s.first+g.Int32N(s.last-s.first+1), rune(awkward[g.IntN(len(awkward))]))
	}
	return string(runes)
}

// length is mostly short, to keep logs small, and sometimes at or near a boundary.
func (g *Generator) length(limit int) int {
	if g.oneIn(6) {
		return min(limit, pick(g, 255, 256, limit))
	}
	return g.IntN(min(limit, 20) + 1)
}

// repeated keeps the statement short when the value is long.
func repeated(n int, literal func(n int) string) string {
	const unit = 300
	if n <= unit {
		return literal(n)
	}
	return fmt.Sprintf("CONCAT(REPEAT(%s, %d), %s)", literal(unit), n/unit, literal(n%unit))
}

func textLiteral(text string) string { return fmt.Sprintf("_utf8mb4 X'%X'", text) }

func (g *Generator) textType(sql string, limit int) dataType {
	s := g.script()
	if !g.oneIn(4) { // otherwise the table's default
		charset := pick(g, strings.Fields(s.charsets)...)
		sql += pick(g, " CHARACTER SET "+charset, " COLLATE "+charset+"_bin")
	}
	return dataType{sql: sql, value: func() string {
		return repeated(g.length(limit), func(n int) string { return textLiteral(g.characters(s, n)) })
	}}
}

func (g *Generator) char() dataType {
	n := g.between(1, 255)
	return g.textType(fmt.Sprintf("CHAR(%d)", n), n)
}

func (g *Generator) varchar() dataType {
	n := pick(g, 1, 63, 64, 85, 86, 255, 256, 1+g.IntN(500))
	return g.textType(fmt.Sprintf("VARCHAR(%d)", n), n)
}

func (g *Generator) text() dataType {
	size := g.IntN(4)
	return g.textType([]string{"TINYTEXT", "TEXT", "MEDIUMTEXT", "LONGTEXT"}[size], []int{63, 16000, longValue, longValue}[size])
}

func (g *Generator) compressedText() dataType {
	return g.textType(pick(g, "VARCHAR(1000)", "TEXT")+" COMPRESSED", 1000)
}

func (g *Generator) bytes(n int) string {
	data := make([]byte, n)
	for i := range data {
		data[i] = pick(g, 0, ' ', 0xFF, byte(g.Uint32()), byte(g.Uint32()))
	}
	return fmt.Sprintf("X'%X'", data)
}

func (g *Generator) bytesType(sql string, limit int) dataType {
	return dataType{sql, asHex, func() string { return repeated(g.length(limit), g.bytes) }}
}

func (g *Generator) binary() dataType {
	n := pick(g, 1, 4, 16, 255)
	return g.bytesType(fmt.Sprintf("BINARY(%d)", n), n)
}

func (g *Generator) varbinary() dataType {
	n := pick(g, 1, 255, 256, 1000)
	return g.bytesType(fmt.Sprintf("VARBINARY(%d)", n), n)
}

func (g *Generator) blob() dataType {
	size := g.IntN(4)
	return g.bytesType([]string{"TINYBLOB", "BLOB", "MEDIUMBLOB", "LONGBLOB"}[size], []int{255, 65535, longValue, longValue}[size])
}

func (g *Generator) compressedBlob() dataType {
	return g.bytesType(pick(g, "VARBINARY(1000)", "MEDIUMBLOB")+" COMPRESSED", 1000)
}

// members declares an ENUM or SET. Labels that look like numbers count down, so
// that a label is never its own index.
func (g *Generator) members(name string, n int) string {
	labels := list(n, func(i int) string {
		return fmt.Sprintf(pick(g, "'%d'", "'m%d'", "'é€%d'", `'it''s\\%d'`, "'%d)  '"), 2*n-i)
	})
	return fmt.Sprintf("%s(%s) CHARACTER SET %s", name, labels, pick(g, "utf8mb4", "latin1"))
}

func (g *Generator) enum() dataType {
	n := pick(g, 1, 3, 3, 255, 256)
	return dataType{sql: g.members("ENUM", n), value: func() string { return fmt.Sprint(g.between(0, n)) }}
}

func (g *Generator) set() dataType {
	n := pick(g, 1, 8, 9, 17, 25, 33, 64)
	return dataType{sql: g.members("SET", n), value: func() string { return fmt.Sprint(g.bits(n)) }}
}
