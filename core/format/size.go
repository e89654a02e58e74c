package format

import (
	"time"

	"binlens/core/model"
)

// SizeChange writes a gain or a saving in bytes, with its sign.
func SizeChange(bytes int64) string {
	switch {
	case bytes < 0:
		return "−" + Size(-bytes)
	case bytes > 0:
		return "+" + Size(bytes)
	}
	return "none"
}

// Saving writes how much less than a whole a part is.
func Saving(part, whole int64) string {
	if part >= whole {
		return "no saving"
	}
	return "−" + Percent(whole-part, whole)
}

// Estimate writes an estimated size, with its upper figure if that reads differently.
func Estimate(e model.SizeEstimate) string {
	if Size(e.AtMost) == Size(e.Bytes) {
		return Size(e.Bytes)
	}
	return Size(e.Bytes) + " to " + Size(e.AtMost)
}

// Rises describes the lasting rise and the peak of a timeline, each in a
// sentence that starts with its time. One that it lacks is empty.
func Rises(line *model.SizeTimeline, timeOf func(unix int64) string) (growth, peak string) {
	step := Duration(time.Duration(line.Step) * time.Second)
	cause := func(r *model.SizeRise) string {
		return " " + Percent(min(r.Added, r.Bytes-r.Usual), r.Bytes-r.Usual) + " of the rise is " + line.Series[r.Series].Name + "."
	}
	if r := line.Growth; r != nil {
		growth = "From " + timeOf(r.From) + " on, " + Size(r.Bytes) + " are written per " + step + ", against " + Size(r.Usual) + " before." + cause(r)
	}
	if r := line.Peak; r != nil && r.Bytes > 2*r.Usual {
		peak = "At " + timeOf(r.From) + ", " + Size(r.Bytes) + " are written in " + step + ", against a median of " + Size(r.Usual) + "." + cause(r)
	}
	return growth, peak
}
