package index

import (
	"fmt"
	"slices"

	"binlens/core/decode"
	"binlens/core/model"
	"binlens/core/schema"
	"binlens/core/sqltext"
)

// MaxProblems is how many problems are listed. The rest are counted, and still
// show in the event table.
const MaxProblems = 10_000

type savepoint struct {
	Name string
	Seq  int64
}

// ending is the end of a transaction that did not simply commit. A log of XA
// transactions has two for each, so it is kept small.
type ending struct {
	From, To int64 // as in a decode.Fate
	XID      string
	How      decode.Ending // NoEnding if it was abandoned
	// Prepared is the transaction, if it was prepared and the same range does not decide it.
	Prepared *decode.Txn
}

func endingOf(t *decode.Txn, how decode.Ending) ending {
	return ending{From: t.Seq, To: t.Last + 1, XID: t.XID, How: how}
}

func (s *scanner) beginTxn(e *decode.Event) {
	s.block.Txns++
	s.tick.Txns++
	s.block.GTIDs.Add(e.Txn.GTID)
	if e.Txn.Headless && !s.block.Damaged {
		s.addProblem(e, model.Damage, "The start of this transaction is not in the open logs.")
	}
}

func (s *scanner) endTxn(e *decode.Event) {
	s.closeTxn(e.Txn)
	if e.Ending != decode.Commit {
		s.addEnding(e.Txn, e.Ending)
	}
}

func (s *scanner) addEnding(t *decode.Txn, how decode.Ending) {
	end := endingOf(t, how)
	if how == decode.PrepareXA {
		end.Prepared, s.prepared[t.XID] = new(*t), len(s.Endings)
	} else if i, waiting := s.prepared[t.XID]; waiting && (how == decode.CommitXA || how == decode.RollbackXA) {
		s.Endings[i].Prepared = nil
		delete(s.prepared, t.XID)
	}
	s.Endings = append(s.Endings, end)
}

func (s *scanner) closeTxn(t *decode.Txn) {
	s.Rankings.Add(t)
	if t.Seq == s.crosser {
		s.Crossing = append(s.Crossing, *t)
	}
	if len(s.Carry.Changes) > 0 {
		s.Carry.endStatement(&s.MassChanges)
	}
	s.Carry.Savepoints = s.Carry.Savepoints[:0]
}

func (s *scanner) addTrouble(e *decode.Event) {
	if t := e.Abandoned; t != nil {
		s.closeTxn(t)
		s.addEnding(t, decode.NoEnding)
		if !e.Gap && !t.Damaged {
			// A replica that reconnects fetches the transaction again from its start.
			severity := model.Damage
			if e.File.Relay {
				severity = model.Note
			}
			s.addProblem(e, severity, fmt.Sprintf("A transaction begins before the one at %d has ended, so that one is shown as unfinished.", e.File.Position(t.Offset)))
		}
	}
	if e.Warning != "" {
		s.addProblem(e, model.Warning, e.Warning)
	}
	if e.Problem != "" {
		s.block.Damaged = true
		s.addProblem(e, model.Damage, e.Problem)
	}
	if mayHideDDL(e) {
		s.Statements = append(s.Statements, schema.Statement{Seq: e.Seq, Gap: true})
	}
}

// mayHideDDL reports whether what cannot be read here may have changed a definition.
func mayHideDDL(e *decode.Event) bool {
	switch {
	case e.Problem == "" || e.Cut || e.Inner:
		return false
	case !e.Gap:
		return e.Kind == 0 && e.Type.IsQuery()
	case !e.OneEvent:
		return true
	case e.Txn != nil:
		return !e.Txn.Explicit
	}
	return e.Format == nil || e.Format.Version < decode.FirstWithGTIDs
}

func (s *scanner) addProblem(e *decode.Event, severity model.Severity, message string) {
	if len(s.Problems) == MaxProblems {
		s.Omitted++
		return
	}
	s.Problems = append(s.Problems, model.Problem{Severity: severity, File: e.File.Name, Position: e.Position(), Seq: e.Seq, Message: message})
}

func (s *scanner) addQuery(e *decode.Event) {
	switch verb := e.Verb; {
	case verb == sqltext.Begin:
	case verb.IsWrite():
		s.block.Writes++
		if (verb == sqltext.Update || verb == sqltext.Delete) && sqltext.Sweeps(e.Query.SQL) {
			s.block.Sweeps++
		}
	case verb.IsDDL():
		s.block.DDL++
		s.addDDL(e)
	case verb == sqltext.Savepoint:
		s.addSavepoint(e)
	case verb == sqltext.RollbackTo:
		s.rollBackTo(e)
	}
}

func (s *scanner) addDDL(e *decode.Event) {
	statement, ok := schema.ReadStatement(e.Format, e.Data)
	if !ok {
		return
	}
	if statement.Seq = e.Seq; e.Txn != nil {
		statement.GTID = e.Txn.GTID
	}
	s.Statements = append(s.Statements, statement)
}

func (s *scanner) addSavepoint(e *decode.Event) {
	s.Carry.Savepoints = append(s.Carry.Savepoints, savepoint{sqltext.SavepointName(e.Query.SQL), e.Seq})
}

// rollBackTo marks the events since the latest savepoint of that name. If
// damage may hide a later one, what became of them cannot be told.
func (s *scanner) rollBackTo(e *decode.Event) {
	name := sqltext.SavepointName(e.Query.SQL)
	fate := decode.Fate{From: e.Txn.Seq + 1, To: e.Seq, Outcome: model.OutcomeUnknown}
	for i, p := range slices.Backward(s.Carry.Savepoints) {
		if p.Name == name {
			fate.From, s.Carry.Savepoints = p.Seq+1, s.Carry.Savepoints[:i+1]
			if !e.Txn.Damaged {
				fate.Outcome = model.RolledBack
			}
			s.Undone = append(s.Undone, fate)
			return
		}
	}
	// A savepoint set before the transaction's first change is not always logged.
	if !e.Txn.Damaged {
		fate.Outcome = model.RolledBack
	}
	s.Carry.Savepoints, s.Undone = s.Carry.Savepoints[:0], append(s.Undone, fate)
}
