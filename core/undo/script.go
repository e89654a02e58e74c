package undo

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"binlens/core/dml"
	"binlens/core/finding"
	"binlens/core/format"
	"binlens/core/index"
	"binlens/core/show"
	"binlens/core/value"
)

// The fixed parts of a script. Turning autocommit on commits, and is the one way
// to do so on a condition without a stored routine. Giving it any other text
// fails with that text.
const (
	beginSQL  = "ROLLBACK;\n" + dml.Session + "SET autocommit = 0, @ok = 1, @row = '', @committed = 0;\n"
	commitSQL = "\n-- Commit if every row was as expected, else roll back.\n" +
		"SET autocommit = IF(@ok, 'ON', 'OFF');\nROLLBACK;\n" +
		"SET @row = IF(@ok, 'the commit', @row), @ok = @ok AND @@autocommit;\n"
	nextBatchSQL = "SET autocommit = 0, @committed = IF(@ok, %d, @committed);\n"
	endSQL       = "SET @result = IF(@ok, 'Undo complete: %s.', CONCAT('Undo FAILED at ', COALESCE(@row, 'the start'), '. ', %s));\n" +
		"SELECT @result AS result;\n" +
		"SET autocommit = IF(@ok, 'ON', @result);\nSET autocommit = 1, @ok = NULL;\n-- End of the undo script.\n"
	rollsBackSQL = "SET @row = IF(@ok, '%s, which is missing or cannot roll back', @row), @ok = @ok AND EXISTS (SELECT 1 FROM information_schema.TABLES t " +
		"JOIN information_schema.ENGINES e ON e.ENGINE = t.ENGINE WHERE t.TABLE_SCHEMA = %s AND t.TABLE_NAME = %s AND e.TRANSACTIONS = 'YES');\n"
	generatedSQL = "SET @generated = %s;\n" +
		"SET @row = IF(@ok, CONCAT('%s.', @generated, ', a generated column: write the script again with a schema dump'), @row), @ok = @ok AND @generated IS NULL;\n"
)

// script writes a plan. A failed write shows at the next flush.
type script struct {
	*Plan
	out     *bufio.Writer
	writer  statementWriter
	scratch []byte

	next                  int // the steps from here on have been written
	statements, committed int64
}

func (p *Plan) newScript(w io.Writer) *script {
	return &script{Plan: p, out: bufio.NewWriterSize(w, 64<<10), next: len(p.steps)}
}

// Write writes the script. One that is cut short commits nothing more.
func (p *Plan) Write(ctx context.Context, w io.Writer) error {
	if p.Refusal != "" {
		return errors.New(p.Refusal)
	}
	s := p.newScript(w)
	s.writeHead()
	if err := s.writeChanges(ctx, func() bool { return false }); err != nil {
		return err
	}
	if err := s.writeFinalChecks(); err != nil {
		return err
	}
	s.print(commitSQL)
	outcome := "IF(@committed, CONCAT('Statements committed before it: ', @committed, '.'), 'Nothing was changed.')"
	if s.hasFinalMoves() {
		s.print("SET @committed = IF(@ok, -1, @committed);\n")
		outcome = "IF(@committed < 0, 'The statements before it have taken effect.', " + outcome + ")"
	}
	if err := s.writeFinalMoves(); err != nil {
		return err
	}
	s.print(fmt.Sprintf(endSQL, format.Plural(s.statements, "row change"), outcome))
	return s.out.Flush()
}

func (s *script) print(text string) { _, _ = s.out.WriteString(text) }

func (s *script) write(text []byte) { _, _ = s.out.Write(text) }

func (s *script) comment(layout string, args ...any) {
	s.write(dml.AppendComment(s.scratch[:0], fmt.Sprintf(layout, args...)))
}

func (s *script) writeHead() {
	if len(s.Obstacles) > 0 {
		s.comment("PARTIAL UNDO: this script is incomplete, or could not be checked against all later writes.")
	}
	for _, f := range s.Obstacles {
		s.comment("  %s", finding.Describe(f))
	}
	if s.Undecided > 0 {
		s.comment("INCOMPLETE UNDO: %s with undecided conflicts left alone. See below.", format.Plural(s.Undecided, "row"))
	}
	s.comment("Binlens undo script. It takes back these changes, newest first:")
	for _, t := range s.Tables {
		s.comment("  %s.%s: %d inserted, %d updated, %d deleted", t.DB, t.Name, t.Inserts, t.Updates, t.Deletes)
	}
	if s.options.Batch > 0 {
		s.comment("It commits every %s. If a row is not as expected, earlier batches stay and the rest is not applied.", format.Plural(s.options.Batch, "row"))
	} else {
		s.comment("If a row is not as expected, nothing is changed and the row is named.")
	}
	s.comment("Run it in a session of its own: mysql < undo.sql")
	for _, f := range s.Warnings {
		s.comment("Warning: %s", finding.Describe(f))
	}
	for c := range s.ConflictsFrom(0, show.Options{}) {
		for _, line := range DescribeConflict(c) {
			s.comment("%s", line)
		}
	}
	s.print("\n" + beginSQL)
	for _, id := range s.transactional {
		s.print(fmt.Sprintf(rollsBackSQL, dml.AppendInert(nil, []byte(id.String())),
			value.AppendSQLString(nil, []byte(id.DB)), value.AppendSQLString(nil, []byte(id.Name))))
	}
	for _, id := range sortedTables(s.assigned) {
		s.print(fmt.Sprintf(generatedSQL, s.assigned[id].AppendGenerated(nil, id.DB, id.Name), dml.AppendInert(nil, []byte(id.String()))))
	}
}

// writeChanges writes the statements for tables that can roll back, until it has enough.
func (s *script) writeChanges(ctx context.Context, enough func() bool) error {
	blocks := slices.Clone(s.blocks)
	slices.Reverse(blocks)
	params := reversal{Scope: s.scope, Marked: s.followed, MarkAll: s.options.Batch > 0}
	return scriptJob().Each(ctx, s.log, blocks, params, func(part reversed, _ int) error {
		if err := errors.Join(s.splice(part), s.out.Flush()); err != nil || !enough() {
			return err
		}
		return index.ErrStop
	})
}

// splice writes a part, with the moves of contested rows in place of their plain statements.
func (s *script) splice(part reversed) error {
	at := 0
	for _, m := range part.Marks {
		statement := part.Text[m.Start:m.End]
		s.write(part.Text[at:m.Start])
		at = m.End
		if s.next > 0 && s.steps[s.next-1].ref == m.Change {
			s.next--
			var err error
			if statement, err = s.statementAt(s.steps[s.next]); err != nil {
				return err
			}
		}
		s.writeStatement(statement)
	}
	s.write(part.Text[at:])
	s.statements += part.Count
	return nil
}

// statementAt returns the statement for a step, unless it has none or its table cannot roll back.
func (s *script) statementAt(step *step) (_ []byte, err error) {
	switch {
	case step.final:
		return nil, nil
	case s.alone[step.row] && s.conflicts[step.row] != nil:
		s.comment("Left alone: conflict %s", step.row.id())
	case !s.alone[step.row]:
		s.scratch, err = s.writer.appendMove(s.scratch[:0], step, s.moves[step.index])
		return s.scratch, err
	}
	return nil, nil
}

func (s *script) writeStatement(statement []byte) {
	if len(statement) == 0 {
		return
	}
	if batch := int64(s.options.Batch); batch > 0 && s.statements-s.committed == batch {
		s.committed = s.statements
		s.print(commitSQL + fmt.Sprintf(nextBatchSQL, s.committed) + "\n")
	}
	s.write(statement)
	s.statements++
}
