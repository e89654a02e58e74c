package rows_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"

	"binlens/core/charset"
	"binlens/internal/dbtest"
)

// columnCase is a column type and SQL for values that all differ from each other.
type columnCase struct {
	declared string
	values   []string
}

func column(declared, values string) columnCase {
	return columnCase{declared, strings.Split(values, " | ")}
}

const awkwardText = `'' | 'a' | 'A' | ' a' | 'it''s' | '''' | '\\' | '\\''; DROP TABLE x; -- ' | 'a\0b' | 'a\r\nb' | ` +
	`'\Z' | 'x\ty' | '"/* # */"' | '\nDELIMITER x\n\\! true\n' | REPEAT('a\n', 70) | 'NULL' | '?'`

func columnCases(in dbtest.Install) []columnCase {
	cases := []columnCase{
		column("tinyint", "-128 | 127 | 0"),
		column("smallint unsigned", "65535 | 0"),
		column("mediumint", "-8388608 | 8388607 | -1"),
		column("mediumint unsigned", "16777215 | 8388608"),
		column("int unsigned", "4000000000 | 1"),
		column("bigint", "-9223372036854775808 | 9223372036854775807 | 9223372036854775806"),
		column("bigint unsigned", "18446744073709551615 | 18446744073709551614"),
		column("decimal(65,30)", strings.Repeat("9", 35)+"."+strings.Repeat("9", 30)+" | "+
			strings.Repeat("9", 35)+"."+strings.Repeat("9", 29)+"8 | -0.000000000000000000000000000001 | 0"),
		column("decimal(5,0)", "-99999 | 10"),
		column("float(7,3)", "123.456 | 123.457 | -0.125 | 9999.999"),
		column("double(12,4)", "12345678.0625 | 0.1 | -0.0001"),
		{"float", append(randomFloats(32), "1.2345678", "1.2345679", "3.4028234663852886e38", "1e-45", "7.038531308e-26", "0.1", "16777216", "1e15", "-1e-60")},
		{"double", append(randomFloats(64), "1.7976931348623157e308", "5e-324", "0.1", "0.30000000000000004", "1e15", "1e14", "1e-15", "1e-16", "1234567890123456.7", "-0e0")},
		column("bit(1)", "0 | 1"),
		column("bit(10)", "49 | 1 | 1023"),
		column("bit(64)", "18446744073709551615 | 18446744073709551614 | 0"),
		column("year", "0 | 1901 | 2000 | 2155"),
		column("date", "'0000-00-00' | '2020-00-00' | '2021-02-31' | '2021-03-03' | '0001-01-01' | '9999-12-31'"),
		column("enum('2','1','it''s')", "1 | 2 | 3 | 'zz'"),
		column("enum('','é','a\\\\b') CHARACTER SET latin1", "1 | 2 | 3 | 'zz'"),
		column("enum('語','x') CHARACTER SET utf16", "1 | 2"),
		column("enum("+labels(300)+")", "1 | 256 | 300"),
		column("set('2','1','c')", "0 | 1 | 2 | 3 | 7"),
		column("set('','é','c')", "0 | 1 | 2 | 3 | 5"),
		column("set("+labels(64)+")", "1 | 18446744073709551615 | 18446744073709551614 | 9223372036854775808"),
		column("set('é',"+labels(63)+")", "1 | 18446744073709551615 | 18446744073709551614 | 9223372036854775808"),
		column("binary(4)", "'' | 'a' | 'a   ' | X'00000001' | X'5C27FF00'"),
		column("varbinary(300)", "'' | 'a' | 'a\\0' | 'a ' | X'FF5C27'"),
		column("mediumblob", "'' | X'00' | REPEAT(X'FF', 70000)"),
		column("char(255) CHARACTER SET utf8mb4", awkwardText+" | REPEAT('😀', 255) | '😁' | '😀'"),
		column("varchar(200) COLLATE utf8mb4_unicode_ci", awkwardText+" | 'a ' | 'á' | 'é\\n'"),
		column("text CHARACTER SET latin1", awkwardText+" | '€' | X'81' | X'C3A9' | 'é\\\\' | REPEAT('é', 5000)"),
		column("char(9) CHARACTER SET utf16", "'a' | 'A' | '😀' | X'6162' | X'2020'"),
		column("varchar(9) CHARACTER SET utf8", "'語' | X'EDA080'"),
		column("varchar(9) CHARACTER SET cp932", "X'8790' | X'81E0' | X'955C'"),
		column("geometry", "POINT(1, 2) | POINT(1, 2.5) | ST_GeomFromText('POINT(1 2)', 4326) | "+
			"ST_GeomFromText('GEOMETRYCOLLECTION(POINT(1e20 -0.1),MULTIPOLYGON(((0 0,4 0,4 4,0 0),(2 1,3 1,3 2,2 1))))') | "+
			"ST_GeomFromText('MULTILINESTRING((0 0,1 1),(2 2,3 3))')"),
	}
	for _, set := range charset.All() {
		if set != charset.Binary && (set.Name != "gb18030" || !in.MariaDB) {
			cases = append(cases, charsetCase(set))
		}
	}
	if cases = append(cases, temporalCases()...); in.MariaDB {
		return append(cases, mariaDBCases(in)...)
	}
	if in.Version >= 90000 {
		cases = append(cases, column("vector(2)", "STRING_TO_VECTOR('[1.5,0]') | STRING_TO_VECTOR('[1.5]')"))
	}
	return append(cases, jsonCase(in))
}

