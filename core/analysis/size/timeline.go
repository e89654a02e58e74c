package size

import (
	"math"
	"slices"

	"binlens/core/filter/term"
	"binlens/core/index"
	"binlens/core/model"
)

const (
	maxSlots    = 1500 // kept for each table, since a filter may leave few of them
	maxSteps    = 150  // in a timeline
	namedSeries = 5
)

// widen returns the first round length of time, from step on, that cuts a span
// into at most so many parts. Each length is a multiple of those before it.
func widen(step, span, parts int64) int64 {
	const minute, hour = 60, 3600
	for _, round := range []int64{1, 5, 10, 30, minute, 5 * minute, 10 * minute, 30 * minute, hour, 3 * hour, 6 * hour, 12 * hour, 24 * hour} {
		if span/step >= parts {
			step = max(step, round)
		}
	}
	for span/step >= parts {
		step *= 2
	}
	return step
}

func slotSeconds(log *index.Log, blocks []int) uint32 {
	first, last := uint32(math.MaxUint32), uint32(0)
	for _, n := range blocks {
		if b := &log.Blocks[n]; b.MaxTime > 0 {
			first, last = min(first, b.MinTime), max(last, b.MaxTime)
		}
	}
	return uint32(widen(1, int64(min(last, log.Timeline.Last))-int64(max(first, log.Timeline.First)), maxSlots))
}

// timeline has a series for each of the first few tables, and one for all else.
func (t *Tally) timeline(tables []*table) model.SizeTimeline {
	first, last := int64(math.MaxUint32), int64(0)
	for slot := range t.Times.Bytes {
		first, last = min(first, int64(slot)), max(last, int64(slot))
	}
	if first > last {
		return model.SizeTimeline{}
	}
	step := widen(int64(t.Step), last-first, maxSteps)
	line := model.SizeTimeline{Start: first - first%step, Step: step}
	steps := func(s *slots) []int64 {
		bytes := make([]int64, (last-line.Start)/step+1)
		for slot, n := range s.Bytes {
			bytes[(min(max(int64(slot), first), last)-line.Start)/step] += n
		}
		return bytes
	}
	totals := steps(&t.Times)
	rest := slices.Clone(totals)
	for _, table := range tables[:min(len(tables), namedSeries)] {
		series := model.SizeSeries{Name: table.title(), Filter: term.Table(table.Name.DB, table.Name.Name), Bytes: steps(&table.Times)}
		for i, n := range series.Bytes {
			rest[i] -= n
		}
		line.Series = append(line.Series, series)
	}
	line.Series = append(line.Series, model.SizeSeries{Name: "other tables and events", Bytes: rest})
	if peak := slices.Index(totals, slices.Max(totals)); len(totals) > 1 {
		line.Peak = rise(&line, peak, peak+1, median)
	}
	if from := growthStart(totals); from > 0 {
		line.Growth = rise(&line, from, len(totals), func(bytes []int64) int64 { return mean(bytes[:from]) })
	}
	return line
}

// rise compares some steps with what is usual.
func rise(line *model.SizeTimeline, from, to int, usual func(bytes []int64) int64) *model.SizeRise {
	r := &model.SizeRise{From: line.Start + int64(from)*line.Step, To: line.Start + int64(to)*line.Step - 1}
	for i, s := range line.Series {
		now, before := mean(s.Bytes[from:to]), usual(s.Bytes)
		if r.Bytes, r.Usual = r.Bytes+now, r.Usual+before; now-before > r.Added {
			r.Series, r.Added = i, now-before
		}
	}
	return r
}

// growthStart returns the step that best parts the totals into a lower and a
// higher level, or 0 if the rise is slight or is only a burst.
func growthStart(totals []int64) (best int) {
	const leastSteps = 4
	margin, bestScore := max(len(totals)/10, leastSteps), 0.0
	for i := margin; i <= len(totals)-margin; i++ {
		before, after := totals[:i], totals[i:]
		rise := float64(mean(after) - mean(before))
		score := rise * rise * float64(len(before)*len(after))
		if score > bestScore && 2*mean(after) >= 3*mean(before) && 2*median(after) > 3*median(before) {
			best, bestScore = i, score
		}
	}
	return best
}

func mean(values []int64) (total int64) {
	for _, v := range values {
		total += v
	}
	return total / int64(len(values))
}

func median(values []int64) int64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
