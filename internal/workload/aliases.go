package workload

import "fmt"

// alias is a type under one of its rarer spellings, which the log's DDL keeps
// and the table map does not.
func (g *Generator) alias() dataType {
	small := g.integer("", 8)().value
	switch g.IntN(4) {
	case 0:
		return dataType{sql: pick(g, "BOOL", "INT1", "INT2 SIGNED", "MIDDLEINT", "INT8", "INTEGER(3)", "DEC", "NUMERIC(9)", "FIXED(9,2) UNSIGNED", "FLOAT8"), value: small}
	case 1:
		return dataType{sql: pick(g, "DATETIME", "TIMESTAMP", "YEAR(4)"), value: g.timestamp().value}
	case 2:
		return g.bytesType(pick(g, "BINARY", "CHAR(20) BYTE", "LONG VARBINARY", "BLOB(200)", "BLOB(70000)", "VARCHAR(20) CHARSET binary", "TEXT CHARACTER SET binary"), 1)
	}
	text := g.textType("", 20)
	text.sql = fmt.Sprintf(pick(g, "NCHAR(%d)", "NATIONAL VARCHAR(%d)", "CHARACTER VARYING(%d)", "CHAR(%d) BINARY", "CHAR(%d) ASCII", "VARCHAR(%d) UNICODE", "TEXT(%d)", "LONG /* %d */"), pick(g, 20, 100))
	return text
}

// padded is a number that the server prints with extra zeros.
func (g *Generator) padded() dataType {
	sql := pick(g, "INT(6) ZEROFILL", "DECIMAL(8) ZEROFILL", "DOUBLE(12,3)", "FLOAT(7,2)")
	return dataType{sql, asText, func() string { return fmt.Sprint(float64(g.IntN(10000)) / 4) }}
}
