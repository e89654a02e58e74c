package undo

import (
	"context"
	"math"
	"reflect"
	"slices"
	"strconv"

	"binlens/core/decode"
	"binlens/core/dml"
	"binlens/core/index"
	"binlens/core/rowkey"
	"binlens/core/rows"
	"binlens/core/value"
)

// shape is a table under one definition, with its keys.
type shape struct {
	*dml.Table
	id tableID
	// keys starts with what identifies a row. The rest are unique.
	keys []tableKey
}

// tableKey is a key whose values compare across definitions.
type tableKey struct {
	rowkey.Unique
	name string // unlike that of any other key of any table
}

func newShape(id tableID, t *dml.Table) *shape {
	s := &shape{Table: t, id: id}
	for i, key := range append([]rowkey.Key{t.Identity}, rowkey.Others(t.Table)...) {
		name := strconv.Itoa(id.Server) + t.Quoted
		for _, column := range key {
			if i > 0 {
				name += "\x00" + t.ColumnName(column)
			}
		}
		s.keys = append(s.keys, tableKey{key.AsUnique(t.Table), name + "\x01"})
	}
	return s
}

// appendIdentity appends what tells the row of an image from all others, bit for bit.
// It reports false if the image does not tell it.
func (s *shape) appendIdentity(dst []byte, image []value.Value) ([]byte, bool) {
	k := &s.keys[0]
	if image == nil || !k.In(image) {
		return dst, false
	}
	return k.Key.Append(append(dst, k.name...), image), true
}

// appendUnique appends the value of a key in an image, as its index compares it. It
// reports false if the image does not tell it, or if the row is exempt from uniqueness.
func (s *shape) appendUnique(dst []byte, key int, image []value.Value) ([]byte, bool) {
	k := &s.keys[key]
	if image == nil || !k.In(image) || key == 0 && !s.Unique || key > 0 && k.HasNull(image) {
		return dst, false
	}
	return k.Append(append(dst, k.name...), image), true
}

// change is one committed change to a row. Its images last until the next.
type change struct {
	event         *decode.Event
	row           int
	shape         *shape
	before, after []value.Value // as logged; nil where there is no row
	result        []value.Value // after, with what only before tells
	undone        bool          // selected, and it has a statement
}

// changeWalk visits the changes to some tables in order.
type changeWalk struct {
	log   *index.Log
	scope scope
	from  map[tableID]int64 // the first event of each

	shapes  map[tableID]*shape // the latest of each
	rows    rows.Iterator
	writer  statementWriter
	result  []value.Value
	scratch []byte
}

func (w *changeWalk) walk(ctx context.Context, visit func(c *change) error) error {
	sifter, err := newSifter(w.scope)
	if err != nil {
		return err
	}
	w.shapes = map[tableID]*shape{}
	names, first := map[string]bool{}, int64(math.MaxInt64)
	for id, seq := range w.from {
		names[id.String()], first = true, min(first, seq)
	}
	marked := markTables(w.log, names)
	blocks := slices.DeleteFunc(w.log.BlocksBetween(first, w.log.Events), func(n int) bool { return !holdsAny(&w.log.Blocks[n], marked) })
	var last *rows.Table
	var current *shape
	var from int64
	part := w.log.Part(blocks...)
	for i := 0; i < len(part.Spans) && err == nil; i++ {
		err = sifter.walk(ctx, part, &part.Spans[i], func(e *decode.Event, p *picks) error {
			if !hasCommittedRows(e) {
				return nil
			}
			if e.Table != last {
				last = e.Table
				current, from = w.shapeAt(e)
			}
			if current == nil || e.Seq < from {
				return nil
			}
			return w.walkRows(e, p, current, visit)
		})
	}
	return err
}

// shapeAt returns nil for a table that is not walked, or has no names.
func (w *changeWalk) shapeAt(e *decode.Event) (*shape, int64) {
	id := tableOf(e)
	from, walked := w.from[id]
	if !walked {
		return nil, 0
	}
	// Each decoder resolves a table anew. Sharing the shape spares memory and conversions.
	if s := w.shapes[id]; s != nil && (s.Table.Table == e.Table || reflect.DeepEqual(s.Table.Table, e.Table)) {
		return s, from
	}
	t, err := dml.TableOf(e)
	if err != nil {
		return nil, 0 // the survey has reported it
	}
	w.shapes[id] = newShape(id, t)
	return w.shapes[id], from
}

func (w *changeWalk) walkRows(e *decode.Event, p *picks, s *shape, visit func(c *change) error) error {
	c := change{event: e, shape: s}
	sure := !p.any || allWritable(s.Table, e)
	for w.rows.Reset(e.Table, &e.Rows); w.rows.Next(); c.row++ {
		if c.before, c.after = rowkey.Current(e.Table, &w.rows.Row); c.before == nil && c.after == nil {
			continue
		}
		if c.undone = p.has(c.row); c.undone && !sure && !surelyWritable(s.Table, e, &w.rows.Row) {
			var err error
			w.scratch, err = w.writer.appendUndo(w.scratch[:0], s.Table, &w.rows.Row, &setting{})
			c.undone = err == nil
		}
		if c.result = c.after; c.after != nil && c.before != nil && !s.Stored.In(c.after) {
			w.result = rowkey.Fill(w.result[:0], c.after, c.before)
			c.result = w.result
		}
		if err := visit(&c); err != nil {
			return err
		}
	}
	return w.rows.Err()
}
