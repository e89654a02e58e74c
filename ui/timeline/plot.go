// Package timeline draws quantities over time, and lets the user choose a
// stretch of it by dragging or with the keyboard.
package timeline

import (
	"math"
	"slices"
	"strconv"
	"time"

	"binlens/ui/kit"
)

const (
	plotHeight = 100
	// leastHeight keeps a small count visible beside a large one.
	leastHeight = 3.0
	// fewestSteps keeps a short stretch from filling the plot with wide blocks.
	fewestSteps = 30
	mostLabels  = 10
	// flattening is how many times the median a peak may be on a linear scale.
	flattening = 12
)

// Series is one layer of a stacked chart, with a value for each step.
type Series struct {
	Tone   kit.Tone
	Values []int64
}

// Plot is a chart that is ready to draw.
type Plot struct {
	Start, Step int64 // Unix seconds, and seconds
	Peak        int64 // the highest stack
	// Rooted says that heights are square roots, since a peak would flatten the rest.
	Rooted bool

	steps  int
	layers []layer
}

type layer struct {
	tone kit.Tone
	path string
}

// NewPlot stacks series of equal length, the first at the bottom.
func NewPlot(start, step int64, series ...Series) *Plot {
	p := &Plot{Start: start, Step: step, steps: len(series[0].Values)}
	totals := make([]int64, p.steps)
	for _, s := range series {
		for i, v := range s.Values {
			totals[i] += v
			p.Peak = max(p.Peak, totals[i])
		}
	}
	p.Rooted = p.Peak/flattening > median(totals)
	tops := make([]float64, p.steps)
	for _, s := range series {
		var path []byte
		for i, v := range s.Values {
			if v > 0 {
				height := p.height(totals[i]) * float64(v) / float64(totals[i])
				path = appendBar(path, i, plotHeight-tops[i], height)
				tops[i] += height
			}
		}
		p.layers = append(p.layers, layer{s.Tone, string(path)})
	}
	return p
}

// median returns that of the values above 0.
func median(values []int64) int64 {
	sorted := slices.DeleteFunc(slices.Clone(values), func(v int64) bool { return v <= 0 })
	if slices.Sort(sorted); len(sorted) == 0 {
		return 0
	}
	return sorted[len(sorted)/2]
}

func (p *Plot) height(total int64) float64 {
	share := float64(total) / float64(p.Peak)
	if p.Rooted {
		share = math.Sqrt(share)
	}
	return max(plotHeight*share, leastHeight)
}

func appendBar(path []byte, step int, bottom, height float64) []byte {
	path = append(strconv.AppendInt(append(path, 'M'), int64(step), 10), ".1 "...)
	path = append(strconv.AppendFloat(path, bottom, 'f', 2, 64), "h.8v"...)
	return append(strconv.AppendFloat(path, -height, 'f', 2, 64), "h-.8z"...)
}

// width is the length of the axis, in steps.
func (p *Plot) width() int { return max(p.steps, fewestSteps) }

// Seconds returns the first and last second of a run of steps.
func (p *Plot) Seconds(first, last int) (from, to int64) {
	return p.Start + int64(first)*p.Step, p.Start + int64(last+1)*p.Step - 1
}

// share returns how far along the axis a moment is, from 0 to 1.
func (p *Plot) share(unix int64) float64 {
	return float64(unix-p.Start) / float64(p.Step*int64(p.width()))
}

type label struct {
	share float64
	text  string
}

// labels returns round times along the axis.
func (p *Plot) labels(zone *time.Location) (labels []label) {
	const minute, hour, day = 60, 60 * 60, 24 * 60 * 60
	span := p.Step * int64(p.width())
	every := (span/mostLabels/day + 1) * day
	for _, round := range []int64{12 * hour, 6 * hour, 3 * hour, hour, 30 * minute, 10 * minute, 5 * minute, 2 * minute, minute, 30, 10, 5} {
		if round*mostLabels >= span {
			every = round
		}
	}
	_, offset := time.Unix(p.Start, 0).In(zone).Zone()
	previous := ""
	for at := (p.Start+int64(offset)+every-1)/every*every - int64(offset); p.share(at) < 0.95; at += every {
		t := time.Unix(at, 0).In(zone)
		date, text := t.Format(time.DateOnly), t.Format("15:04")
		if every < minute {
			text = t.Format(time.TimeOnly)
		}
		if every >= day {
			text = date
		} else if date != previous {
			text = date + " " + text
		}
		labels, previous = append(labels, label{p.share(at), text}), date
	}
	return labels
}