func temporalCases() (cases []columnCase) {
	for digits := range 7 {
		size, last := "("+strconv.Itoa(digits)+")", strings.TrimSuffix("."+strings.Repeat("9", digits), ".")
		clocks := "'00:00:00' | '-838:59:59' | '838:59:59' | '-00:00:01" + last + "' | '100:00:01" + last + "'"
		if digits > 0 {
			clocks += " | '-00:00:00.2' | '-00:00:00." + strings.Repeat("0", digits-1) + "1'"
		}
		cases = append(cases, column("time"+size, clocks),
			column("datetime"+size, "'0000-00-00 00:00:00' | '2020-00-00 01:02:03.25' | '2021-02-31 00:00:00' | '9999-12-31 23:59:59"+last+"'"),
			column("timestamp"+size+" NULL", "'0000-00-00 00:00:00' | '1970-01-01 00:00:01.25' | '2024-02-29 12:00:00' | '2038-01-19 03:14:07"+last+"'"))
	}
	return cases
}

// charsetCase has every byte of a single-byte set, and else what it can hold of a sample.
func charsetCase(set *charset.Charset) columnCase {
	c := column("varchar(300) CHARACTER SET "+set.Name, `'a' | 'A' | '[~''\\]' | '@{~}' | 'é語한Ж\n'`)
	if set.MaxBytes == 1 {
		var all, assigned []byte
		for b := range 256 {
			all = append(all, byte(b))
			if _, ok := set.AppendUTF8(nil, all[b:]); ok {
				assigned = append(assigned, byte(b))
			}
		}
		c.values = append(c.values, fmt.Sprintf("X'%x'", assigned), fmt.Sprintf("X'%x'", all[1:]))
	}
	return c
}

func mariaDBCases(in dbtest.Install) []columnCase {
	cases := []columnCase{
		column("varchar(255) COMPRESSED CHARACTER SET latin1", "'' | 'hello' | REPEAT('é', 255)"),
		column("varchar(254) COMPRESSED CHARACTER SET latin1", "'hello' | REPEAT('x', 254)"),
		column("mediumblob COMPRESSED", "'' | X'00' | REPEAT('ab', 40000)"),
		column("json", `'{"a":1}' | '{"a": 1}' | '"\\n"'`),
		column("uuid", "'00000000-0000-0000-0000-000000000000' | '123e4567-e89b-12d3-a456-426600000000' | '01890a5d-ac96-774b-bcce-b302099a8057'"),
		column("inet4", "'0.0.0.0' | '192.0.2.0'"),
		column("inet6", "'::' | '::1' | '2001:db8::' | '::ffff:192.0.2.1' | '::192.0.2.1' | '1:0:2:3:4:5:6:7' | "+
			"'1:2:3:4:5:6:7:0' | '0:1:2:3:4:5:6:7' | '1:0:0:2:0:0:3:4' | '1:0:2:0:0:0:3:4' | '1:2:3:4:5:6:7:8' | '::fffe:1:2' | '::1:0'"),
	}
	if in.Version >= 110700 {
		cases = append(cases, column("vector(2)", "VEC_FromText('[1.5,0]') | VEC_FromText('[1,2]')"))
	}
	return cases
}

