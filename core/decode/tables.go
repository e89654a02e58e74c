package decode

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"binlens/core/event"
	"binlens/core/rows"
)

const (
	// MaxTablesInStatement is far above the 61 tables of a join and their triggers.
	MaxTablesInStatement = 4096
	// Once the distinct table maps take this many bytes, they are forgotten and read anew.
	mapCacheBytes = 2 << 20
	recentMaps    = 256
)

// Map is one distinct table map, read once and reused while its bytes repeat.
type Map struct {
	Data   string      // the event as first seen
	Logged *rows.Table // without any definition
	// Slot lets a visitor find its own record of the map without a lookup. It may
	// hold what an earlier visitor left, so the record must point back at the map.
	Slot int

	format   *event.Format
	key      string // the part of Data after the table id
	resolved *rows.Table
	from, to int64
	derived  []Derivation // from resolved
}

// WithID returns the event with another table id.
func (m *Map) WithID(id uint64) string {
	data := []byte(m.Data)
	for i := range len(m.Data) - len(m.key) - event.HeaderSize {
		data[event.HeaderSize+i] = byte(id >> (8 * i))
	}
	return string(data)
}

type tableRef struct {
	id    uint64
	table *Map
}

type mapCache struct {
	version string
	server  int
	byKey   map[string]*Map
	bytes   int
	recent  [recentMaps]*Map // by table id, to spare the hashing
}

// use empties the cache when the same bytes may come to mean something else.
func (c *mapCache) use(f *event.Format, server int) {
	if f != nil && (c.version != f.ServerVersion || c.server != server) {
		*c = mapCache{version: f.ServerVersion, server: server}
	}
}

func (c *mapCache) find(f *event.Format, data, key []byte) (*Map, error) {
	if m := c.byKey[string(key)]; m != nil {
		return m, nil
	}
	table, err := rows.ParseTableMap(f, data, nil)
	if err != nil {
		return nil, err
	}
	if c.bytes += len(data); c.byKey == nil || c.bytes > mapCacheBytes {
		c.byKey, c.bytes = map[string]*Map{}, len(data)
	}
	m := &Map{Data: string(data), Logged: table, format: f}
	m.key = m.Data[len(data)-len(key):]
	c.byKey[m.key] = m
	return m, nil
}

// addMap puts a Table_map event in force.
func (d *Decoder) addMap(f *event.Format, data []byte) (*Map, error) {
	const flagsSize = 2
	id, rest, ok := event.TableID(f, data)
	if !ok {
		return nil, errors.New("it is cut short")
	}
	key := data[rest-flagsSize:]
	m := d.maps.recent[id%recentMaps]
	if m == nil || m.key != string(key) {
		var err error
		if m, err = d.maps.find(f, data, key); err != nil {
			d.inForce = slices.DeleteFunc(d.inForce, func(t tableRef) bool { return t.id == id })
			return nil, err
		}
		d.maps.recent[id%recentMaps] = m
	}
	for i := range d.inForce {
		if d.inForce[i].id == id {
			d.inForce[i].table = m
			return m, nil
		}
	}
	if len(d.inForce) == MaxTablesInStatement {
		return nil, fmt.Errorf("its statement has more than the limit of %d tables", MaxTablesInStatement)
	}
	d.inForce = append(d.inForce, tableRef{id, m})
	return m, nil
}

func (d *Decoder) readTableMap() {
	d.join(true)
	m, err := d.addMap(d.Event.Format, d.Event.Data)
	if err != nil {
		d.reject(err)
		d.txn.Damaged = true
		return
	}
	d.setTable(m)
}

func (d *Decoder) setTable(m *Map) {
	e := &d.Event
	if e.Seq < m.from || e.Seq >= m.to {
		m.resolved, m.from, m.to, m.derived = m.Logged, math.MinInt64, math.MaxInt64, nil
		if history := d.catalog.Schema(e.File.Server); history != nil {
			m.resolved, m.from, m.to = history.Resolve(m.Logged, e.Seq)
		}
	}
	e.Map, e.Table = m, m.resolved
}

func (d *Decoder) findTable(id uint64) bool {
	for _, t := range d.inForce {
		if t.id == id {
			d.setTable(t.table)
			return true
		}
	}
	return false
}

func (d *Decoder) readRows() {
	e, t := &d.Event, &d.txn
	d.join(true)
	e.Op = e.Kind.Op()
	if err := e.Rows.Parse(e.Format, e.Data, nil); err != nil {
		d.reject(err)
		return
	}
	if d.statementEnded = e.Rows.Flags&event.RowsStatementEnd != 0; d.statementEnded && !t.Explicit {
		e.Ending = Commit
	}
	if !d.findTable(e.Rows.TableID) {
		// Old servers end some statements with an event that has no table and no rows.
		if len(e.Rows.Rows) > 0 {
			d.stream.Reject(fmt.Sprintf("The rows cannot be read: the table map for table id %d is missing.", e.Rows.TableID))
		}
		return
	}
	n, err := e.Table.Count(&e.Rows)
	if err != nil {
		d.stream.Reject(fmt.Sprintf("The rows of %s.%s cannot be read: %v.", e.Table.DB, e.Table.Name, err))
		return
	}
	e.RowCount = n
	switch e.Op {
	case event.Insert:
		t.Inserts += int64(n)
	case event.Update:
		t.Updates += int64(n)
	default:
		t.Deletes += int64(n)
	}
}

// readFragment names the table and operation of a fragment, which only the first of a group holds.
func (d *Decoder) readFragment() {
	e := &d.Event
	d.join(true)
	start := e.Fragment.Start
	if id, _, ok := event.TableID(e.Format, start); ok {
		e.Op = event.ParseHeader(start).Type.Op()
		d.findTable(id)
	}
}

func (d *Decoder) readStatement() {
	e, s := &d.Event, &d.statement
	d.join(true)
	text := event.StatementText(e.Format, e.Data)
	s.Seq, s.Size, s.Text = e.Seq, len(text), append(s.Text[:0], text[:min(len(text), StatementBytes)]...)
}

func (d *Decoder) endStatement() {
	d.inForce, d.statementEnded = d.inForce[:0], false
	d.statement.Size, d.statement.Text = 0, d.statement.Text[:0]
}
