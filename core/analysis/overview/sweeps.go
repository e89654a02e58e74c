package overview

import (
	"context"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/filter/term"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/show"
	"binlens/core/sqltext"
)

// searchLatestSweeps finds the latest UPDATE and DELETE statements without WHERE, in the blocks that count some.
func (a *Activity) searchLatestSweeps(ctx context.Context) error {
	blocks := a.log.BlocksWhere(func(b *index.Block) bool { return b.Sweeps > 0 })
	first := len(blocks)
	for count := 0; first > 0 && count < index.RankingSize; count += a.log.Blocks[blocks[first]].Sweeps {
		first--
	}
	a.moreSweeps = first > 0
	return countJob().Each(ctx, a.log, blocks[first:], filter.Spec{}, func(t counted, _ int) error {
		a.addSweeps(t.Sweeps)
		return nil
	})
}

func (a *Activity) addSweeps(later []int64) {
	if a.sweeps = append(a.sweeps, later...); len(a.sweeps) > index.RankingSize {
		a.sweeps, a.moreSweeps = a.sweeps[len(a.sweeps)-index.RankingSize:], true
	}
}

func sweep(ctx context.Context, log *index.Log, seq int64, o show.Options) (model.Callout, error) {
	callout := model.Callout{Kind: "delete", Seq: seq, RowsUnknown: true, Filter: term.Event(seq)}
	err := log.Visit(ctx, seq, func(e *decode.Event) error {
		sql := e.Query.SQL
		if e.Verb == sqltext.Update {
			callout.Kind = "update"
		}
		if tables := sqltext.Tables(e.ClientCharset().AppendDisplay(nil, sql), string(e.Query.DB)); len(tables) > 0 {
			callout.DB, callout.Table = tables[0].DB, tables[0].Name
		}
		callout.Time, callout.Outcome = int64(e.Time), e.Outcome
		callout.SQL = show.StatementLine(o.Statement(sql, len(sql), e.ClientCharset()))
		return nil
	})
	return callout, err
}
