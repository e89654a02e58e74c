package history

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"binlens/core/filter"
	"binlens/core/filter/term"
	"binlens/core/model"
	"binlens/core/rows"
	"binlens/core/sqltext"
)

// notes say what may be missing from a history, or not belong in it.
func (r *report) notes() (notes []model.Caveat) {
	add := func(when bool, kind model.CaveatKind, label, events, format string, args ...any) {
		if when {
			notes = append(notes, model.Caveat{Kind: kind, Label: label, Filter: events, Text: fmt.Sprintf(format, args...)})
		}
	}
	f, table := &r.found, r.tableTerm()
	const statements = "type:Query,Execute_load_query"
	add(!r.log.Complete || r.log.Damaged(), model.CaveatDamage, "Damage or gaps", "", "Parts of the logs are damaged, missing or unread, and steps there are left out.")
	add(f.Cut, model.CaveatDamage, "Cut short", "", "The search stopped after %d changes. Later steps are left out.", MaxChanges)
	add(r.passesCut && !f.Cut, model.CaveatDamage, "Cut short", "", "The row changed its key too often to be followed to both ends.")
	add(r.holdersCut, model.CaveatDamage, "Many rows", "", "More than %d rows match. Only the latest are listed.", MaxHolders)
	add(f.Writes.Count > 0, model.CaveatStatements, "Statement-format writes", term.And(table, statements, "op:insert,update,delete"),
		"Writes to this table logged as statements: %d. The log does not say which rows they changed.", f.Writes.Count)
	add(f.Calls.Count > 0, model.CaveatStatements, "Stored functions", term.And(statements, term.Events(f.Calls.First, f.Calls.Last)),
		"Calls logged as statements: %d. The log does not say which tables they wrote.", f.Calls.Count)
	add(f.Unmatched.Count > 0, model.CaveatPartial, "Unmatched changes", term.And(table, term.Events(f.Unmatched.First, f.Unmatched.Last)),
		"Changes to this table that lack the columns by which the row is followed: %d. Any of them may be a step.", f.Unmatched.Count)
	add(f.Rekeyed, model.CaveatSchema, "Another key", "", "For a time the table had another key, and several rows may have shared this one.")
	parents := r.cascadingParents()
	add(len(parents) > 0, model.CaveatStatements, "Cascades", "", "A foreign key cascades from %s. The rows that a cascade changes may not be logged.", strings.Join(parents, ", "))
	if r.life == nil {
		return notes
	}
	l := r.life.lineage
	add(l.whole, model.CaveatSchema, "No key", "", "No key is known, so the row is followed by all of its values. Identical rows cannot be told apart.")
	add(!l.whole && !l.unique, model.CaveatSchema, "Not a known key", "", "The columns by which the row is followed are not known to be unique. If rows share them, their steps may be mixed.")
	add(slices.ContainsFunc(r.steps, func(s step) bool { return s.unexplained }), model.CaveatDamage, "Unlogged changes", "",
		"A step found the row other than the step before left it. Something changed it that these logs do not show as rows.")
	return notes
}

// tableTerm selects the table under all of its names.
func (r *report) tableTerm() string {
	var terms []string
	for _, p := range r.plan.search.Periods {
		if t := term.Table(p.Table.DB, p.Table.Name); !slices.Contains(terms, t) {
			terms = append(terms, t)
		}
	}
	return strings.Join(terms, " or ")
}

func (r *report) cascadingParents() (parents []string) {
	isChild := func(c rows.Cascade) bool { return c.DB == r.plan.table.DB && c.Child == r.plan.table.Name }
	for _, t := range filter.Tables(r.log) {
		name := t.DB + "." + t.Name
		if !slices.Contains(parents, name) && slices.ContainsFunc(t.Cascades, isChild) {
			parents = append(parents, name)
		}
	}
	return parents
}

// doubts say what may have changed a row since the steps that its state comes from.
func (r *report) doubts(state *model.RowState) (doubts []string) {
	from, to := r.reliance(state)
	add := func(when bool, text string) {
		if when {
			doubts = append(doubts, text)
		}
	}
	within := func(s stretch) bool { return s.Count > 0 && s.Last > from && s.First < to }
	hides := func(p model.Problem) bool {
		return p.Severity == model.Damage && (p.Seq == model.NoEvent || p.Seq > from && p.Seq <= to)
	}
	between := func(test func(step) bool) bool {
		return slices.ContainsFunc(r.steps, func(s step) bool { return s.seq() > from && s.seq() <= to && test(s) })
	}
	add(state.After == 0, "These are the values that the first step found. The logs do not say since when the row had them.")
	add(within(r.found.Writes) || within(r.found.Calls), "A write that was logged as a statement may have changed the row.")
	add(within(r.found.Unmatched), "A change that could not be matched to a row may have been to this one.")
	add(slices.ContainsFunc(r.log.Problems, hides) || r.log.OmittedProblems > 0, "Damage or a gap in the logs may hide a change to the row.")
	add(to == math.MaxInt64 && (r.found.Cut || r.passesCut || !r.log.Complete), "Later changes were not searched.")
	add(between(func(s step) bool { return s.unexplained }), "The next step found other values, so the row changed unseen.")
	add(between(func(s step) bool { return s.mark != nil && altersPartitions(s.mark.SQL) }), "An ALTER TABLE on partitions may have removed the row.")
	add(r.life.fate == model.RowVanished && state.Fate == model.RowExists && to == r.life.end, "The row was removed at some time that the logs do not show.")
	add(between(undecided), "A change whose outcome the logs do not hold is left out.")
	return doubts
}

// reliance returns the events between which a state needs nothing to be hidden:
// from its oldest value to the next committed change, or the end of the row.
func (r *report) reliance(state *model.RowState) (from, to int64) {
	from, to = math.MaxInt64, r.life.end
	for _, c := range state.Columns {
		if c.Value != nil {
			from = min(from, r.steps[c.Step-1].seq())
		}
	}
	if i := slices.IndexFunc(r.steps[state.After:], step.changesRow); i >= 0 {
		to = r.steps[state.After+i].seq()
	}
	return from, to
}

func undecided(s step) bool {
	return s.hit != nil && s.hit.Outcome != model.Committed && s.hit.Outcome != model.RolledBack
}

func altersPartitions(sql string) bool {
	c := sqltext.NewCursor([]byte(sql), sqltext.Dialect{})
	for c.SkipTo("DROP", "TRUNCATE", "EXCHANGE", "CONVERT") {
		if c.Take(); c.Token.Is("PARTITION") {
			return true
		}
	}
	return false
}
