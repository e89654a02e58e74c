package rows_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"binlens/core/event"
	"binlens/core/rows"
	"binlens/core/value"
	"binlens/core/wire"
	"binlens/internal/fixture"
)

func FuzzRows(f *testing.F) {
	for _, name := range []string{"mysql-8.4/types-full", "mariadb-10.11/types-full", "mysql-8.4/partial-json", "mysql-8.4/image-minimal", "mariadb-10.11/old-temporal"} {
		for _, l := range readLogs(f, fixture.Get(f, name).Logs...) {
			if len(l.data) < 4096 {
				f.Add(l.format.MariaDB, l.mapData, l.data)
			}
		}
	}
	f.Fuzz(func(t *testing.T, mariaDB bool, mapData, data []byte) {
		l := logged{format: event.AssumedFormat(mariaDB, false)}
		l.format.Version = 80402
		var err error
		l.table, err = rows.ParseTableMap(&l.format, mapData, &wire.Trace{})
		if err != nil || len(data) < event.HeaderSize || l.event.Parse(&l.format, data, nil) != nil || l.event.Op == event.NoOp {
			return
		}
		l.define(func(c *value.Column) {
			if logicalFromName(c); !c.FractionKnown {
				c.Scale, c.FractionKnown = len(data)%7, true
			}
		})
		l.table.ImageKind(&l.event)
		var it rows.Iterator
		walked := 0
		for it.Reset(l.table, &l.event); it.Next(); walked++ {
			for _, v := range slices.Concat(it.Row.Before, it.Row.After) {
				checkFormats(t, v)
			}
		}
		if n, err := l.table.Count(&l.event); n != walked || (err == nil) != (it.Err() == nil) {
			t.Errorf("Count = %d, %v; the iterator gave %d, %v", n, err, walked, it.Err())
		}
	})
}

func checkFormats(t *testing.T, v value.Value) {
	out, _ := v.AppendText(nil)
	out, _, _ = v.AppendWKT(append(out, v.Col.TypeName()...))
	if _, ok := v.Float(); !utf8.Valid(out) || ok && v.State != value.Present {
		t.Errorf("%s: text %q", v.Col.TypeName(), out)
	}
	sql, _ := v.AppendSQLAssign(nil, "c", value.MySQL)
	sql, _ = v.AppendSQLMatch(sql, "c", value.MySQL)
	if !safeSQL(sql) {
		t.Errorf("%s: clients could misread %q", v.Col.TypeName(), sql)
	}
}

func safeSQL(sql []byte) bool {
	return utf8.Valid(sql) && strings.Count(string(sql), "'")%2 == 0 &&
		!strings.ContainsFunc(string(sql), func(r rune) bool { return r < ' ' || r == '\\' })
}

func TestCutEventsKeepTheirWholeRows(t *testing.T) {
	for _, name := range []string{"mariadb-10.11/types-full", "mysql-8.4/partial-json", "mysql-8.4/image-minimal"} {
		for _, l := range readLogs(t, fixture.Get(t, name).Logs...) {
			all := l.event.Rows
			for i, row := range l.rows(t) {
				for _, end := range []int{row.Start + 1, (row.Start + row.End + 1) / 2, row.End - 1} {
					l.event.Rows = all[:end-l.event.RowsOffset]
					if n, err := l.table.Count(&l.event); end > row.Start && end < row.End && (n != i || err == nil) {
						t.Fatalf("%s cut inside row %d: Count = %d, %v", l.table.Name, i, n, err)
					}
				}
			}
		}
	}
}
