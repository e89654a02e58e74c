package schema_test

import (
	"maps"
	"strings"
	"testing"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/filter/term"
	"binlens/core/rows"
	"binlens/internal/dbtest"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

func TestNumbersAreShownAsSelectShowsThem(t *testing.T) {
	types := map[string]string{
		"INT(6) ZEROFILL": "0 42 1234567", "TINYINT ZEROFILL": "4", "SMALLINT ZEROFILL": "4", "MEDIUMINT ZEROFILL": "4", "INT(0) ZEROFILL": "4", "BIGINT ZEROFILL": "4", "INT(6)": "4",
		"DECIMAL(8,2) ZEROFILL": "0 1.5", "DECIMAL(4,4) ZEROFILL": ".25", "DECIMAL ZEROFILL": "3",
		"FLOAT ZEROFILL": "0 1.5 1e20", "DOUBLE ZEROFILL": "1.5 1e-20", "FLOAT(30) ZEROFILL": "1.2345678", "FLOAT(7,3) ZEROFILL": "0 1.5",
		"DOUBLE(12,4)": "0 -0.1 -7.3 1.1 12345678.0625", "FLOAT(7,3)": "1.1 -0.0001 -123.456", "FLOAT(20,10)": "1.1 12345678.9", "DOUBLE(10,0)": "7 -2",
		"DOUBLE(40,30)": "0.1 123456.789", "FLOAT(60,2)": "1e30 123456789012",
	}
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		db := dbtest.Start(t, in)
		db.Exec("CREATE DATABASE d", "USE d")
		var want []string
		types := maps.Clone(types)
		if in.MariaDB {
			types["YEAR(2)"] = "1969 2069 2000 1901 2155 7"
		}
		for name, numbers := range types {
			for number := range strings.FieldsSeq(numbers) {
				db.Exec("DROP TABLE IF EXISTS t", "CREATE TABLE t (n "+name+")", "INSERT INTO t VALUES ("+number+")")
				want = append(want, db.Value("SELECT CONCAT(n) FROM t")) // the driver would parse a bare number
			}
		}
		log := opened.Paths(t, db.FlushLogs()...)
		var it rows.Iterator
		fixture.Must(t, log.Walk(t.Context(), 0, log.Events, func(e *decode.Event) error {
			if e.RowCount == 0 {
				return nil
			}
			it.Reset(e.Table, &e.Rows)
			it.Next()
			if got, _ := it.Row.After[0].AppendText(nil); string(got) != want[0] {
				t.Errorf("%s: got %s, want %s", e.Table.Columns[0].Declared, got, want[0])
			}
			m, err := filter.Spec{Text: term.And(term.Events(e.Seq, e.Seq), "n = "+want[0])}.Compile()
			fixture.Must(t, err)
			part, found := log.Part(log.BlockOf(e.Seq)), false
			fixture.Must(t, m.WalkSpan(t.Context(), part, &part.Spans[0], func(*decode.Event, filter.Rows) error { found = true; return nil }))
			if !found {
				t.Errorf("%s: n = %s does not find it", e.Table.Columns[0].Declared, want[0])
			}
			want = want[1:]
			return nil
		}))
		if len(want) > 0 {
			t.Errorf("%d values are not in the log", len(want))
		}
	})
}