func jsonCase(in dbtest.Install) columnCase {
	c := column("json", `'null' | 'true' | '{}' | '[]' | '""' | '2.0' | '1' | CAST(1.00 AS JSON) | '[-0.0, 0.1, 1e15]' | `+
		`'{"bb": [null, false, 4294967296, -4294967297, 18446744073709551615], "": "''\\\\ \\" \\n \\u0000 \\u001a \\u007f é😀"}' | `+
		`JSON_OBJECT('d', 1.50) | JSON_OBJECT('d', 1.5) | JSON_OBJECT('d', 2.5e0) | JSON_OBJECT('d', CAST(1.5 AS DECIMAL(14,4))) | `+
		`JSON_ARRAY(CAST(7 AS UNSIGNED), 4294967296, -9223372036854775808, 9223372036854775807, NULL, TRUE, 'a\\\n', JSON_OBJECT(), '[1]') | `+
		`JSON_ARRAY(1/3, CAST(5 AS DECIMAL(10,0)), 123456789012345678901234567890, -0.001) | `+
		`JSON_ARRAY(DATE'2012-03-21') | JSON_ARRAY('2012-03-21') | CAST(TIME'-21:53:47.895' AS JSON) | `+
		`JSON_ARRAY(TIMESTAMP'1991-12-02 01:39:47.1', CAST('0000-00-00' AS DATE), CAST('2021-02-31' AS DATETIME)) | `+
		`JSON_ARRAY(_binary X'CAFE00') | JSON_ARRAY(_binary X'`+strings.Repeat("AB", 114)+`') | JSON_ARRAY(CAST(X'`+strings.Repeat("AB", 60)+`' AS BINARY)) | `+
		`JSON_ARRAY(70000, REPEAT('x', 70000), JSON_ARRAY(70000)) | `+
		`'`+strings.Repeat("[", 99)+strings.Repeat("]", 99)+`'`)
	c.values = append(c.values, "JSON_ARRAY("+strings.Join(randomFloats(64), ", ")+")")
	scalars := []string{"bits", "wide_bits", "stamp", "tiny", "plain", "medium", "large"}
	if in.Version < 80000 {
		scalars = scalars[:2]
	}
	for _, name := range scalars {
		c.values = append(c.values, "(SELECT JSON_OBJECT('k', "+name+") FROM scalars)", "(SELECT CAST("+name+" AS JSON) FROM scalars)")
	}
	return c
}

// scalarsSQL makes the values that JSON can only get from a column.
const scalarsSQL = `CREATE TABLE scalars (stamp TIMESTAMP(3), bits BIT(10), wide_bits BIT(64),
		tiny TINYBLOB, plain BLOB, medium MEDIUMBLOB, large LONGBLOB);
	INSERT INTO scalars VALUES ('2024-02-29 01:02:03.5', 5, 18446744073709551615, REPEAT(X'FF', 255), REPEAT(X'FE', 65535), '', X'00')`

func labels(n int) string {
	names := make([]string, n)
	for i := range names {
		names[i] = "'m" + strconv.Itoa(i) + "'"
	}
	return strings.Join(names, ",")
}

// randomFloats gives numbers of every size, and as many of everyday size.
func randomFloats(bits int) (literals []string) {
	random := rand.New(rand.NewPCG(1, uint64(bits)))
	for range 60 {
		wide := math.Float64frombits(random.Uint64() &^ (1 << 52))
		everyday := random.NormFloat64() * math.Pow10(random.IntN(36)-18)
		if bits == 32 {
			wide = float64(math.Float32frombits(random.Uint32() &^ (1 << 23)))
		}
		literals = append(literals, strconv.FormatFloat(wide, 'e', -1, 64), strconv.FormatFloat(everyday, 'e', -1, 64))
	}
	return literals
}
