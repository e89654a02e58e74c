package filter

import (
	"slices"
	"strconv"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/filter/compare"
	"binlens/core/filter/syntax"
	"binlens/core/gtid"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/rows"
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
	t := &opTest{}
	for _, verb := range verbs {
		t.verbs |= 1 << verb
	}
	if t.ddl = verbs[0].IsDDL(); !t.ddl {
		t.ops = 1 << []event.Op{event.Insert, event.Update, event.Delete}[i]
	}
	return t, nil
}

// opTest finds rows events and statements by what they do. Alternatives join into one.
type opTest struct {
	ops, verbs uint64 // a bit for each event.Op and sqltext.Kind
	ddl        bool
}

func (t *opTest) block(_ *index.Log, b *index.Block) verdict {
	holds := func(c index.TypeCount) bool { return t.ops>>c.Type.Op()&1 != 0 || c.Type == event.PartialRows }
	return possible(t.ddl && b.DDL > 0 || t.ops != 0 && (b.Writes > 0 || slices.ContainsFunc(b.Types, holds)))
}

func (t *opTest) event(e *decode.Event) verdict { return is((t.ops>>e.Op|t.verbs>>e.Verb)&1 != 0) }

func (*opTest) row(*rows.Row, int) compare.Truth { return compare.Unknown }

// joinOps returns the one test that does for several, if all are opTests.
func joinOps(parts []node) (node, bool) {
	joined := &opTest{}
	for _, part := range parts {
		t, ok := part.(*opTest)
		if !ok {
			return nil, false
		}
		joined.ops, joined.verbs, joined.ddl = joined.ops|t.ops, joined.verbs|t.verbs, joined.ddl || t.ddl
	}
	return joined, true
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
