// Package summary gathers the overview, the rankings and the lag suspects as
// one report, for a terminal or a script.
package summary

import (
	"context"

	"binlens/core/analysis/caveats"
	"binlens/core/analysis/hotspots"
	"binlens/core/analysis/lag"
	"binlens/core/analysis/overview"
	"binlens/core/analysis/transactions"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/show"
)

// Summary is the report. As JSON it is one object.
type Summary struct {
	model.Overview
	Caveats []model.Caveat `json:"caveats"`
	// Rankings holds the largest transactions by "bytes", "rows" and "duration".
	Rankings map[model.TransactionOrder][]model.Transaction `json:"rankings"`
	Hotspots *model.Hotspots                                `json:"hotspots,omitempty"`
	Lag      *model.Lag                                     `json:"lag,omitempty"`
}

// Options say what a summary holds.
type Options struct {
	Filter filter.Spec
	Show   show.Options
	Top    int  // the length of each ranking
	Quick  bool // leave out Hotspots and Lag, each of which reads the logs again
}

// Of summarises what a filter selects.
func Of(ctx context.Context, log *index.Log, o Options) (*Summary, error) {
	s := &Summary{}
	activity, err := overview.Measure(ctx, log, o.Filter)
	if err != nil {
		return nil, err
	}
	if s.Overview, err = activity.Overview(ctx, overview.Options{Show: o.Show}); err != nil {
		return nil, err
	}
	if s.Caveats, err = caveats.Of(log, o.Filter); err != nil {
		return nil, err
	}
	if err = s.addRankings(ctx, log, o); err != nil || o.Quick {
		return s, err
	}
	if err = s.addHotspots(ctx, log, o); err != nil {
		return nil, err
	}
	return s, s.addLag(ctx, log, o)
}

func (s *Summary) addRankings(ctx context.Context, log *index.Log, o Options) error {
	list, err := transactions.Select(ctx, log, o.Filter)
	if err != nil {
		return err
	}
	s.Rankings = map[model.TransactionOrder][]model.Transaction{}
	for _, order := range []model.TransactionOrder{model.ByBytes, model.ByRows, model.ByDuration} {
		page, err := list.Page(ctx, order, 0, int64(o.Top), o.Show)
		if err != nil {
			return err
		}
		s.Rankings[order] = page.Rows
	}
	return nil
}

func (s *Summary) addHotspots(ctx context.Context, log *index.Log, o Options) error {
	rankings, err := hotspots.Count(ctx, log, o.Filter)
	if err != nil {
		return err
	}
	h, err := rankings.Show(ctx, o.Show)
	h.Rows, h.Columns, h.Statements = h.Rows[:min(len(h.Rows), o.Top)], h.Columns[:min(len(h.Columns), o.Top)], h.Statements[:min(len(h.Statements), o.Top)]
	s.Hotspots = &h
	return err
}

func (s *Summary) addLag(ctx context.Context, log *index.Log, o Options) error {
	analysis, err := lag.Analyse(ctx, log, o.Filter)
	if err != nil {
		return err
	}
	found, err := analysis.Show(ctx, o.Top, o.Show)
	s.Lag = &found
	return err
}
