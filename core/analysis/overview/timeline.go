package overview

import "binlens/core/model"

// maxBuckets is about the most steps that a timeline has.
const maxBuckets = 240

// Timeline returns the activity over the time that it spans.
func (a *Activity) Timeline() model.Timeline {
	t := &a.timeline
	if len(t.Ticks) == 0 {
		return model.Timeline{Step: 1, Buckets: []model.Bucket{}}
	}
	step := stepFor(int64(t.Last-t.First), int64(t.Step))
	start := int64(t.First) / step * step
	buckets := make([]model.Bucket, (int64(t.Last)-start)/step+1)
	for _, tick := range t.Ticks {
		addTick(&buckets[(int64(tick.Time)-start)/step], tick)
	}
	return model.Timeline{Start: start, Step: step, Buckets: buckets}
}

// stepFor returns a round length that divides a span into few enough steps. It
// holds a whole number of ticks, so that a step counts exactly its own seconds.
func stepFor(span, tick int64) int64 {
	const minute, hour, day = 60, 60 * 60, 24 * 60 * 60
	least := span/maxBuckets + 1
	for _, step := range []int64{1, 2, 5, 10, 15, 30, minute, 2 * minute, 4 * minute, 5 * minute, 10 * minute, 15 * minute, 20 * minute,
		30 * minute, hour, 2 * hour, 4 * hour, 6 * hour, 12 * hour, day} {
		if step >= least && step <= 3*least && step%tick == 0 {
			return step
		}
	}
	return (least + tick - 1) / tick * tick
}
