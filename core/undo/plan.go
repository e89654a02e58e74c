package undo

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/core/value"
)

// Plan is an analysis with the user's decisions applied.
type Plan struct {
	model.UndoPlan
	*Analysis
	options model.UndoOptions

	moves     []move // one for each step
	conflicts map[*row]*conflict
	alone     map[*row]bool // rows that the script does not touch
	listed    []*row        // those in conflict, oldest first
}

// Plan applies decisions. It reads no logs.
func (a *Analysis) Plan(options model.UndoOptions) (*Plan, error) {
	p := &Plan{Analysis: a, options: options, moves: make([]move, len(a.steps)), conflicts: map[*row]*conflict{}, alone: map[*row]bool{}}
	restored := p.rewindRows()
	if err := p.makeRoom(); err != nil {
		return nil, err
	}
	p.summarise(restored)
	return p, p.checkOptions()
}

func (r *row) id() string { return r.steps[0].String() }

func (p *Plan) choice(r *row) model.UndoChoice {
	if choice, decided := p.options.Choices[r.id()]; decided {
		return choice
	}
	return p.options.All
}

// decision is the choice for a row in conflict, if it can be carried out.
func (p *Plan) decision(r *row) model.UndoChoice {
	if choice := p.choice(r); choice != model.UndoRestore || p.conflicts[r].canRestore {
		return choice
	}
	return ""
}

// rewindRows returns how many rows had values that a later write has restored.
func (p *Plan) rewindRows() (restored int64) {
	var writer statementWriter
	var scratch []byte
	for _, r := range p.rows {
		if len(r.steps) == 0 {
			continue
		}
		w := r.rewind(p.choice(r), p.moves)
		if w.conflict != nil {
			p.conflicts[r], p.alone[r] = w.conflict, p.choice(r) == ""
		} else if w.alreadyRestored {
			restored++
		}
		for _, s := range r.steps {
			var err error
			if scratch, err = writer.appendMove(scratch[:0], s, p.moves[s.index]); err != nil {
				p.leave(r, &conflict{reason: unwritable, step: s, now: r.now, later: r.lastKept, columns: s.changedColumns()})
			}
		}
	}
	return restored
}

func (p *Plan) leave(r *row, c *conflict) { p.conflicts[r], p.alone[r] = c, true }

// appendMove appends the statement of a move, if it is one.
func (w *statementWriter) appendMove(dst []byte, s *step, m move) ([]byte, error) {
	if m.isNone() {
		return dst, nil
	}
	from, to := m.from.values(s.shape), m.to.values(s.shape)
	if from == nil && !s.shape.Stored.In(to) || from != nil && s.shape.Unique && !s.shape.Identity.In(from) {
		return dst, value.ErrNotLogged
	}
	return w.append(dst, s.shape.Table, from, to, &s.setting)
}

func (p *Plan) summarise(restored int64) {
	obstacles := p.triggerObstacles()
	obstacles.Merge(p.obstacles)
	p.Tables, p.Obstacles, p.Warnings = p.tables, obstacles.Sorted(), p.warnings.Sorted()
	if restored > 0 {
		p.Warnings = append(p.Warnings, model.UndoFinding{Seq: model.NoEvent,
			Text: fmt.Sprintf("Later writes have already put the earlier values back in %s. Those values are left as they are.", format.Plural(restored, "row"))})
	}
	for _, t := range p.tables {
		p.Changes += t.Inserts + t.Updates + t.Deletes
	}
	for _, s := range p.steps {
		r := s.row
		if p.conflicts[r] != nil && (p.alone[r] || p.moves[s.index].isNone() && p.decision(r) == model.UndoKeep) {
			p.LeftAlone++
		}
		switch {
		case s != r.steps[0]:
		case p.conflicts[r] != nil:
			if p.listed = append(p.listed, r); p.decision(r) == "" {
				p.Undecided++
			}
		case r.lastKept.Seq > s.Seq && !r.gone:
			p.KeptRows++
		}
	}
	p.Conflicts = len(p.listed)
	switch {
	case len(p.Obstacles) > 0 && !p.options.Partial:
		p.Refusal = "The undo would be incomplete or unsafe."
	case p.Changes == 0:
		p.Refusal = "The selection has no committed row changes that can be undone."
	}
}

func (p *Plan) checkOptions() error {
	if p.options.Batch < 0 {
		return errors.New("a batch cannot have a negative number of rows")
	}
	for _, choice := range append(slices.Collect(maps.Values(p.options.Choices)), p.options.All) {
		if choice != "" && choice != model.UndoKeep && choice != model.UndoRestore {
			return fmt.Errorf("%q is no decision: say keep or restore", choice)
		}
	}
	return nil
}

// Complete reports whether the script undoes all that was selected, or that the user chose.
func (p *Plan) Complete() bool { return p.Refusal == "" && len(p.Obstacles) == 0 && p.Undecided == 0 }
