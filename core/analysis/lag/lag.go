// Package lag answers "why did the replica lag?": it ranks transactions by
// their likely replay cost, and measures the parallelism that the log allows
// and the delay that its commit timestamps show.
package lag

import (
	"context"

	"binlens/core/analysis/tally"
	"binlens/core/analysis/transactions"
	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/show"
	"binlens/core/sqltext"
)

// Analysis holds the findings, and no values or statements. It never changes.
type Analysis struct {
	log         *index.Log
	suspects    suspects
	keyless     tally.Tables
	parallelism model.LagParallelism
	delay       model.LagDelay
}

// Analyse looks at the whole of each transaction in which a filter has a match.
func Analyse(ctx context.Context, log *index.Log, spec filter.Spec) (*Analysis, error) {
	spec, err := spec.WholeTransactions(ctx, log)
	if err != nil {
		return nil, err
	}
	blocks, err := spec.Blocks(log)
	if err != nil {
		return nil, err
	}
	var (
		a       = &Analysis{log: log}
		p       = params{spec, delayAxis(log, blocks), tableLengths(log)}
		delays  = delays{Summary: delayAxis(log, blocks)}
		rounds  = rounds{result: model.LagParallelism{Widths: []model.LagWidth{}}}
		current open
	)
	err = scanJob().Each(ctx, log, blocks, p, func(s scanned, _ int) error {
		a.suspects.add(&current, &s)
		a.keyless.Merge(&s.Keyless)
		rounds.add(s.Clocks)
		delays.merge(&s.Delays)
		return nil
	})
	a.suspects.end(&current)
	rounds.end()
	a.parallelism, a.delay = rounds.result, delays.result()
	return a, err
}

// tableLengths returns how many rows the logs add to each large table that they also change.
func tableLengths(log *index.Log) map[sqltext.TableName]int64 {
	lengths := map[sqltext.TableName]int64{}
	for _, t := range log.Tables {
		if n := t.Inserts - t.Deletes; n > smallestTable && t.Updates+t.Deletes > 0 {
			lengths[sqltext.TableName{DB: t.DB, Name: t.Name}] = n
		}
	}
	return lengths
}

// Show describes the findings, with at most so many suspects and keyless tables.
func (a *Analysis) Show(ctx context.Context, limit int, o show.Options) (model.Lag, error) {
	lag := model.Lag{Suspects: []model.LagSuspect{}, Cost: whole(a.suspects.Cost), Parallelism: a.parallelism, Delay: a.delay}
	lag.Keyless = tally.Rank(a.keyless.List, "rows")
	lag.Keyless = lag.Keyless[:min(limit, len(lag.Keyless))]
	ranking := &a.suspects.Ranking
	txns := make([]decode.Txn, min(limit, len(ranking.Items)))
	for i := range txns {
		txns[i] = ranking.Items[i].Txn
	}
	described, err := transactions.Describe(ctx, a.log, txns, o)
	for i, t := range described {
		lag.Suspects = append(lag.Suspects, ranking.Items[i].describe(t, ranking.Scores[i]))
	}
	return lag, err
}
