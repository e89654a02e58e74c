package lag

import (
	"binlens/core/decode"
	"binlens/core/index"
	"binlens/core/model"
)

// delaySteps is the most points in the chart of delays.
const delaySteps = 120

// delays gathers the differences between commit timestamps.
type delays struct {
	Summary model.LagDelay
	Sum     float64
}

// delayAxis returns an empty summary whose steps cover some blocks.
func delayAxis(log *index.Log, blocks []int) model.LagDelay {
	first, last := log.Timeline.Last, log.Timeline.First
	for _, n := range blocks {
		first, last = min(first, max(log.Blocks[n].MinTime, log.Timeline.First)), max(last, min(log.Blocks[n].MaxTime, log.Timeline.Last))
	}
	span := max(int64(last)-int64(first), 0)
	step := span/delaySteps + 1
	return model.LagDelay{Start: int64(first), Step: step, Points: make([]model.LagPoint, span/step+1)}
}

func (d *delays) add(t *decode.Txn) {
	if t.ImmediateCommit == 0 || t.OriginalCommit == 0 {
		return
	}
	s, point := &d.Summary, model.LagPoint{Seq: t.Seq, Delay: int64(t.ImmediateCommit - t.OriginalCommit)}
	if s.Stamped++; point.Delay == 0 {
		return
	}
	if s.Replicated++; point.Delay < 0 {
		s.Early++
	}
	d.Sum += float64(point.Delay)
	keepWorst(&s.Worst, point)
	keepWorst(&s.Points[min(max((int64(t.Start)-s.Start)/s.Step, 0), int64(len(s.Points)-1))], point)
}

func (d *delays) merge(later *delays) {
	s, more := &d.Summary, &later.Summary
	s.Stamped, s.Replicated, s.Early, d.Sum = s.Stamped+more.Stamped, s.Replicated+more.Replicated, s.Early+more.Early, d.Sum+later.Sum
	keepWorst(&s.Worst, more.Worst)
	for i, point := range more.Points {
		keepWorst(&s.Points[i], point)
	}
}

func keepWorst(worst *model.LagPoint, point model.LagPoint) {
	if point.Delay > worst.Delay {
		*worst = point
	}
}

func (d *delays) result() model.LagDelay {
	s := d.Summary
	if s.Replicated == 0 {
		s.Points = []model.LagPoint{}
	} else {
		s.Mean = int64(d.Sum / float64(s.Replicated))
	}
	return s
}
