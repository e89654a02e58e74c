package rows_test

import (
	"slices"
	"testing"

	"binlens/core/event"
	"binlens/core/rows"
	"binlens/core/value"
	"binlens/internal/fixture"
)

// logged is a rows event with its table map.
type logged struct {
	format        event.Format
	mapData, data []byte
	table         *rows.Table
	event         event.RowsEvent
}

// readLogs returns the uncompressed rows events of sound logs.
func readLogs(t testing.TB, paths ...string) (all []logged) {
	t.Helper()
	for _, path := range paths {
		var format event.Format
		maps := map[uint64][]byte{}
		for log := fixture.Read(t, path)[4:]; len(log) > 0; {
			header := event.ParseHeader(log)
			data := log[:header.Size]
			log = log[header.Size:]
			var err error
			if header.Type == event.FormatDescription {
				format, err = event.ParseFormat(data, nil)
			} else if format.Checksum {
				data = data[:len(data)-event.ChecksumSize]
			}
			if header.Type == event.TableMap {
				id, _, _ := event.TableID(&format, data)
				maps[id] = data
			}
			if header.Type.Op() != event.NoOp {
				l := logged{format: format, data: data}
				fixture.Must(t, l.event.Parse(&format, data, nil))
				l.mapData = maps[l.event.TableID]
				l.table, err = rows.ParseTableMap(&format, l.mapData, nil)
				all = append(all, l)
			}
			fixture.Must(t, err)
		}
	}
	return all
}

// define changes the columns of the table, as a definition would.
func (l *logged) define(change func(c *value.Column)) {
	columns := slices.Clone(l.table.Columns)
	for i := range columns {
		change(&columns[i])
	}
	l.table = l.table.WithColumns(columns)
}

// rows returns copies of the event's rows, and checks that Count agrees.
func (l *logged) rows(t testing.TB) (all []rows.Row) {
	t.Helper()
	var it rows.Iterator
	for it.Reset(l.table, &l.event); it.Next(); {
		row := it.Row
		row.Before, row.After = cloneImage(row.Before), cloneImage(row.After)
		all = append(all, row)
	}
	fixture.Must(t, it.Err())
	if n, err := l.table.Count(&l.event); n != len(all) || err != nil {
		t.Fatalf("Count = %d, %v; the iterator gave %d rows", n, err, len(all))
	}
	return all
}

func cloneImage(image []value.Value) []value.Value {
	image = slices.Clone(image)
	for i := range image {
		image[i].Raw = slices.Clone(image[i].Raw)
	}
	return image
}

func text(v value.Value) string {
	if v.State == value.Null {
		return "NULL"
	}
	out, _ := v.AppendText(nil)
	return string(out)
}
