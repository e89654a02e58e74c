package size

import (
	"bytes"
	"math/bits"
	"slices"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/filter"
	"binlens/core/filter/term"
	"binlens/core/rows"
	"binlens/core/value"
)

// batch is the rows that a server would put in one event if events had no
// limit: an unbroken run of one operation on one table in one statement.
type batch struct {
	*shape      // nil between batches
	op          event.Op
	partition   int
	first, last int64 // its events
	// replaces says that it is an insert which follows a delete of the same statement.
	replaces bool

	events, rows int64
	bytes        int64 // of its rows
	head         int64 // of an event without its rows and checksum
	checksum     int64
	fragmenting  int64  // the bytes that cutting its events added
	uses         []use  // by column
	fills        []fill // by the setting that is tried
}

// use is what a batch logs of one column.
type use struct {
	before, after, unchanged int64 // bytes
	inBefore, inAfter        bool
	changed                  bool // by an update; for an insert, it is not NULL
	assigned                 bool
}

// fill is the events that a batch would take under another binlog_row_event_max_size.
type fill struct{ events, room int64 }

// addRows tallies the picked rows of an event, and returns the bytes of the others.
func (m *meter) addRows(e *decode.Event, picked filter.Rows) (leftOut int64) {
	b := &m.batch
	m.rows.Reset(e.Table, &e.Rows)
	if b.shape != m.last || b.op != e.Op || b.partition != e.Rows.Partition || !b.leadsTo(e) {
		replaces := b.shape == m.last && b.op == event.Delete && b.leadsTo(e)
		m.endBatch()
		m.beginBatch(e, replaces)
	}
	b.events, b.last = b.events+1, e.Seq
	b.fragmenting += fragmentCost(int64(e.Fragment.Total), b.checksum)
	for n, all := 0, picked.All(); m.rows.Next(); n++ {
		row := &m.rows.Row
		size := int64(row.End - row.Start)
		if !all && !picked.Has(n) {
			leftOut += size
			continue
		}
		if size > m.Batching.LargestRow {
			m.Batching.LargestRow, m.Batching.LargestSeq = size, e.Seq
		}
		b.addValues(row)
		m.fill(size)
	}
	size := int64(len(e.Data)) + b.checksum
	m.Sizes[bits.Len64(uint64(size))].add(count{1, size})
	if e.Table.MariaDB {
		m.tryThresholds(e)
	}
	if e.Rows.Flags&event.RowsStatementEnd != 0 {
		m.endBatch()
	}
	return leftOut
}

// leadsTo reports whether a rows event, or its first fragment, is the next after the batch.
func (b *batch) leadsTo(e *decode.Event) bool { return e.Seq-int64(e.Fragment.Index) == b.last+1 }

func (m *meter) beginBatch(e *decode.Event, replaces bool) {
	columns, settings := len(e.Table.Columns), len(m.Batching.Settings)
	b := &m.batch
	*b = batch{
		shape: m.last, op: e.Op, partition: e.Rows.Partition, first: e.Seq - int64(e.Fragment.Index), replaces: replaces,
		head: int64(e.Rows.RowsOffset), checksum: checksumSize(e),
		uses: slices.Grow(b.uses[:0], columns)[:columns], fills: slices.Grow(b.fills[:0], settings)[:settings],
	}
	clear(b.uses)
	clear(b.fills)
	for i := range b.uses {
		b.uses[i].inBefore, b.uses[i].inAfter = rows.Logs(e.Rows.Before, i), rows.Logs(e.Rows.After, i)
	}
	if logged := e.Statement(); logged.Seq != m.statement.seq || logged.Size == 0 {
		m.statement.read(logged.Seq, logged.Text[:min(len(logged.Text), logged.Size)], logged.Size <= len(logged.Text))
	}
}

// addValues is the hot loop.
func (b *batch) addValues(row *rows.Row) {
	b.rows, b.bytes = b.rows+1, b.bytes+int64(row.End-row.Start)
	switch uses := b.uses; b.op {
	case event.Insert:
		for i := range row.After {
			v, u := &row.After[i], &uses[i]
			u.after += int64(v.End - v.Start)
			u.changed = u.changed || v.State != value.Null
		}
	case event.Delete:
		for i := range row.Before {
			uses[i].before += int64(row.Before[i].End - row.Before[i].Start)
		}
	default:
		for i := range row.After {
			old, v, u := &row.Before[i], &row.After[i], &uses[i]
			before, after := int64(old.End-old.Start), int64(v.End-v.Start)
			u.before, u.after = u.before+before, u.after+after
			if old.State == v.State && bytes.Equal(old.Raw, v.Raw) {
				u.unchanged += before + after
			} else {
				u.changed = true
			}
		}
	}
}

// fill adds a row under each setting. A server starts another event when the
// row would take the body of the current one past the limit.
func (m *meter) fill(size int64) {
	b := &m.batch
	for i := range b.fills {
		f := &b.fills[i]
		if f.events == 0 || size > f.room {
			f.events, f.room = f.events+1, m.Batching.Settings[i].Value-(b.head-event.HeaderSize)
		}
		f.room -= size
	}
}

func (m *meter) endBatch() {
	b, total := &m.batch, &m.Batching
	if b.shape == nil {
		return
	}
	total.Batches, total.Events = total.Batches+1, total.Events+b.events
	if b.events > 1 {
		total.Split++
		if b.events > total.MostEvents {
			total.MostEvents, total.MostFilter = b.events, term.Events(b.first, b.last)
		}
	}
	for i, f := range b.fills {
		s := &total.Settings[i]
		s.Events, s.Change = s.Events+f.events, s.Change+(f.events-b.events)*(b.head+b.checksum)
		if f.events > 1 {
			s.Cut++
		}
	}
	t := b.totals
	t.Rows += b.rows
	for i := range b.uses {
		u, c := &b.uses[i], b.columns[i]
		t.Before, t.After = t.Before+u.before, t.After+u.after
		c.Bytes, c.Unchanged = c.Bytes+u.before+u.after, c.Unchanged+u.unchanged
	}
	if b.rows > 0 {
		b.estimate(&m.statement)
	}
	b.shape = nil
}
