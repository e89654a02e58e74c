package history

import (
	"cmp"
	"context"
	"slices"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/filter/term"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/rowkey"
	"binlens/core/rows"
	"binlens/core/show"
)

const (
	recentChanges = 25
	recentBlocks  = 32 // how far back they are looked for
)

// Tables lists the tables that have rows, most changed first, each as last logged.
func Tables(log *index.Log) []model.HistoryTable {
	tables := []model.HistoryTable{}
	for i := range log.Tables {
		logged := &log.Tables[i]
		listed := model.HistoryTable{Name: logged.DB + "." + logged.Name, Rows: logged.Inserts + logged.Updates + logged.Deletes}
		if listed.Rows == 0 || len(logged.Shapes) == 0 {
			continue
		}
		shape := slices.MaxFunc(logged.Shapes, func(a, b index.Shape) int { return cmp.Compare(a.Last, b.Last) })
		if t, err := log.Definition(shape, shape.Last); err == nil {
			listed.Columns = columnNames(t, rowkey.Stored(t))
			if key, unique := rowkey.Of(t); unique {
				listed.Key = columnNames(t, key)
			}
			tables = append(tables, listed)
		}
	}
	slices.SortStableFunc(tables, func(a, b model.HistoryTable) int { return cmp.Compare(b.Rows, a.Rows) })
	return tables
}

// Latest returns, newest first, the last few changes that match a filter, and a table if one is named.
func Latest(ctx context.Context, log *index.Log, spec filter.Spec, table string, o show.Options) ([]model.RecentChange, error) {
	if name, err := findTable(log, table); err == nil {
		spec.Text = term.And(spec.Text, term.Table(name.DB, name.Name))
	}
	blocks, err := spec.Blocks(log)
	blocks = slices.DeleteFunc(blocks, func(n int) bool { return len(log.Blocks[n].Tables) == 0 })
	latest := []model.RecentChange{}
	for _, n := range slices.Backward(blocks[max(len(blocks)-recentBlocks, 0):]) {
		if err != nil || len(latest) == recentChanges {
			break
		}
		var found []model.RecentChange
		found, err = lastIn(ctx, log.Part(n), spec, recentChanges-len(latest), o)
		slices.Reverse(found)
		latest = append(latest, found...)
	}
	return latest, err
}

// lastIn returns the last matching changes of a part. It counts first, so as to show no others.
func lastIn(ctx context.Context, part *index.Part, spec filter.Spec, count int, o show.Options) (found []model.RecentChange, err error) {
	skip := -count
	err = spec.Walk(ctx, part, func(_ *decode.Event, picked filter.Rows) error {
		skip += picked.Count
		return nil
	})
	if err != nil {
		return nil, err
	}
	var it rows.Iterator
	err = spec.Walk(ctx, part, func(e *decode.Event, picked filter.Rows) error {
		if picked.Count <= max(skip, 0) {
			skip -= picked.Count
			return nil
		}
		it.Reset(e.Table, &e.Rows)
		for n := 0; it.Next(); n++ {
			if !picked.Has(n) {
				continue
			}
			if skip--; skip < 0 {
				change := o.Change(e, n, &it.Row)
				found = append(found, model.RecentChange{
					Seq: e.Seq, Row: n, Time: e.Time, Table: change.DB + "." + change.Table, Op: change.Op, Summary: show.ChangeLine(change),
				})
			}
		}
		return nil
	})
	return found, err
}
