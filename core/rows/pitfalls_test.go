package rows_test

import (
	"errors"
	"slices"
	"strings"

	"binlens/core/rows"
	"binlens/core/value"
	"binlens/internal/fixture"
)

// describe shows an image, with - for a column that is not logged.
func describe(image []value.Value) string {
	var parts []string
	for _, v := range image {
		if v.State == value.NotLogged {
			parts = append(parts, "-")
		} else {
			parts = append(parts, text(v))
		}
	}
	return strings.Join(parts, " | ")
}

func (s server) valuesThatOtherToolsMisread() {
	for _, c := range []struct{ name, columns, values, want string }{
		{"sign", "a INT UNSIGNED, b INT, c MEDIUMINT UNSIGNED, d MEDIUMINT", "4000000000, -294967296, 16777215, -1", "4000000000 | -294967296 | 16777215 | -1"},
		{"sign bitmap", "y YEAR, s CHAR(1), a INT, t BIT(2), b INT UNSIGNED", "2000, 'x', -1, 3, 4294967295", "2000 | x | -1 | 3 | 4294967295"},
		{"negative time", "t TIME(2)", "'-00:00:00.25'", "-00:00:00.25"},
		{"fraction", "t TIMESTAMP(3) NULL", "'2020-01-02 03:04:05.250'", "2020-01-02 03:04:05.250"},
		{"zero dates", "d DATE, t TIMESTAMP NULL, y YEAR, n DATE", "0, 0, 0, NULL", "0000-00-00 | 0000-00-00 00:00:00 | 0000 | NULL"},
		{"digits", "f FLOAT, d DECIMAL(30,10)", "1.2345678, 12345678901234567890.0123456789", "1.2345678 | 12345678901234567890.0123456789"},
		{"binary padding", "b BINARY(4)", "X'61000000'", "0x61000000"},
		{"character sets", "g POINT, a CHAR(2) CHARSET latin1, e ENUM('€') CHARSET cp1251, b TEXT CHARSET latin1, c TEXT", "NULL, '€', 1, X'C3A9', '€'", "NULL | € | € | Ã© | €"},
		{"enum and set", "a ENUM('x','y'), b ENUM('x','y'), c SET(" + labels(9) + ")", "'x', 'zz', 'm1,m8'", "x |  | m1,m8"},
	} {
		l := s.last("DROP TABLE IF EXISTS t", "CREATE TABLE t ("+c.columns+")", "INSERT INTO t VALUES ("+c.values+")")
		if got := describe(l.rows(s.t)[0].After); got != c.want {
			s.t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func (s server) whatMariaDBDoesNotLog() {
	l := s.last("SET GLOBAL binlog_row_metadata = NO_LOG",
		"CREATE TABLE t (a INT UNSIGNED, b INT, c TEXT, d TEXT CHARSET latin1, e ENUM('x','y'), f VARCHAR(200) COMPRESSED)",
		"INSERT INTO t VALUES (4000000000, 7, 'é', 'é', 'y', 'hello')")
	image := l.rows(s.t)[0].After
	var readings []value.Reading
	for _, v := range image {
		_, reading := v.AppendText(nil)
		readings = append(readings, reading)
	}
	want := []value.Reading{value.AmbiguousSign, value.Exact, value.UnknownCharset, value.Bytes, value.UnknownLabels, value.UnknownCharset}
	if got := describe(image); got != "-294967296 | 7 | é | 0xE9 | 2 | hello" || !slices.Equal(readings, want) {
		s.t.Errorf("got %s, read as %v", got, readings)
	}
	if _, unsigned := image[0].Integers(); unsigned != 4000000000 {
		s.t.Errorf("the other reading is %d", unsigned)
	}

	l = s.last("SET GLOBAL mysql56_temporal_format = OFF", "CREATE TABLE old (t DATETIME(6))", "INSERT INTO old VALUES (NOW())")
	if _, err := l.table.Count(&l.event); !l.table.NeedsDefinition() || !errors.Is(err, rows.ErrNeedsDefinition) {
		s.t.Errorf("an old temporal was read with no definition: %v", err)
	}
}

func (s server) absentIsNotNull() {
	s.Exec("CREATE TABLE t (a INT PRIMARY KEY DEFAULT 9, b CHAR(1), c INT, d BLOB)", "INSERT INTO t VALUES (1, 'a', NULL, NULL)")
	for _, c := range []struct {
		kind          rows.ImageKind
		before, after string
	}{
		{rows.Full, "1 | a | NULL | NULL", "1 | x | NULL | NULL"},
		{rows.NoBlob, "1 | a | NULL | -", "1 | x | NULL | -"},
		{rows.FullNoDup, "1 | a | NULL | NULL", "- | x | - | -"},
		{rows.Minimal, "1 | - | - | -", "- | x | - | -"},
	} {
		if c.kind == rows.FullNoDup && s.Version < 110400 {
			continue
		}
		l := s.last("SET binlog_row_image = "+c.kind.String(), "UPDATE t SET b = 'a'", "UPDATE t SET b = 'x' WHERE a = 1")
		row, kind := l.rows(s.t)[0], l.table.ImageKind(&l.event)
		if describe(row.Before) != c.before || describe(row.After) != c.after || kind != c.kind {
			s.t.Errorf("%s: got %s from %s to %s", c.kind, kind, describe(row.Before), describe(row.After))
		}
	}
	if got := s.last("INSERT INTO t VALUES ()").rows(s.t); len(got) != 1 {
		s.t.Errorf("a row of defaults was read as %d rows", len(got))
	}
}

func (s server) partialJSON() {
	const document = `JSON_OBJECT('a', 'xyz', 'b', 1, 'd', 1.50, 'a "b".[c]', JSON_ARRAY(1, 70000, JSON_OBJECT('é', 2)), 'pad', REPEAT('p', 900))`
	s.Exec("CREATE TABLE t (id INT PRIMARY KEY, other JSON, j JSON)", "SET binlog_row_value_options = PARTIAL_JSON")
	for _, change := range []string{
		`JSON_SET(j, '$.a', 'x', '$.b', 3)`,
		`JSON_SET(j, '$.c', DATE'2020-01-02', '$.""', 70000, '$.zz', JSON_ARRAY(1), '$.zz[5]', 2.50)`,
		`JSON_REMOVE(JSON_SET(j, '$."a \\"b\\".[c]"[last].é', NULL, '$."a \\"b\\".[c]"[last-1]', 1), '$."a \\"b\\".[c]"[0]', '$.a')`,
		`JSON_SET(j, '$."a \\"b\\".[c]"[last-9]', 'first', '$.b[0]', 'wrapped')`,
		`JSON_SET(j, '$.a', 'xyz')`,
	} {
		reset := "REPLACE INTO t VALUES (1, '[]', " + document + ")"
		update := "UPDATE t SET other = NULL, j = " + change
		patched := s.last("SET binlog_row_image = FULL", reset, update).rows(s.t)[0].After[2]
		want := s.Value("SELECT j FROM t")
		if !patched.Patched || text(patched) != want {
			s.t.Errorf("%s gave\n%s, want\n%s (patched: %v)", change, text(patched), want, patched.Patched)
		}
		// Without a before image, the changes themselves must lead to the same document.
		diff := s.last(reset, "SET binlog_row_image = MINIMAL", update).rows(s.t)[0].After[2]
		assignment, err := diff.AppendSQLAssign(nil, "j", value.MySQL)
		fixture.Must(s.t, err)
		s.Exec(reset, "UPDATE t SET "+string(assignment))
		if got := s.Value("SELECT j FROM t"); diff.State != value.Diff || got != want {
			s.t.Errorf("%s gave\n%s, want\n%s", assignment, got, want)
		}
	}
}
