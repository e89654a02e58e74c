package undo

import (
	"slices"
	"strconv"
)

// Tables whose engine cannot roll back are changed last, once all of their rows
// have been checked and the other tables have been committed.

// finalSteps yields the steps with a move in such tables, newest first.
func (s *script) finalSteps(yield func(*step) bool) {
	for _, step := range slices.Backward(s.steps) {
		if step.final && !s.alone[step.row] && !s.moves[step.index].isNone() && !yield(step) {
			return
		}
	}
}

func (s *script) hasFinalMoves() bool {
	for range s.finalSteps {
		return true
	}
	return false
}

// writeFinalChecks checks that each row is as the logs leave it, and that the values it will take are free.
func (s *script) writeFinalChecks() error {
	if !s.hasFinalMoves() {
		return nil
	}
	s.print("\n-- Check the rows of tables that cannot roll back.\n")
	known, checked, duplicates := s.holdersNow(), map[*row]bool{}, map[string]int{}
	for step := range s.finalSteps {
		m, t := s.moves[step.index], step.shape
		if m.from.exists() && !checked[step.row] {
			identity, _ := t.appendIdentity(nil, m.from.values(t))
			duplicates[string(identity)]++
			if err := s.writeCheck(step, m.from, m.from.shape.Stored, " >= "+strconv.Itoa(duplicates[string(identity)])); err != nil {
				return err
			}
		}
		checked[step.row] = true
		for key, text := range m.to.uniqueValues {
			if known[string(text)] != nil {
				continue
			}
			known[string(text)] = step.row
			if err := s.writeCheck(step, m.to, m.to.shape.keys[key].Key, " = 0"); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *script) writeCheck(step *step, m image, columns []int, test string) error {
	t := m.shape
	values := m.values(t)
	check := s.writer.appendLabel(append(s.scratch[:0], "SET @row = IF(@ok, '"...), t.Table, values, step.at)
	check, err := appendCount(append(check, "', @row), @ok = @ok AND "...), t.Table, columns, values, test)
	s.scratch = append(check, ";\n"...)
	s.write(s.scratch)
	return err
}

func (s *script) writeFinalMoves() (err error) {
	if s.hasFinalMoves() {
		s.print("\n-- Tables that cannot roll back. A statement in /*! */ does not run if it is cut short.\n")
	}
	for step := range s.finalSteps {
		if s.scratch, err = s.writer.appendMove(s.scratch[:0], step, s.moves[step.index]); err != nil {
			return err
		}
		s.write(s.scratch)
		s.statements++
	}
	return nil
}
