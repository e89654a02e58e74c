package schema_test

import (
	"bytes"
	"testing"

	"binlens/core/event"
	"binlens/core/rows"
	"binlens/core/schema"
	"binlens/internal/fixture"
)

// replay is what sound, uncompressed logs hold for this package.
type replay struct {
	statements []schema.Statement
	changes    []change
}

// change is a rows event with its table map.
type change struct {
	seq   int64
	table *rows.Table
	event event.RowsEvent
}

func readLogs(t testing.TB, paths ...string) replay {
	t.Helper()
	var (
		r      replay
		seq    int64
		format event.Format
		group  event.GTIDEvent
		tables = map[uint64]*rows.Table{}
	)
	for _, path := range paths {
		for log := fixture.Read(t, path)[4:]; len(log) > 0; seq++ {
			header := event.ParseHeader(log)
			data := log[:header.Size]
			log = log[header.Size:]
			if header.Type != event.FormatDescription && format.Checksum {
				data = data[:len(data)-event.ChecksumSize]
			}
			var err error
			switch {
			case header.Type == event.FormatDescription:
				format, err = event.ParseFormat(data, nil)
			case header.Type.IsGTID():
				err = group.Parse(&format, data, nil)
			case header.Type == event.Query:
				if s, ok := schema.ReadStatement(&format, data); ok {
					s.Seq, s.GTID = seq, group.GTID
					r.statements = append(r.statements, s)
				}
			case header.Type == event.TableMap:
				id, _, _ := event.TableID(&format, data)
				tables[id], err = rows.ParseTableMap(&format, data, nil)
			case header.Type.Op() != event.NoOp:
				c := change{seq: seq}
				err = c.event.Parse(&format, data, nil)
				c.table = tables[c.event.TableID]
				r.changes = append(r.changes, c)
			}
			fixture.Must(t, err)
		}
	}
	return r
}

func readDump(t testing.TB, name string, text []byte) *schema.Dump {
	t.Helper()
	dump, err := schema.ReadDump(name, bytes.NewReader(text))
	fixture.Must(t, err)
	return dump
}
