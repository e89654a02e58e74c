package undo

import (
	"fmt"
	"slices"

	"binlens/core/dml"
	"binlens/core/rowkey"
	"binlens/core/value"
)

// What a row and a step cost beside their images, with their share of a plan.
const (
	rowOverhead  = 250
	stepOverhead = 350
)

// row is one contested row, followed through changes of its key. One without
// steps has only taken a key or unique value that an undo may need.
type row struct {
	steps []*step // oldest first
	now   image   // at the end of the logs, or just before it was deleted
	gone  bool
	// lastKept is its last change that stays, and deletedLater says that this deleted it.
	lastKept     place
	deletedLater bool
}

// step is a selected change to a contested row.
type step struct {
	ref
	setting
	time          uint32
	index         int // among all steps
	row           *row
	shape         *shape
	before, after image
	// later lists the columns that were written after it and before the row's next step.
	later []write
}

// write is a later write to a column.
type write struct {
	column string
	isNow  bool // it stored the time of its statement
}

// follower replays the changes to contested rows.
type follower struct {
	contest *contest
	byKey   map[string][]*row // several only for duplicates in a table without a key
	rows    []*row
	steps   []*step
	bytes   int
	key     []byte
}

func (f *follower) add(c *change) error {
	if !f.contest.covers(c) {
		return nil
	}
	r := f.take(c)
	var known []value.Value
	if c.before != nil {
		known = rowkey.Fill(nil, c.before, r.now.values(c.shape))
	}
	now := known
	if c.after != nil {
		now = rowkey.Fill(nil, c.after, known)
	}
	f.bytes -= len(r.now.data)
	r.now, r.gone = pack(c.shape, now), c.after == nil
	f.bytes += len(r.now.data)
	if c.undone {
		f.addStep(r, c)
	} else {
		r.keep(c, known)
	}
	if key, ok := c.shape.appendIdentity(f.key[:0], now); ok && !r.gone {
		f.byKey[string(key)] = append(f.byKey[string(key)], r)
	}
	if f.bytes > MaxFollowedBytes {
		return limitError(fmt.Sprintf("over %d MiB of rows that were written again or cannot roll back", MaxFollowedBytes>>20))
	}
	return nil
}

// take returns the row that a change is to, and takes it off its key.
func (f *follower) take(c *change) *row {
	var ok bool
	if f.key, ok = c.shape.appendIdentity(f.key[:0], c.before); ok {
		if rows := f.byKey[string(f.key)]; len(rows) == 1 {
			delete(f.byKey, string(f.key))
			return rows[0]
		} else if len(rows) > 1 {
			f.byKey[string(f.key)] = rows[:len(rows)-1]
			return rows[len(rows)-1]
		}
	}
	f.rows, f.bytes = append(f.rows, &row{}), f.bytes+rowOverhead
	return f.rows[len(f.rows)-1]
}

func (f *follower) addStep(r *row, c *change) {
	s := &step{
		ref:     ref{c.event.Seq, c.row},
		setting: setting{at: placeOf(c.event), flags: c.event.Rows.Flags, final: f.contest.final[c.shape.id]},
		time:    c.event.Time, index: len(f.steps), row: r, shape: c.shape,
		before: pack(c.shape, c.before), after: pack(c.shape, c.result),
	}
	r.steps, f.steps = append(r.steps, s), append(f.steps, s)
	f.bytes += stepOverhead + 2*(len(s.before.data)+len(s.after.data))
}

// keep notes a change that stays. before is the row as far as it was known.
func (r *row) keep(c *change, before []value.Value) {
	r.lastKept, r.deletedLater = placeOf(c.event), c.after == nil
	if len(r.steps) == 0 || c.after == nil {
		return
	}
	s := r.steps[len(r.steps)-1]
	for _, i := range c.shape.Stored {
		column := &c.shape.Columns[i]
		w := write{column.Name, dml.MayStamp(column) && isNow(&c.after[i], c.event.Time)}
		// A stamp in the same second as the last one changes nothing, but would have without that one.
		if !differs(&before[i], &c.after[i]) && (!w.isNow || !column.OnUpdate) {
			continue
		}
		s.later = append(slices.DeleteFunc(s.later, func(old write) bool { return old.column == w.column }), w)
	}
}

// isNow reports whether a value is the time of a statement. A DATETIME may be in any zone.
func isNow(v *value.Value, statement uint32) bool {
	const second, zoneStep, farthestZone = 1_000_000, 15 * 60, 14 * 60 * 60
	t, ok := v.Time()
	if !ok {
		return false
	}
	micro, ok := t.UnixMicro()
	offset := micro/second - int64(statement)
	if v.Col.Type == value.TypeTimestamp2 || v.Col.Type == value.TypeTimestamp {
		return ok && offset == 0
	}
	return ok && offset%zoneStep == 0 && max(offset, -offset) <= farthestZone
}
