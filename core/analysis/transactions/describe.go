package transactions

import (
	"context"
	"slices"

	"binlens/core/analysis/tally"
	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/gtid"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/show"
	"binlens/core/sqltext"
)

// MaxTables is how many of a transaction's tables are listed.
const MaxTables = 20

// contents is what a transaction's events tell beyond its totals.
type contents struct {
	tables tally.Tables
	sql    string
}

// Describe adds to the totals of transactions their tables and first
// statements. However long one is, it reads only its first and last block.
func Describe(ctx context.Context, log *index.Log, txns []decode.Txn, o show.Options) ([]model.Transaction, error) {
	found := map[int64]*contents{}
	var blocks []int
	for i := range txns {
		t, c := &txns[i], &contents{}
		first, last := log.BlockOf(t.Seq), log.BlockOf(t.Last)
		found[t.Seq], blocks = c, append(blocks, first, last)
		for n := first + 1; n < last; n++ {
			c.addBlock(log, &log.Blocks[n])
		}
	}
	slices.Sort(blocks)
	for _, n := range slices.Compact(blocks) {
		var current *contents
		seq := int64(model.NoEvent)
		err := log.Part(n).Walk(ctx, func(e *decode.Event) error {
			if e.Txn != nil && e.Txn.Seq != seq {
				seq, current = e.Txn.Seq, found[e.Txn.Seq]
			}
			if e.Txn != nil && current != nil {
				current.addEvent(e, o)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	described := make([]model.Transaction, len(txns))
	for i := range txns {
		described[i] = describe(log, &txns[i], found[txns[i].Seq])
	}
	return described, nil
}

func (c *contents) addBlock(log *index.Log, b *index.Block) {
	for _, n := range b.Tables {
		t := &log.Tables[n.Table]
		c.tables.Of(t.DB, t.Name).Add(model.Activity{Inserts: int64(n.Inserts), Updates: int64(n.Updates), Deletes: int64(n.Deletes), Bytes: int64(n.Bytes)})
	}
}

func (c *contents) addEvent(e *decode.Event, o show.Options) {
	if e.Table != nil {
		c.tables.Of(e.Table.DB, e.Table.Name).Add(tally.Event(e, e.RowCount))
	} else if c.sql == "" && e.Verb != sqltext.Begin && e.Verb != sqltext.XAStart && e.Verb != sqltext.Savepoint && (e.Txn.Rows() == 0 || e.Verb.IsWrite()) {
		c.sql = statement(e, o)
	}
}

// statement returns the SQL that an event holds, or "".
func statement(e *decode.Event, o show.Options) string {
	sql := e.Query.SQL
	if e.Kind == event.RowsQuery || e.Kind == event.AnnotateRows {
		sql = event.StatementText(e.Format, e.Data)
	} else if !e.IsQuery() {
		return ""
	}
	return show.StatementLine(o.Statement(sql, len(sql), e.ClientCharset()))
}

func describe(log *index.Log, t *decode.Txn, c *contents) model.Transaction {
	file, tables := &log.Files[t.File], tally.Rank(c.tables.List, "rows")
	return model.Transaction{
		Seq: t.Seq, Last: t.Last, File: file.Name, Position: file.Position(t.Offset), GTID: gtidOf(t),
		ServerID: t.ServerID, ThreadID: t.ThreadID, Time: int64(t.Start), Seconds: t.Seconds(),
		Activity: model.Activity{Inserts: t.Inserts, Updates: t.Updates, Deletes: t.Deletes, Bytes: t.Bytes},
		Writes:   t.Writes, DDL: t.DDL, Outcome: log.Catalog.OutcomeOf(t.Seq), Damaged: t.Damaged || t.Headless,
		Tables: tables[:min(len(tables), MaxTables)], TableCount: len(tables), SQL: c.sql,
	}
}

func gtidOf(t *decode.Txn) string {
	if t.GTID.Kind == gtid.None || t.GTID.Kind == gtid.Anonymous {
		return ""
	}
	return t.GTID.String()
}
