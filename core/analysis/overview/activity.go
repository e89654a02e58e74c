package overview

import (
	"context"
	"slices"

	"binlens/core/analysis/tally"
	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/pool"
	"binlens/core/schema"
	"binlens/core/sqltext"
)

// Activity is what a filter selects of a history, counted. It never changes.
type Activity struct {
	log         *index.Log
	total       model.Bucket
	timeline    index.Timeline
	tables      []model.TableActivity
	massChanges []index.Change
	ddl         []*schema.Statement
	sweeps      []int64 // statements without WHERE, in log order
	moreSweeps  bool
}

// Measure counts what a filter selects. Only the zero filter needs no full pass over the events.
func Measure(ctx context.Context, log *index.Log, spec filter.Spec) (*Activity, error) {
	a := &Activity{log: log, ddl: loggedDDL(log)}
	if !spec.IsZero() {
		return a, a.search(ctx, spec)
	}
	a.timeline, a.massChanges = log.Timeline, log.MassChanges
	for _, t := range log.Tables {
		counts := model.Activity{Inserts: t.Inserts, Updates: t.Updates, Deletes: t.Deletes, Bytes: t.Bytes}
		a.tables = append(a.tables, model.TableActivity{DB: t.DB, Table: t.Name, Activity: counts})
		a.total.Add(counts)
	}
	a.total.Transactions, a.total.Bytes = log.Txns(), 0
	for _, tick := range log.Timeline.Ticks {
		a.total.Bytes += tick.Bytes
	}
	return a, a.searchLatestSweeps(ctx)
}

func (a *Activity) search(ctx context.Context, spec filter.Spec) error {
	blocks, err := spec.Blocks(a.log)
	if err != nil {
		return err
	}
	var (
		histogram index.Histogram
		tables    tally.Tables
		changes   changeJoiner
		ddl       = map[int64]bool{}
		lastTxn   = int64(model.NoEvent)
	)
	err = countJob().Each(ctx, a.log, blocks, spec, func(t counted, _ int) error {
		if len(t.Ticks) > 0 {
			if t.FirstTxn == lastTxn { // the part before has counted it
				t.Ticks[0].Txns--
			}
			lastTxn = t.LastTxn
		}
		for _, tick := range t.Ticks {
			histogram.Add(tick)
			addTick(&a.total, tick)
		}
		tables.Merge(&t.Tables)
		for _, seq := range t.DDL {
			ddl[seq] = true
		}
		a.addSweeps(t.Sweeps)
		changes.join(&t.Changes)
		return nil
	})
	a.timeline, a.tables, a.massChanges = histogram.Timeline(), tables.List, changes.finish()
	a.ddl = slices.DeleteFunc(a.ddl, func(s *schema.Statement) bool { return !ddl[s.Seq] })
	return err
}

func addTick(b *model.Bucket, t index.Tick) {
	b.Transactions += t.Txns
	b.Add(model.Activity{Inserts: t.Inserts, Updates: t.Updates, Deletes: t.Deletes, Bytes: t.Bytes})
}

// counted is what one part of the history holds.
type counted struct {
	Ticks             []index.Tick // in log order
	FirstTxn, LastTxn int64
	Tables            tally.Tables
	DDL, Sweeps       []int64
	Changes           changeFinder
}

func countJob() index.Job[filter.Spec, counted] {
	run := func(ctx context.Context, part *index.Part, spec filter.Spec) (t counted, err error) {
		m, err := spec.Compile()
		for i := 0; err == nil && i < len(part.Spans); i++ {
			err = m.Sift(ctx, part, &part.Spans[i], t.add)
		}
		return t, err
	}
	return index.Job[filter.Spec, counted]{Name: "overview", Run: run}
}

// Jobs lists the work that an engine can do for another one's overview.
func Jobs() []pool.Servable[decode.Catalog] {
	return []pool.Servable[decode.Catalog]{countJob().Task()}
}

func (t *counted) add(e *decode.Event, rows filter.Rows, matches bool) error {
	t.Changes.add(e, matches)
	if !matches || e.Txn == nil {
		return nil
	}
	first := len(t.Ticks) == 0
	if first {
		t.FirstTxn = e.Txn.Seq
	}
	if first || t.Ticks[len(t.Ticks)-1].Time != e.Time {
		t.Ticks = append(t.Ticks, index.Tick{Time: e.Time})
	}
	counts := tally.Event(e, rows.Count)
	tick := index.Tick{Inserts: counts.Inserts, Updates: counts.Updates, Deletes: counts.Deletes, Bytes: e.Length}
	if first || e.Txn.Seq != t.LastTxn {
		tick.Txns, t.LastTxn = 1, e.Txn.Seq
	}
	t.Ticks[len(t.Ticks)-1].Add(tick)
	if e.Table != nil {
		t.Tables.Of(e.Table.DB, e.Table.Name).Add(counts)
	} else if e.Verb.IsDDL() {
		t.DDL = append(t.DDL, e.Seq)
	} else if e.Verb.IsWrite() && sqltext.Sweeps(e.Query.SQL) {
		t.Sweeps = append(t.Sweeps, e.Seq)
	}
	return nil
}
