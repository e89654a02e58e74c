package hotspots

import (
	"cmp"
	"slices"
	"sort"
)

// item is something that is counted, known by a hash of what makes it the same.
// It holds no log content: that is read from its example when it is shown.
type item struct {
	ID          uint64
	Count       int64 // never more than the truth
	Rows, Bytes int64
	Seq         int64 // with Row, its first example
	Row         int
	// Known is the part of its counter's Margin that is known not to apply to it.
	Known int64
}

// counter finds the most frequent items in bounded memory. When it forgets the
// rarest ones, it keeps a bound on how often any of them came up.
type counter struct {
	Items []item
	// Margin is the most that an item which is not listed can have.
	Margin int64

	byID map[uint64]int32
}

// of returns an item, which stays in place until the next call.
func (c *counter) of(id uint64, seq int64, row int) *item {
	if c.byID == nil {
		c.byID = make(map[uint64]int32, len(c.Items))
		for i := range c.Items {
			c.byID[c.Items[i].ID] = int32(i)
		}
	}
	i, known := c.byID[id]
	if !known {
		i = int32(len(c.Items))
		c.byID[id], c.Items = i, append(c.Items, item{ID: id, Seq: seq, Row: row})
	}
	return &c.Items[i]
}

// merge adds the counts of later events.
func (c *counter) merge(later *counter) {
	c.Margin += later.Margin
	for _, more := range later.Items {
		it := c.of(more.ID, more.Seq, more.Row)
		it.Count, it.Rows, it.Bytes, it.Known = it.Count+more.Count, it.Rows+more.Rows, it.Bytes+more.Bytes, it.Known+more.Known
	}
}

// most returns the most that an item can truly have.
func (c *counter) most(it *item) int64 { return it.Count + c.Margin - it.Known }

// keep forgets all but at most so many items: those that can have the most.
func (c *counter) keep(size int) {
	if len(c.Items) <= size {
		return
	}
	bounds := make([]int64, len(c.Items))
	for i := range c.Items {
		bounds[i] = c.most(&c.Items[i])
	}
	slices.Sort(bounds)
	cut := bounds[len(bounds)-size-1]
	c.Items, c.byID = slices.DeleteFunc(c.Items, func(it item) bool { return c.most(&it) <= cut }), nil
	raise := max(cut-c.Margin, 0)
	for i := range c.Items {
		c.Items[i].Known += raise
	}
	c.Margin += raise
}

// top returns the most frequent items that came up at least so often, and 0 if
// that list is certain, or else the Margin.
func (c *counter) top(size int, least int64) (items []item, margin int64) {
	sort.Slice(c.Items, func(i, j int) bool {
		a, b := &c.Items[i], &c.Items[j]
		return cmp.Or(b.Count-a.Count, a.Seq-b.Seq, int64(a.Row-b.Row)) < 0
	})
	c.byID = nil
	n := 0
	for n < min(size, len(c.Items)) && c.Items[n].Count >= least {
		n++
	}
	bar := least - 1 // the most that an item may have and be left out
	if n == size {
		bar = c.Items[n-1].Count
	}
	certain := c.Margin <= bar
	for i := range c.Items {
		it := &c.Items[i]
		certain = certain && (c.most(it) == it.Count || i >= n && c.most(it) <= bar)
	}
	if !certain {
		margin = c.Margin
	}
	return slices.Clone(c.Items[:n]), margin
}
