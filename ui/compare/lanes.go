package compare

import (
	"strconv"

	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// Lanes draws each server's transactions as a lane, with the shared ones in line.
type Lanes struct {
	state.Ref
	Of    *model.Comparison
	Shown int
	Pick  func(difference int)
}

// stretch is a part of a lane.
type stretch struct{ class, style, text string }

// mark is a difference on a lane.
type mark struct {
	difference         int
	class, style, text string
}

func (c *Lanes) shared() int64 { return c.Of.Same + c.Of.Different + c.Of.Unchecked }

// track returns the grid track for so many transactions. Every part keeps room for its label.
func track(count int64) string {
	if count == 0 {
		return " 0"
	}
	return " minmax(96px," + format.ID(count) + "fr)"
}

func (c *Lanes) style() string {
	a, b := &c.Of.Sides[0], &c.Of.Sides[1]
	return "--tracks:" + track(max(a.Earlier, b.Earlier)) + track(max(c.shared(), 1)) + track(max(a.Ahead, b.Ahead))
}

func (c *Lanes) earlier(side int) stretch {
	return c.end("earlier", c.Of.Sides[side].Earlier, c.Of.Sides[1-side].Earlier, " earlier")
}

func (c *Lanes) ahead(side int) stretch {
	return c.end("ahead", c.Of.Sides[side].Ahead, c.Of.Sides[1-side].Ahead, " more")
}

func (c *Lanes) end(class string, count, other int64, label string) stretch {
	if count == 0 {
		return stretch{}
	}
	return stretch{"compare-lane-part " + class, kit.Width(format.Share(count, max(count, other))), format.Count(count) + label}
}

func (c *Lanes) sharedText(side int) string {
	only := c.Of.Sides[side].Only
	return format.Count(c.shared()) + " shared" + kit.When(only > 0, ", "+format.Count(only)+" only here")
}

// marks returns at most one for each hundredth of a lane.
func (c *Lanes) marks(side int) (marks []mark) {
	last := -1
	for i := range c.Of.Differences {
		d := &c.Of.Differences[i]
		at := int(100 * format.Share(d.After, max(c.shared(), 1)))
		if d.Kind == model.Ahead || d.Spots[side].Seq == model.NoEvent || at == last && i != c.Shown {
			continue
		}
		last = at
		marks = append(marks, mark{i, "compare-lane-mark " + string(toneOf(d)) + kit.When(i == c.Shown, " on"), "left:" + strconv.Itoa(at) + "%", d.Label() + ". " + d.Reason})
	}
	return marks
}
