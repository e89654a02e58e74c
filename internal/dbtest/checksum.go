package dbtest

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// Contents returns a table's rows, one sorted line each, in a form that differs
// whenever a stored value does: floats in full, strings as bytes, invisible
// columns included.
func (s *Session) Contents(db, table string) ([]string, error) {
	name := Quote(db) + "." + Quote(table)
	columns, err := s.Query("SHOW COLUMNS FROM " + name)
	if err != nil {
		return nil, err
	}
	var expressions []string
	for _, column := range columns.Strings() {
		expression := Quote(column[0])
		if strings.HasPrefix(column[1], "float") {
			expression += "+0e0" // as text a FLOAT has only six digits
		} else if strings.HasPrefix(column[1], "enum") || strings.HasPrefix(column[1], "set") {
			expression += "+0" // an invalid member reads the same as an empty label
		}
		expressions = append(expressions, "CAST("+expression+" AS BINARY)")
	}
	result, err := s.Query("SELECT " + strings.Join(expressions, ", ") + " FROM " + name)
	if err != nil {
		return nil, err
	}
	lines := make([]string, len(result.Rows))
	for i, row := range result.Rows {
		lines[i] = describeRow(columns, row)
	}
	slices.Sort(lines)
	return lines, nil
}

func describeRow(columns Result, row []*string) string {
	cells := make([]string, len(row))
	for i, cell := range row {
		cells[i] = *columns.Rows[i][0] + "=NULL"
		if cell != nil {
			cells[i] = fmt.Sprintf("%s=%q", *columns.Rows[i][0], *cell)
		}
	}
	return strings.Join(cells, " ")
}

// Checksums returns a row count and a digest of [Session.Contents] for each
// table of a database. CHECKSUM TABLE would not do: it differs between equal
// tables that have JSON or generated columns, and between vendors.
func (s *Session) Checksums(db string) (map[string]string, error) {
	tables, err := s.Query("SHOW FULL TABLES FROM " + Quote(db) + " WHERE Table_type <> 'VIEW'")
	if err != nil {
		return nil, err
	}
	sums := map[string]string{}
	for _, table := range tables.Strings() {
		lines, err := s.Contents(db, table[0])
		if err != nil {
			return nil, err
		}
		sum := sha256.Sum256([]byte(strings.Join(lines, "\n")))
		sums[table[0]] = fmt.Sprintf("%d rows, %x", len(lines), sum[:8])
	}
	return sums, nil
}
