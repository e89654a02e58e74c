package undo_test

import (
	"testing"

	"binlens/core/model"
	"binlens/core/undo"
	"binlens/internal/dbtest"
	"binlens/internal/opened"
)

// planUndefined plans the undo of all row changes in logs that have column names, but not the CREATE statements.
func (s *story) planUndefined(options model.UndoOptions, statements ...string) *undo.Plan {
	s.ResetLogs()
	s.Exec(statements...)
	return planOf(s.t, opened.Paths(s.t, s.FlushLogs()...), everyRow, options)
}

func TestTablesWithoutDefinitions(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		if !in.MariaDB && in.Version < 80000 {
			t.Skip("this server logs no column names")
		}
		db := dbtest.Start(t, in, "--binlog-row-metadata=FULL")
		const generate = "ALTER TABLE t ADD g INT AS (bal * 2) STORED"
		t.Run("generated column in an ALTER", func(t *testing.T) {
			s := tell(t, db, accounts()...)
			s.Apply(scriptOf(t, s.planUndefined(model.UndoOptions{}, generate, "RENAME TABLE t TO u", "ALTER TABLE u RENAME COLUMN g TO h", "UPDATE u SET bal = 0", "DELETE FROM u")))
			s.want("SELECT * FROM u", "1,10,a,20 2,20,b,40")
		})
		t.Run("generated column unseen", func(t *testing.T) {
			s := tell(t, db, accounts(generate)...)
			s.Apply(scriptOf(t, s.planUndefined(model.UndoOptions{}, "UPDATE t SET note = 'x'")))
			for _, change := range []string{"UPDATE t SET bal = 0 WHERE id = 2", "DELETE FROM t WHERE id = 1"} {
				out := s.force(scriptOf(t, s.planUndefined(model.UndoOptions{}, change)))
				wantText(t, "output", out, "Undo FAILED at d.t.g, a generated column", "Nothing was changed")
			}
			s.want("SELECT * FROM t", "2,0,b,0")
		})
		t.Run("what the table map flags", func(t *testing.T) {
			if in.MariaDB {
				wantRefusal(t, tell(t, db, audited("INSERT")...).planUndefined(model.UndoOptions{}, "DELETE FROM t"), "d.t has triggers that may fire")
			} else if !logsCascades(in) {
				wantRefusal(t, tell(t, db, families()...).planUndefined(model.UndoOptions{}, "DELETE FROM p"), "A foreign key may refer to d.p")
			}
			wantText(t, "obstacles", findings(tell(t, db, families()...).planUndefined(model.UndoOptions{}, "DELETE FROM t").Obstacles))
		})
	})
}

func TestTriggersFollowDecisions(t *testing.T) {
	db := dbtest.Start(t, dbtest.MariaDB(t))
	s := tell(t, db, audited("INSERT", "!UPDATE t SET bal = 0", "DELETE FROM t WHERE id = 1")...)
	wantText(t, "obstacles", findings(s.plan(model.UndoOptions{All: model.UndoKeep}).Obstacles))
	wantRefusal(t, s.plan(model.UndoOptions{All: model.UndoRestore}), "Triggers on d.t fire")

	s = tell(t, db, audited("INSERT", "!DELETE FROM t", "DROP TRIGGER audited")...)
	s.Apply(s.script(model.UndoOptions{}))
	s.want("SELECT COUNT(*) FROM t UNION ALL SELECT COUNT(*) FROM audit", "0 2")
}
