package undo

import (
	"fmt"
	"slices"
	"strings"

	"binlens/core/event"
	"binlens/core/finding"
	"binlens/core/rows"
)

// links is what else changes to a table set off. It travels by gob.
type links struct {
	Triggers        []rows.Trigger // that the script would meet
	UnknownTriggers bool
	Cascades        []cascade
	// UnknownCascades says that rows were deleted from what may be a parent of unknown foreign keys.
	UnknownCascades bool
}

// cascade is a foreign key, with what the selected changes did to its parent while checks were on.
type cascade struct {
	rows.Cascade
	// LostByDelete and LostByUpdate say that children may have changed unlogged, in a way that the script does not reverse.
	LostByDelete, LostByUpdate bool
	KeyChanged                 bool
}

func (l *links) merge(o *links) {
	l.Triggers = union(l.Triggers, o.Triggers)
	l.UnknownTriggers, l.UnknownCascades = l.UnknownTriggers || o.UnknownTriggers, l.UnknownCascades || o.UnknownCascades
	for _, other := range o.Cascades {
		c := l.cascade(other.Cascade)
		c.LostByDelete, c.LostByUpdate = c.LostByDelete || other.LostByDelete, c.LostByUpdate || other.LostByUpdate
		c.KeyChanged = c.KeyChanged || other.KeyChanged
	}
}

func (l *links) cascade(key rows.Cascade) *cascade {
	i := slices.IndexFunc(l.Cascades, func(c cascade) bool {
		return c.DB == key.DB && c.Child == key.Child && c.Actions == key.Actions && c.Dropped == key.Dropped && slices.Equal(c.Columns, key.Columns)
	})
	if i < 0 {
		i, l.Cascades = len(l.Cascades), append(l.Cascades, cascade{Cascade: key})
	}
	return &l.Cascades[i]
}

// describe notes the links of a table that has a selected change.
func (l *links) describe(t *rows.Table) {
	l.Triggers = union(l.Triggers, slices.DeleteFunc(slices.Clone(t.Triggers), func(g rows.Trigger) bool { return g.Dropped }))
	l.UnknownTriggers = l.UnknownTriggers || t.HasUnknownTriggers()
	for _, c := range t.Cascades {
		l.cascade(c)
	}
}

// cascadesUnseen reports whether the foreign keys acted on a rows event without logging what they did.
func cascadesUnseen(t *rows.Table, flags uint16) bool {
	return flags&event.RowsNoForeignKeyChecks == 0 && (t.MariaDB || flags&event.RowsSQLForeignKeys == 0)
}

func (l *links) addDelete(t *rows.Table, flags uint16) {
	if !cascadesUnseen(t, flags) {
		return
	}
	l.UnknownCascades = l.UnknownCascades || t.MayBeParent() && !t.Defined() && len(t.Cascades) == 0
	for _, c := range t.Cascades {
		if c.OnDelete() && !c.Later {
			l.cascade(c).LostByDelete = true
		}
	}
}

// isIrreversible reports whether setting a parent's key back does not set its children's back.
func isIrreversible(c rows.Cascade) bool { return c.ClearsOnUpdate() || c.FollowsUpdate() && c.Dropped }

// addUpdate notes an update that changed some columns.
func (l *links) addUpdate(t *rows.Table, flags uint16, changed func(column int) bool) {
	for _, c := range t.Cascades {
		if isIrreversible(c) && flags&event.RowsNoForeignKeyChecks == 0 && slices.ContainsFunc(referenced(t, c), changed) {
			known := l.cascade(c)
			known.KeyChanged, known.LostByUpdate = true, known.LostByUpdate || !c.Later && cascadesUnseen(t, flags)
		}
	}
}

// referenced returns the columns that a foreign key refers to, or all if it cannot tell.
func referenced(t *rows.Table, c rows.Cascade) []int {
	var named, all []int
	for i := range t.Columns {
		if all = append(all, i); slices.ContainsFunc(c.Columns, func(name string) bool { return strings.EqualFold(name, t.Columns[i].Name) }) {
			named = append(named, i)
		}
	}
	if len(named) == 0 || len(named) < len(c.Columns) {
		return all
	}
	return named
}

// assessCascades reports the children that the selected changes took with them, and those that the script would.
func (a *Analysis) assessCascades(found *survey, id tableID, t *tableSurvey) {
	const helpChildren = "Take those rows from a backup. If there were none, a partial script is complete."
	if t.Links.UnknownCascades {
		a.obstacles.Add(finding.Nowhere(), 1, fmt.Sprintf("A foreign key may refer to %s. If it cascades, the rows that went with the deleted ones are not in the logs.", id),
			"Add a dump of the whole database, made with --no-data.")
	}
	for _, c := range t.Links.Cascades {
		if c.LostByDelete || c.LostByUpdate {
			a.obstacles.Add(finding.Nowhere(), 1, fmt.Sprintf("Changes to %s cascaded to %s. The server did not log those rows, so the script cannot bring them back.", id, c), helpChildren)
		}
		child := found.Tables[tableID{id.Server, c.DB, c.Child}]
		if harms := t.Inserts > 0 && c.OnDelete() || c.KeyChanged; harms && !c.Dropped && child != nil && child.LastStored > t.First {
			a.obstacles.Add(finding.Nowhere(), 1, fmt.Sprintf("Undoing the changes to %s cascades to %s.%s, which was written later.", id, c.DB, c.Child),
				"Check that no later row there refers to them, or select those writes too.")
		}
	}
}

// triggerObstacles reports the triggers that the script's statements would fire.
// Decisions matter, since they can turn an UPDATE into an INSERT, and the reverse.
func (p *Plan) triggerObstacles() (list finding.List) {
	const help = "Drop them while a partial script runs, or check what they write. What they wrote the first time is undone only if it is selected."
	for _, id := range sortedTables(p.triggered) {
		t, ops := p.triggered[id], p.opsOn(id)
		var names []string
		for _, g := range t.Links.Triggers {
			if slices.ContainsFunc(ops, g.FiresOn) {
				names = append(names, g.String())
			}
		}
		if len(names) > 0 {
			list.Add(finding.Nowhere(), 1, fmt.Sprintf("Triggers on %s fire when the script runs: %s.", id, strings.Join(names, ", ")), help)
		} else if t.Links.UnknownTriggers && len(ops) > 0 {
			list.Add(finding.Nowhere(), 1, fmt.Sprintf("%s has triggers that may fire when the script runs. Their definitions are not in the logs.", id),
				"Add a dump made with --no-data. "+help)
		}
	}
	return list
}

// opsOn lists the kinds of statement that the script has for a table.
func (p *Plan) opsOn(id tableID) (ops []event.Op) {
	t := p.triggered[id]
	counts := map[event.Op]int64{event.Delete: t.Inserts, event.Update: t.Updates, event.Insert: t.Deletes}
	for _, s := range p.steps {
		if s.shape.id != id {
			continue
		}
		counts[move{s.after, s.before}.op()]--
		if m := p.moves[s.index]; !m.isNone() && !p.alone[s.row] {
			counts[m.op()]++
		}
	}
	for op, n := range counts {
		if n > 0 {
			ops = append(ops, op)
		}
	}
	return ops
}

func (m move) op() event.Op {
	switch {
	case !m.from.exists():
		return event.Insert
	case !m.to.exists():
		return event.Delete
	}
	return event.Update
}
