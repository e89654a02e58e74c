package undo

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"binlens/core/model"
	"binlens/core/show"
	"binlens/core/value"
)

// ConflictsFrom yields the conflicts from a place in their list on, oldest first.
func (p *Plan) ConflictsFrom(first int, o show.Options) iter.Seq[model.UndoConflict] {
	return func(yield func(model.UndoConflict) bool) {
		for _, r := range p.listed[min(max(first, 0), len(p.listed)):] {
			if !yield(p.showConflict(r, o)) {
				return
			}
		}
	}
}

// HasConflict reports whether an ID is that of a conflict.
func (p *Plan) HasConflict(id string) bool {
	return slices.ContainsFunc(p.listed, func(r *row) bool { return r.id() == id })
}

func (p *Plan) showConflict(r *row, o show.Options) model.UndoConflict {
	c := p.conflicts[r]
	t := c.step.shape
	before, after, now := c.step.before.values(t), c.step.after.values(t), c.now.values(t)
	cell := func(image []value.Value, i int) *model.Value {
		if image == nil {
			return nil
		}
		shown := o.Value(t.Table.Table, i, image[i])
		return &shown
	}
	shown := model.UndoConflict{
		ID: r.id(), DB: t.DB, Table: t.Name, Reason: c.reason, Seq: c.later.Seq, Where: c.later.String(),
		CanRestore: c.canRestore, Choice: p.decision(r),
	}
	var key []string
	for _, i := range t.Identity {
		key = append(key, t.ColumnName(i)+"="+show.ValueLine(*cell(r.now.values(t), i)))
	}
	shown.Row = show.List(key)
	for _, i := range t.Stored {
		if name := t.Columns[i].Name; slices.Contains(c.columns, name) {
			shown.Columns = append(shown.Columns, model.UndoColumn{Name: name, Before: cell(before, i), After: cell(after, i), Now: cell(now, i)})
		}
	}
	return shown
}

// DescribeConflict writes a conflict as lines of text.
func DescribeConflict(c model.UndoConflict) []string {
	outcome := map[model.UndoChoice]string{"": "undecided, left alone", model.UndoKeep: "later write kept", model.UndoRestore: "restored"}[c.Choice]
	lines := []string{fmt.Sprintf("Conflict %s, %s.%s %s: %s at %s (%s)", c.ID, c.DB, c.Table, c.Row, c.Reason, c.Where, outcome)}
	text := func(v *model.Value) string {
		if v == nil {
			return "(no row)"
		}
		return strings.ReplaceAll(show.ValueLine(*v), "\n", " ")
	}
	for _, column := range c.Columns {
		lines = append(lines, fmt.Sprintf("    %s: before %s, after %s, now %s", column.Name, text(column.Before), text(column.After), text(column.Now)))
	}
	return lines
}
