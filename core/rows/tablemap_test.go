package rows_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"binlens/core/event"
	"binlens/core/rows"
	"binlens/core/value"
	"binlens/core/wire"
	"binlens/internal/fixture"
)

// tableMap makes the event for d.t from what follows the names.
func tableMap(columns string) []byte {
	header := make([]byte, event.HeaderSize+8)
	header[4] = byte(event.TableMap)
	return append(header, "\x01d\x00\x01t\x00"+columns...)
}

func parse(version int, columns string) (*rows.Table, error) {
	format := event.AssumedFormat(false, false)
	format.Version = version
	return rows.ParseTableMap(&format, tableMap(columns), nil)
}

func Example() {
	// (INT, VARCHAR(20)) with signs and character sets, and an insert of two rows.
	table, _ := parse(80402, "\x02\x03\x0f\x02\x50\x00\x02"+"\x01\x01\x80"+"\x02\x01\x2d")
	insert := event.RowsEvent{
		Op: event.Insert, Columns: 2, After: []byte{0b11},
		Rows: []byte("\x00\x00\x28\x6b\xee\x04it's" + "\x02\x07\x00\x00\x00"),
	}
	fmt.Println(table.Count(&insert))
	var it rows.Iterator
	for it.Reset(table, &insert); it.Next(); {
		for i, v := range it.Row.After {
			sql, _ := v.AppendSQL(nil, value.MySQL)
			fmt.Printf("%s %s: %s\n", table.ColumnName(i), v.Col.TypeName(), sql)
		}
	}
	// Output:
	// 2 <nil>
	// @1 int unsigned: 4000000000
	// @2 varchar(20): 'it''s'
	// @1 int unsigned: 7
	// @2 varchar(20): NULL
}

func (s server) optionalMetadata() {
	table := s.last(`CREATE TABLE t (a TINYTEXT NOT NULL, b BIGINT UNSIGNED, c POINT, d DECIMAL(9,2) INVISIBLE, e CHAR(100),
		f BINARY(3), g TIME(2), h BIT(9), j JSON, PRIMARY KEY (b, a(5)), KEY ((CAST(j AS CHAR(9) ARRAY))), KEY ((CAST(j AS UNSIGNED ARRAY))))`,
		"INSERT INTO t (a, b) VALUES ('', 1)").table
	var got []string
	for _, c := range table.Columns {
		got = append(got, fmt.Sprint(c.Name, " ", c.TypeName(), " ", c.Nullable, c.Invisible))
	}
	want := "a tinytext false false, b bigint unsigned false false, c point true false, d decimal(9,2) true true, " +
		"e char(100) true false, f binary(3) true false, g time(2) true false, h bit(9) true false, j json true false"
	if !strings.HasPrefix(strings.Join(got, ", "), want) || !slices.Equal(table.Key, []int{1, 0}) || table.Note != "" {
		s.t.Errorf("got %q with key %v. %s", got, table.Key, table.Note)
	}
	keyless := s.last("CREATE TABLE u (a INT)", "INSERT INTO u VALUES (1)").table
	if !keyless.KeyKnown || keyless.Key != nil || keyless.NamesFrom != rows.FromTableMap {
		s.t.Errorf("a keyless table is %+v", keyless)
	}
}

func TestYearInTheSignBitmap(t *testing.T) {
	const unknown, signed, unsigned = value.SignUnknown, value.Signed, value.Unsigned
	for _, c := range []struct {
		version int
		bitmap  string
		a, b    value.Sign
	}{
		{80402, "\xa0", signed, unsigned},
		{80402, "\xc0", unsigned, signed},
		{80019, "\xa0", signed, unsigned},  // three bits, so YEAR has one
		{80019, "\x40", signed, unsigned},  // YEAR is never signed, so it has none
		{80019, "\xc0", unsigned, unknown}, // could be either
	} {
		table, err := parse(c.version, "\x03\x0d\x03\x03\x00\x00\x01\x01"+c.bitmap) // (YEAR, INT, INT)
		fixture.Must(t, err)
		if a, b := table.Columns[1].Sign, table.Columns[2].Sign; a != c.a || b != c.b {
			t.Errorf("version %d, bitmap %x: signs %d and %d, want %d and %d", c.version, c.bitmap, a, b, c.a, c.b)
		}
	}
}

func TestBadTableMaps(t *testing.T) {
	for columns, want := range map[string]string{
		"\x00":                 "is not from 1 to 8192",
		"\xfc\x01\x20":         "is not from 1 to 8192",
		"\x09\x03":             "is cut short",
		"\x01\x0f\x01\x50\x00": "is too short for the column types",
		"\x01\x03\x00":         "Nullable columns",
	} {
		if _, err := parse(80402, columns); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%x: got %v, want %q", columns, err, want)
		}
	}
	table, err := parse(80402, "\x01\x03\x00\x00"+"\x01\x01\x80"+"\x08\x01\x05")
	if err != nil || table.Columns[0].Sign != value.SignUnknown || !strings.Contains(table.Note, "not one of the columns") {
		t.Errorf("bad optional metadata gave %+v, %v", table, err)
	}
	table, err = parse(80402, "\x01\x63\x00\x00")
	fixture.Must(t, err)
	if _, err := table.Count(&event.RowsEvent{Op: event.Insert, Columns: 1, After: []byte{1}}); err == nil || !strings.Contains(err.Error(), "type 99") {
		t.Errorf("an unknown type gave %v", err)
	}
}

// nextByte checks that fields follow each other with no gap, and returns their end.
func nextByte(t *testing.T, fields []wire.Field, at int) int {
	for _, f := range fields {
		if f.Start != at || f.Children != nil && nextByte(t, f.Children, at) != f.End {
			t.Fatalf("%s is at %d-%d, after byte %d", f.Name, f.Start, f.End, at)
		}
		at = f.End
	}
	return at
}

func TestTraceCoversTheTableMap(t *testing.T) {
	fixture.Each(t, "*/types-full", func(t *testing.T, s fixture.Scenario) {
		for _, l := range readLogs(t, s.Logs...) {
			var trace wire.Trace
			_, err := rows.ParseTableMap(&l.format, l.mapData, &trace)
			fixture.Must(t, err)
			if end := nextByte(t, trace.Fields, trace.Fields[0].Start); end != len(l.mapData) {
				t.Fatalf("%s: the fields end at %d of %d", l.table.Name, end, len(l.mapData))
			}
		}
	})
}
