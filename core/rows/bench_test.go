package rows_test

import (
	"bytes"
	"testing"

	"binlens/core/event"
	"binlens/core/rows"
	"binlens/core/value"
	"binlens/internal/fixture"
)

const ordersPerEvent = 100

// orders is a full event of (BIGINT, INT, INT, DECIMAL(10,2), VARCHAR, DATETIME, TINYINT,
// TEXT, DOUBLE), with or without a NULL in each row.
func orders(t testing.TB, withNull bool) (*rows.Table, *event.RowsEvent) {
	table, err := parse(80402, "\x09\x08\x03\x03\xf6\x0f\x12\x01\xfc\x05"+"\x07\x0a\x02\xc8\x00\x00\x02\x08"+"\xff\x01"+"\x01\x01\x00\x02\x01\x2d")
	fixture.Must(t, err)
	row := "\x15\xcd\x5b\x07\x00\x00\x00\x00" + "\x39\x30\x00\x00" + "\x03\x00\x00\x00" + "\x80\x00\x04\xd2\x38" +
		"\x13someone@example.com" + "\x99\xb2\xba\x10\x83" + "\x01" + "\x2b\x00Leave the parcel with the neighbour, please"
	if withNull {
		row = "\x00\x01" + row
	} else {
		row = "\x00\x00" + row + "\x1f\x85\xeb\x51\xb8\x1e\x09\x40"
	}
	return table, &event.RowsEvent{Op: event.Insert, Columns: 9, After: []byte{0xff, 1}, Rows: bytes.Repeat([]byte(row), ordersPerEvent)}
}

// jobs are what the product does to a whole event.
func jobs(t testing.TB, withNull bool) (size int, byName map[string]func()) {
	table, e := orders(t, withNull)
	var it rows.Iterator
	var out []byte
	format := func(each func(v *value.Value)) func() {
		return func() {
			for it.Reset(table, e); it.Next(); {
				out = out[:0]
				for i := range it.Row.After {
					each(&it.Row.After[i])
				}
			}
		}
	}
	return len(e.Rows), map[string]func(){
		"count": func() {
			if n, _ := table.Count(e); n != ordersPerEvent {
				t.Fatalf("%d rows", n)
			}
		},
		"walk":  format(func(*value.Value) {}),
		"text":  format(func(v *value.Value) { out, _ = v.AppendText(out) }),
		"sql":   format(func(v *value.Value) { out, _ = v.AppendSQL(out, value.MySQL) }),
		"match": format(func(v *value.Value) { out, _ = v.AppendSQLMatch(out, "`c`", value.MySQL) }),
	}
}

func TestHotPathsDoNotAllocate(t *testing.T) {
	for _, withNull := range []bool{false, true} {
		_, byName := jobs(t, withNull)
		for name, job := range byName {
			if n := testing.AllocsPerRun(3, job); n != 0 {
				t.Errorf("%s allocates %v times for an event", name, n)
			}
		}
	}
}

func BenchmarkEvent(b *testing.B) {
	for suffix, withNull := range map[string]bool{"": false, "-null": true} {
		size, byName := jobs(b, withNull)
		for name, job := range byName {
			b.Run(name+suffix, func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					job()
				}
			})
		}
	}
}
