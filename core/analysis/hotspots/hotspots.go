// Package hotspots ranks the most-changed rows and columns and the most
// frequent shapes of statement, in one pass and in bounded memory.
package hotspots

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sort"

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
	// RankingSize is the length of each ranking.
	RankingSize = 50
	// partItems is the most rows or shapes that one part of about 6 MB reports, and maxItems
	// about the most that are held at once.
	partItems  = 1 << 14
	maxItems   = 1 << 17
	partBlocks = 16
)

// Rankings holds the counts, and no values. It never changes.
type Rankings struct {
	log              *index.Log
	rows, statements []item
	counts           model.Hotspots
}

// Count ranks what a filter selects.
func Count(ctx context.Context, log *index.Log, spec filter.Spec) (*Rankings, error) {
	blocks, err := spec.Blocks(log)
	if err != nil {
		return nil, err
	}
	all, columns := counted{LastStatement: model.NoEvent}, map[columnName]columnCount{}
	err = countJob().Each(ctx, log, blocks, spec, func(part counted, _ int) error {
		all.merge(&part)
		for _, c := range part.Columns {
			sum := columns[c.Name]
			columns[c.Name] = columnCount{c.Name, sum.Changes + c.Changes, sum.Unsure || c.Unsure}
		}
		return nil
	})
	r := &Rankings{log: log, counts: model.Hotspots{Unkeyed: all.Unkeyed, Unexplained: all.Unexplained, Columns: rankColumns(columns)}}
	r.rows, r.counts.RowsMargin = all.Rows.top(RankingSize, 2)
	r.statements, r.counts.StatementsMargin = all.Statements.top(RankingSize, 1)
	return r, err
}

func (c *counted) merge(later *counted) {
	if items := later.Statements.Items; len(items) > 0 {
		if later.FirstStatement == c.LastStatement && items[0].ID == later.FirstShape {
			items[0].Count--
		}
		c.LastStatement = later.LastStatement
	}
	c.Unkeyed += later.Unkeyed
	c.Unexplained += later.Unexplained
	c.Rows.merge(&later.Rows)
	c.Statements.merge(&later.Statements)
	for _, held := range []*counter{&c.Rows, &c.Statements} {
		if len(held.Items) > maxItems {
			held.keep(maxItems / 2)
		}
	}
}

func rankColumns(columns map[columnName]columnCount) []model.HotColumn {
	sorted := slices.Collect(maps.Values(columns))
	sort.Slice(sorted, func(i, j int) bool {
		a, b := &sorted[i], &sorted[j]
		return cmp.Or(cmp.Compare(b.Changes, a.Changes), slices.Compare(a.Name.parts(), b.Name.parts())) < 0
	})
	ranked := []model.HotColumn{}
	for _, c := range sorted[:min(len(sorted), RankingSize)] {
		changed := term.Changed(c.Name.Column)
		if c.Unsure {
			changed = "maybe (" + changed + ")"
		}
		ranked = append(ranked, model.HotColumn{
			DB: c.Name.DB, Table: c.Name.Table, Column: c.Name.Column, Changes: c.Changes, Filter: term.And(term.Table(c.Name.DB, c.Name.Table), changed),
		})
	}
	return ranked
}

// Show reads the keys and shapes from the log.
func (r *Rankings) Show(ctx context.Context, o show.Options) (model.Hotspots, error) {
	h := r.counts
	h.Rows, h.Statements = make([]model.HotRow, len(r.rows)), make([]model.HotStatement, len(r.statements))
	for i, it := range r.rows {
		err := r.log.Visit(ctx, it.Seq, func(e *decode.Event) error {
			h.Rows[i] = model.HotRow{DB: e.Table.DB, Table: e.Table.Name, Key: keyText(e, it.Row, o), Changes: it.Count, Seq: it.Seq, Row: it.Row}
			return nil
		})
		if err != nil {
			return h, err
		}
	}
	for i, it := range r.statements {
		err := r.log.Visit(ctx, it.Seq, func(e *decode.Event) error {
			var s filter.Shaper
			s.Read(e)
			shape := show.StatementLine(o.Statement([]byte(s.Text), len(s.Text), nil))
			h.Statements[i] = model.HotStatement{Shape: shape, Runs: it.Count, Rows: it.Rows, Bytes: it.Bytes, Filter: term.Shape(it.ID)}
			return nil
		})
		if err != nil {
			return h, err
		}
	}
	return h, nil
}

func keyText(e *decode.Event, row int, o show.Options) string {
	var it rows.Iterator
	it.Reset(e.Table, &e.Rows)
	for range row + 1 {
		it.Next()
	}
	key, _ := rowkey.Of(e.Table)
	var parts []string
	for _, i := range key {
		parts = append(parts, e.Table.ColumnName(i)+"="+show.ValueLine(o.Value(e.Table, i, it.Row.Before[i])))
	}
	return show.List(parts)
}
