package undo

import (
	"slices"
	"strings"

	"binlens/core/dml"
	"binlens/core/model"
	"binlens/core/rowkey"
	"binlens/core/value"
)

// Why a row is in conflict.
const (
	writtenAgain = "the same column was written again"
	deleted      = "the row was deleted later"
	changedSince = "the inserted row was changed later"
	keyTaken     = "its key was used again"
	valueTaken   = "another row has its unique value"
	unwritable   = "the log does not hold all of the later write"
)

// move is the statement that undoes a step, in the table as later writes left
// it. The zero value is none.
type move struct{ from, to image }

func (m move) isNone() bool { return !m.from.exists() && !m.to.exists() }

// conflict is why a row cannot be undone without a decision.
type conflict struct {
	reason     string
	step       *step // the oldest that meets it
	now        image
	later      place
	columns    []string
	canRestore bool
}

// rewinder undoes the steps of one row, newest first, as if it were alone in its table.
type rewinder struct {
	row     *row
	restore bool
	current image
	later   map[string]bool // the columns written since the step at hand; true if with the time

	conflict        *conflict
	alreadyRestored bool
}

// rewind puts the row's moves among those of all steps.
func (r *row) rewind(choice model.UndoChoice, moves []move) rewinder {
	w := rewinder{row: r, restore: choice == model.UndoRestore, later: map[string]bool{}}
	oldest := r.steps[0]
	if r.deletedLater && !oldest.before.exists() {
		return w // undoing its insert would delete it too
	}
	if !r.gone || r.deletedLater {
		w.current = r.now
	}
	for _, s := range slices.Backward(r.steps) {
		for _, later := range s.later {
			if _, known := w.later[strings.ToLower(later.column)]; !known {
				w.later[strings.ToLower(later.column)] = later.isNow
			}
		}
		from := w.current
		if w.undo(s) && !r.deletedLater {
			moves[s.index] = move{from, w.current}
		}
	}
	if r.deletedLater {
		// The statement would leave out what later columns held.
		whole := len(r.now.shape.Stored) <= len(oldest.shape.Stored)
		w.conflict = &conflict{reason: deleted, step: oldest, later: r.lastKept, columns: oldest.changedColumns(), canRestore: whole}
		if w.restore && whole {
			moves[oldest.index] = move{to: w.current}
		}
	}
	return w
}

// undo takes the current image back over a step, and reports whether that changes it.
func (w *rewinder) undo(s *step) bool {
	switch {
	case !s.after.exists():
		w.current = s.before
		return true
	case !s.before.exists():
		return w.undoInsert(s)
	}
	before, after, current := s.before.values(s.shape), s.after.values(s.shape), w.current.values(s.shape)
	changes := false
	for _, i := range s.shape.Stored {
		isNow, written := w.later[strings.ToLower(s.shape.Columns[i].Name)]
		switch {
		case !differs(&before[i], &after[i]):
			continue
		case written && isAutomatic(&after[i], s.time, isNow):
			continue
		case current[i].Equal(&before[i]):
			w.alreadyRestored = true
			continue
		case written || differs(&after[i], &current[i]):
			if w.addConflict(writtenAgain, s, s.shape.Columns[i].Name); !w.restore {
				continue
			}
		}
		current[i], changes = before[i], true
	}
	if changes {
		w.current = convert(s.shape, current)
	}
	return changes
}

// convert packs values for a shape. Those of a column whose type has changed since become unknown.
func convert(s *shape, values []value.Value) image {
	for i := range values {
		if was, is := &s.Columns[i], values[i].Col; was != is && !sameLayout(was, is) {
			values[i].State = value.NotLogged
		}
	}
	return pack(s, values)
}

func sameLayout(a, b *value.Column) bool {
	return a.Type == b.Type && a.Precision == b.Precision && a.Scale == b.Scale && a.Sign == b.Sign &&
		a.Charset == b.Charset && slices.Equal(a.Labels, b.Labels) && (a.Length == b.Length || a.Type == value.TypeVarchar)
}

// isAutomatic reports whether a later write to a column stands without conflict,
// being a timestamp that each write sets anew. Without a definition, both must have.
func isAutomatic(after *value.Value, at uint32, laterIsNow bool) bool {
	if after.Col.OnUpdate {
		return laterIsNow || isNow(after, at)
	}
	return dml.MayStamp(after.Col) && laterIsNow && isNow(after, at)
}

func (w *rewinder) undoInsert(s *step) bool {
	after, current := s.after.values(s.shape), w.current.values(s.shape)
	changed := false
	for _, i := range s.shape.Stored {
		_, written := w.later[strings.ToLower(s.shape.Columns[i].Name)]
		if written && (current[i].State == value.NotLogged || !current[i].Equal(&after[i])) {
			w.addConflict(changedSince, s, s.shape.Columns[i].Name)
			changed = true
		}
	}
	for name := range w.later {
		if !slices.ContainsFunc(s.shape.Columns, func(c value.Column) bool { return strings.EqualFold(c.Name, name) }) {
			w.addConflict(changedSince, s, name) // in a column that was added since
			changed = true
		}
	}
	if changed && !w.restore {
		return false
	}
	w.current = image{}
	return true
}

func (w *rewinder) addConflict(reason string, s *step, column string) {
	if w.conflict == nil {
		w.conflict = &conflict{now: w.row.now, later: w.row.lastKept, canRestore: true}
	}
	w.conflict.reason, w.conflict.step = reason, s
	w.conflict.columns = union(w.conflict.columns, []string{column})
}

// changedColumns names what a step changed: every column, unless it is an update.
func (s *step) changedColumns() []string {
	before, after := s.before.values(s.shape), s.after.values(s.shape)
	changed := slices.DeleteFunc(slices.Clone(s.shape.Stored), func(i int) bool {
		return before != nil && after != nil && !differs(&before[i], &after[i])
	})
	return s.shape.names(changed)
}

func (s *shape) names(columns rowkey.Key) []string {
	names := make([]string, len(columns))
	for n, i := range columns {
		names[n] = s.Columns[i].Name
	}
	return names
}
