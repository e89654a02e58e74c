// Package size says why logs are as large as they are: their bytes by event
// type, table, column and time, and what other server settings would make of
// them. It reads every matching row once, on all workers, and keeps totals for
// each table and column.
package size

import (
	"context"
	"slices"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/pool"
)

// Settings are values to try for two server variables, besides the usual ones.
type Settings struct {
	MaxSizes   []int64 // binlog_row_event_max_size
	Thresholds []int64 // binlog_row_event_fragment_threshold
}

// The least values that servers take, of which all others are multiples.
const (
	MaxSizeUnit   = 256
	ThresholdUnit = 1024
)

type params struct {
	Filter filter.Spec
	Settings
	Step uint32 // seconds in a slot of the timeline
}

func job() index.Job[params, Tally] {
	return index.Job[params, Tally]{Name: "size", Run: measurePart}
}

// Jobs lists the work that an engine can do for another one's size report.
func Jobs() []pool.Servable[decode.Catalog] { return []pool.Servable[decode.Catalog]{job().Task()} }

// Measure tallies the events and rows that match a filter.
func Measure(ctx context.Context, log *index.Log, spec filter.Spec, more Settings) (*Tally, error) {
	blocks, err := spec.Blocks(log)
	if err != nil {
		return nil, err
	}
	p := params{Filter: spec, Step: slotSeconds(log, blocks), Settings: Settings{
		MaxSizes:   ladder(more.MaxSizes, MaxSizeUnit, 1<<10, 8<<10, 64<<10, 1<<20),
		Thresholds: ladder(more.Thresholds, ThresholdUnit, 16<<10, 1<<20, 16<<20, 1<<30),
	}}
	total := newTally(p)
	err = job().Each(ctx, log, blocks, p, func(part Tally, _ int) error {
		total.add(&part)
		return nil
	})
	return total, err
}

// ladder merges values, rounded down as a server does, with the usual ones.
func ladder(values []int64, unit int64, usual ...int64) []int64 {
	for _, v := range values {
		usual = append(usual, max(v/unit, 1)*unit)
	}
	slices.Sort(usual)
	return slices.Compact(usual)
}
