package size

import (
	"binlens/core/model"
	"binlens/core/sqltext"
)

// Tally holds the totals of some events. Its fields are exported only to travel between workers.
type Tally struct {
	Stored int64
	Types  [256]count // gaps are of type 0
	Tables []*table
	Step   uint32
	Times  slots // of all events

	Batching  model.Batching
	Sizes     [64]count // of rows events, by the length of the size in bits
	Fragments model.Fragmenting
	MariaDB   bool

	byName map[sqltext.TableName]*table
}

type count struct{ Events, Bytes int64 }

func (c *count) add(o count) { c.Events, c.Bytes = c.Events+o.Events, c.Bytes+o.Bytes }

type table struct {
	Name                       sqltext.TableName
	Rows, Bytes, Before, After int64
	// Minimal and NoBlob are what those settings would add to Bytes: less than nothing.
	Minimal, NoBlob model.SizeEstimate
	Traits          traits
	Columns         []*column
	Times           slots

	byName map[string]*column
}

// traits are what limits the worth of a table's estimates.
type traits uint8

const (
	keyless traits = 1 << iota
	keyUnknown
	alreadyPartial
	assignedUnknown
	asStatements
)

type column struct {
	Name, Type       string
	Bytes, Unchanged int64
}

// slots holds bytes by the start of their slot of time. Events come in runs of
// one slot, so that the map is seldom touched.
type slots struct {
	Bytes map[uint32]int64

	open    uint32
	pending int64
}

func (s *slots) note(slot uint32, bytes int64) {
	if slot != s.open {
		s.flush()
		s.open = slot
	}
	s.pending += bytes
}

func (s *slots) flush() {
	if s.pending > 0 && s.open > 0 {
		if s.Bytes == nil {
			s.Bytes = map[uint32]int64{}
		}
		s.Bytes[s.open] += s.pending
	}
	s.pending = 0
}

func (s *slots) add(o *slots) {
	for slot, bytes := range o.Bytes {
		s.note(slot, bytes)
	}
	s.flush()
}

func newTally(p params) *Tally {
	t := &Tally{Step: p.Step, byName: map[sqltext.TableName]*table{}}
	for _, v := range p.MaxSizes {
		t.Batching.Settings = append(t.Batching.Settings, model.SizeSetting{Value: v})
	}
	for _, v := range p.Thresholds {
		t.Fragments.Settings = append(t.Fragments.Settings, model.SizeSetting{Value: v})
	}
	return t
}

func (t *Tally) table(name sqltext.TableName) *table {
	if t.byName[name] == nil {
		t.byName[name] = &table{Name: name, byName: map[string]*column{}}
		t.Tables = append(t.Tables, t.byName[name])
	}
	return t.byName[name]
}

func (t *table) column(name, typeName string) *column {
	if t.byName[name] == nil {
		t.byName[name] = &column{Name: name}
		t.Columns = append(t.Columns, t.byName[name])
	}
	c := t.byName[name]
	c.Type = typeName
	return c
}

func (t *Tally) add(o *Tally) {
	t.Stored, t.MariaDB = t.Stored+o.Stored, t.MariaDB || o.MariaDB
	for i := range t.Types {
		t.Types[i].add(o.Types[i])
	}
	for i := range t.Sizes {
		t.Sizes[i].add(o.Sizes[i])
	}
	for _, other := range o.Tables {
		t.table(other.Name).add(other)
	}
	t.Times.add(&o.Times)

	b, ob := &t.Batching, &o.Batching
	b.Batches, b.Split, b.Events = b.Batches+ob.Batches, b.Split+ob.Split, b.Events+ob.Events
	if ob.MostEvents > b.MostEvents {
		b.MostEvents, b.MostFilter = ob.MostEvents, ob.MostFilter
	}
	if ob.LargestRow > b.LargestRow {
		b.LargestRow, b.LargestSeq = ob.LargestRow, ob.LargestSeq
	}
	addSettings(b.Settings, ob.Settings)

	f, of := &t.Fragments, &o.Fragments
	f.Groups, f.Fragments = f.Groups+of.Groups, f.Fragments+of.Fragments
	f.Largest, f.Threshold = max(f.Largest, of.Largest), max(f.Threshold, of.Threshold)
	addSettings(f.Settings, of.Settings)
}

func (t *table) add(o *table) {
	t.Rows, t.Bytes, t.Before, t.After = t.Rows+o.Rows, t.Bytes+o.Bytes, t.Before+o.Before, t.After+o.After
	t.Minimal, t.NoBlob, t.Traits = sum(t.Minimal, o.Minimal), sum(t.NoBlob, o.NoBlob), t.Traits|o.Traits
	for _, other := range o.Columns {
		c := t.column(other.Name, other.Type)
		c.Bytes, c.Unchanged = c.Bytes+other.Bytes, c.Unchanged+other.Unchanged
	}
	t.Times.add(&o.Times)
}

func sum(a, b model.SizeEstimate) model.SizeEstimate {
	return model.SizeEstimate{Bytes: a.Bytes + b.Bytes, AtMost: a.AtMost + b.AtMost}
}

func addSettings(to, from []model.SizeSetting) {
	for i, s := range from {
		to[i].Cut, to[i].Events, to[i].Change = to[i].Cut+s.Cut, to[i].Events+s.Events, to[i].Change+s.Change
	}
}
