package filter

import (
	"slices"
	"strconv"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/filter/syntax"
	"binlens/core/gtid"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/sqltext"
)

func operations() []string {
	return []string{"insert", "update", "delete", "ddl", "create", "alter", "drop", "rename", "truncate"}
}

func (*compiler) operation(w syntax.Word) (node, error) {
	i, err := choice(w, operations())
	if err != nil {
		return nil, err
	}
	verbs := [][]sqltext.Kind{
		{sqltext.Insert, sqltext.Replace, sqltext.Load}, {sqltext.Update}, {sqltext.Delete},
		{sqltext.Create, sqltext.Alter, sqltext.Drop, sqltext.Rename, sqltext.Truncate},
		{sqltext.Create}, {sqltext.Alter}, {sqltext.Drop}, {sqltext.Rename}, {sqltext.Truncate},
	}[i]
	if verbs[0].IsDDL() {
		return &eventTest{
			func(_ *index.Log, b *index.Block) verdict { return possible(b.DDL > 0) },
			func(e *decode.Event) verdict { return is(slices.Contains(verbs, e.Verb)) },
		}, nil
	}
	op := []event.Op{event.Insert, event.Update, event.Delete}[i]
	holds := func(c index.TypeCount) bool { return c.Type.Op() == op || c.Type == event.PartialRows }
	return &eventTest{
		func(_ *index.Log, b *index.Block) verdict {
			return possible(b.Writes > 0 || slices.ContainsFunc(b.Types, holds))
		},
		func(e *decode.Event) verdict { return is(e.Op == op || slices.Contains(verbs, e.Verb)) },
	}, nil
}

// eventType takes a name with its variants, so that Write_rows finds Write_rows_v1 too.
func (*compiler) eventType(w syntax.Word) (node, error) {
	var wanted [256]bool
	mariaDB := event.AssumedFormat(true, false)
	for code := range wanted {
		t := event.Type(code)
		names := []string{t.String(), mariaDB.TypeName(t), t.Uncompressed().String(), strconv.Itoa(code)}
		if op := t.Op(); op != event.NoOp {
			names = append(names, [...]string{event.Insert: "Write_rows", event.Update: "Update_rows", event.Delete: "Delete_rows"}[op])
		}
		wanted[code] = slices.ContainsFunc(names, func(name string) bool { return sameName(name, w.Text) })
	}
	if !slices.Contains(wanted[:], true) {
		return nil, w.Errorf("There is no event type %s. Types are named as in SHOW BINLOG EVENTS, such as Query or Write_rows.", w.Text)
	}
	return &eventTest{
		func(_ *index.Log, b *index.Block) verdict {
			return possible(slices.ContainsFunc(b.Types, func(c index.TypeCount) bool { return wanted[c.Type] }))
		},
		func(e *decode.Event) verdict { return is(wanted[e.Type]) },
	}, nil
}

// statuses are in the order of model.Outcome, with damage last.
func statuses() []string {
	return []string{"committed", "rolled-back", "prepared", "unfinished", "unknown", "damaged"}
}

func (*compiler) status(w syntax.Word) (node, error) {
	i, err := choice(w, statuses())
	if err != nil {
		return nil, err
	}
	if i == len(statuses())-1 {
		return &eventTest{
			func(_ *index.Log, b *index.Block) verdict { return possible(b.Damaged) },
			func(e *decode.Event) verdict { return is(e.Problem != "") },
		}, nil
	}
	outcome := model.Outcome(i)
	return &eventTest{
		func(log *index.Log, b *index.Block) verdict {
			inBlock := func(f decode.Fate) bool { return f.Outcome == outcome && f.From < b.EndSeq && f.To > b.Start.Seq }
			return possible(outcome == model.Committed || b.Start.Open != nil ||
				slices.ContainsFunc(log.Catalog.Unsettled, inBlock) || slices.ContainsFunc(log.Catalog.Undone, inBlock))
		},
		func(e *decode.Event) verdict { return is(e.Txn != nil && e.Outcome == outcome) },
	}, nil
}

func (*compiler) gtid(w syntax.Word) (node, error) {
	set, err := gtid.ParseSet(w.Text)
	if err != nil || set.Empty() {
		return nil, w.Errorf("This is not a GTID or a set. Write UUID:23, UUID:1-23:40, 0-1-23 or 0-1-5..23.")
	}
	txn, answer := int64(-1), no
	return &eventTest{
		func(_ *index.Log, b *index.Block) verdict { return possible(b.GTIDs.Intersects(set)) },
		func(e *decode.Event) verdict {
			if e.Txn == nil {
				return no
			}
			if e.Txn.Seq != txn {
				txn, answer = e.Txn.Seq, is(set.Contains(e.Txn.GTID))
			}
			return answer
		},
	}, nil
}
