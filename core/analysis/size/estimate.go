package size

import (
	"slices"

	"binlens/core/event"
	"binlens/core/model"
	"binlens/core/sqltext"
	"binlens/core/value"
)

// defaultMaxSize is binlog_row_event_max_size unless it is set.
const defaultMaxSize = 8 << 10

// images totals the values and columns that a batch would log under some setting.
type images struct{ bytes, before, after int64 }

func (m *images) add(u *use, before, after bool) {
	if before && u.inBefore {
		m.bytes, m.before = m.bytes+u.before, m.before+1
	}
	if after && u.inAfter {
		m.bytes, m.after = m.bytes+u.after, m.after+1
	}
}

// estimate works out what MINIMAL and NOBLOB would make of the batch.
//
// Under MINIMAL a before image holds the key, and an after image what was
// assigned. NOBLOB adds every column that is not a BLOB or TEXT. Without a key,
// before images stay whole, and MariaDB keeps after images whole too.
func (b *batch) estimate(s *statement) {
	t := b.totals
	known := b.findAssigned(s)
	noKey := b.KeyKnown && len(b.Key) == 0
	var minimal, noBlob, mostMinimal, mostNoBlob images
	for i := range b.uses {
		u, c := &b.uses[i], &b.Columns[i]
		key := noKey || slices.Contains(b.Key, i) || !b.KeyKnown && i == 0
		assigned, small := u.assigned || b.MariaDB && noKey, c.Type != value.TypeBlob
		minimal.add(u, key, assigned || b.MariaDB && b.Versioned)
		noBlob.add(u, key || small, assigned || small)

		key, assigned = key || !b.KeyKnown, assigned || !known || b.MariaDB && !b.KeyKnown
		mostMinimal.add(u, key, assigned || b.MariaDB && b.Versioned)
		mostNoBlob.add(u, key || small, assigned || small)
		if !c.Generated && !c.Hidden && (b.op != event.Insert && !u.inBefore || b.op != event.Delete && !u.inAfter) {
			t.Traits |= alreadyPartial
		}
	}
	t.Minimal = sum(t.Minimal, model.SizeEstimate{Bytes: b.change(minimal), AtMost: b.change(mostMinimal)})
	t.NoBlob = sum(t.NoBlob, model.SizeEstimate{Bytes: b.change(noBlob), AtMost: b.change(mostNoBlob)})
	switch {
	case noKey:
		t.Traits |= keyless
	case !b.KeyKnown:
		t.Traits |= keyUnknown
	}
	if !known && (!noKey || !b.MariaDB) {
		t.Traits |= assignedUnknown
	}
}

// findAssigned marks the columns that the server would count as assigned, and
// reports whether the statement told. Otherwise they are those that changed.
func (b *batch) findAssigned(s *statement) (known bool) {
	if b.op == event.Delete {
		return true
	}
	update, writes := b.op == event.Update, s.writes(b.Table)
	// MySQL logs all of a row that takes the place of another.
	all := writes && !b.MariaDB && (update && s.verb != sqltext.Update || b.replaces && s.verb == sqltext.Replace)
	known = all || writes && s.mark(b.Table, b.uses)
	for i := range b.uses {
		u := &b.uses[i]
		u.assigned = u.assigned || all || u.changed && (update || !known) || b.byServer(i, known && s.verb != sqltext.Update || !update)
	}
	return known
}

// byServer reports whether the server assigns a column of itself, as against
// keeping its value or copying a constant default.
func (b *batch) byServer(i int, inserting bool) bool {
	c := &b.Columns[i]
	switch {
	case c.Generated && b.MariaDB:
		return c.Stored
	case b.op == event.Update && c.OnUpdate:
		return true
	case !inserting:
		return false
	}
	// A time that no statement gave is taken for CURRENT_TIMESTAMP, and without
	// a definition a key for AUTO_INCREMENT.
	stamp := c.Type == value.TypeDatetime2 || c.Type == value.TypeTimestamp2
	return c.AutoIncrement || c.Generated || stamp && (b.uses[i].changed || b.op == event.Update) || c.Declared == "" && slices.Contains(b.Key, i)
}

// change returns the bytes that the batch would gain with other images.
func (b *batch) change(m images) int64 {
	// Each image starts with a bit for each of its columns.
	bytes := m.bytes + b.rows*(ceiling(m.before, 8)+ceiling(m.after, 8))
	if bytes >= b.bytes {
		return 0
	}
	events := int64(1)
	if b.events > 1 {
		room := max(defaultMaxSize, b.bytes/b.events*min(b.rows/b.events-1, 1)) // as much as its events of several rows held
		perEvent := max(room*b.rows/max(bytes, 1), 1)
		events = min(ceiling(b.rows, perEvent), b.events)
	}
	fewerFragments := int64(float64(b.fragmenting) * float64(b.bytes-bytes) / float64(b.bytes))
	return bytes - b.bytes + (events-b.events)*(b.head+b.checksum) - fewerFragments
}
