package filter

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"binlens/core/decode"
	"binlens/core/filter/compare"
	"binlens/core/filter/syntax"
	"binlens/core/index"
	"binlens/core/rows"
)

// interval is the numbers from low to high, both included.
type interval struct{ low, high int64 }

func (i interval) has(n int64) bool { return i.low <= n && n <= i.high }

// covers is the verdict on something that is known to lie between low and high.
func (i interval) covers(low, high int64) verdict {
	if i.low <= low && high <= i.high {
		return yes
	}
	return possible(i.low <= high && low <= i.high)
}

func readInterval(w syntax.Word, read func(w syntax.Word) (interval, error)) (interval, error) {
	i, err := readEnds(w, read)
	if err == nil && i.low > i.high {
		err = backwards(w)
	}
	return i, err
}

func backwards(w syntax.Word) error { return w.Errorf("This range ends before it starts.") }

// readEnds reads A, A..B, A.., ..B, <A, <=A, >A or >=A. A itself may stand
// for many numbers, as a date does for its seconds.
func readEnds(w syntax.Word, read func(w syntax.Word) (interval, error)) (interval, error) {
	const least, most = math.MinInt64, math.MaxInt64
	for _, operator := range []string{"<=", ">=", "<", ">"} {
		if before, after, found := w.Cut(operator); found && before.Text == "" {
			i, err := read(after)
			return map[string]interval{"<=": {least, i.high}, ">=": {i.low, most}, "<": {least, i.low - 1}, ">": {i.high + 1, most}}[operator], err
		}
	}
	first, last, found := w.Cut("..")
	if !found || first.Text+last.Text == "" {
		return read(w)
	}
	ends := [2]interval{{least, least}, {most, most}}
	for n, end := range []syntax.Word{first, last} {
		var err error
		if end.Text != "" {
			if ends[n], err = read(end); err != nil {
				return interval{}, err
			}
		}
	}
	return interval{ends[0].low, ends[1].high}, nil
}

func readCount(w syntax.Word) (interval, error) {
	n, err := strconv.ParseUint(w.Text, 10, 62)
	if err != nil {
		return interval{}, w.Errorf("Write a whole number or a range, such as 12, 10..20 or >100.")
	}
	return interval{int64(n), int64(n)}, nil
}

// readSize takes units of 1024, as server settings do.
func readSize(w syntax.Word) (interval, error) {
	text := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(w.Text), "IB"), "B")
	digits := strings.TrimRight(text, "KMGT")
	power := slices.Index([]string{"", "K", "M", "G", "T"}, text[len(digits):])
	n, err := strconv.ParseFloat(digits, 64)
	if n = math.Ldexp(n, 10*power); err != nil || power < 0 || !(n >= 0 && n < 1<<53) {
		return interval{}, w.Errorf("Write a size or a range, such as 500, >64KB or 1MB..1.5GB.")
	}
	return interval{int64(n), int64(n)}, nil
}

func (*compiler) event(w syntax.Word) (node, error) {
	i, err := readInterval(w, readCount)
	return seqTest(i), err
}

func seqTest(i interval) node {
	return &eventTest{
		func(_ *index.Log, b *index.Block) verdict { return i.covers(b.Start.Seq, b.EndSeq-1) },
		func(e *decode.Event) verdict { return is(i.has(e.Seq)) },
	}
}

func (*compiler) txn(w syntax.Word) (node, error) {
	i, err := readInterval(w, readCount)
	return &eventTest{
		func(_ *index.Log, b *index.Block) verdict {
			open := b.Start.Open
			return possible(i.covers(b.Start.Seq, b.EndSeq-1) != no || open != nil && open.Txn != nil && i.has(open.Txn.Seq))
		},
		func(e *decode.Event) verdict { return is(e.Txn != nil && i.has(e.Txn.Seq)) },
	}, err
}

// rowNumbers selects rows by their place in their event.
type rowNumbers struct{ interval }

func (*compiler) row(w syntax.Word) (node, error) {
	first, second, _ := w.Cut(".")
	seq, seqErr := readCount(first)
	numbers, err := readInterval(second, readCount)
	if seqErr != nil || err != nil {
		return nil, w.Errorf("Write a row as EVENT.ROW, such as 120.0 for the first row of event 120.")
	}
	return allOf(seqTest(seq), rowNumbers{numbers}), nil
}

func (rowNumbers) block(*index.Log, *index.Block) verdict { return unknown }

func (rowNumbers) event(e *decode.Event) verdict {
	if e.RowCount == 0 {
		return no
	}
	return byRow
}

func (n rowNumbers) row(_ *rows.Row, number int) compare.Truth {
	return compare.Is(n.has(int64(number)))
}

func (*compiler) position(w syntax.Word) (node, error) {
	i, err := readInterval(w, readCount)
	return &eventTest{
		func(log *index.Log, b *index.Block) verdict {
			if log.Files[b.Start.File].Log.Paged != nil {
				return unknown
			}
			return i.covers(b.Start.Point.Offset, b.EndOffset)
		},
		func(e *decode.Event) verdict { return is(i.has(e.Position())) },
	}, err
}

func (*compiler) server(w syntax.Word) (node, error) {
	i, err := readInterval(w, readCount)
	has := func(id uint32) bool { return i.has(int64(id)) }
	return &eventTest{
		func(_ *index.Log, b *index.Block) verdict { return possible(slices.ContainsFunc(b.ServerIDs, has)) },
		func(e *decode.Event) verdict { return is(!e.Gap && has(e.ServerID)) },
	}, err
}

func (*compiler) size(w syntax.Word) (node, error) {
	i, err := readInterval(w, readSize)
	enough := func(c index.TypeCount) bool { return c.Bytes >= i.low }
	return &eventTest{
		func(_ *index.Log, b *index.Block) verdict { return possible(slices.ContainsFunc(b.Types, enough)) },
		func(e *decode.Event) verdict { return is(i.has(max(e.Length, int64(e.Size)))) },
	}, err
}

// ofTransaction selects events by the final totals of their transaction.
func (c *compiler) ofTransaction(judge func(t *decode.Txn) verdict) *eventTest {
	if c.totals == nil {
		c.totals = &totals{}
	}
	totals := c.totals
	return &eventTest{ofEvent: func(e *decode.Event) verdict {
		if e.Txn == nil {
			return no
		}
		return judge(totals.of(e))
	}}
}

func (c *compiler) thread(w syntax.Word) (node, error) {
	c.named.optional = true
	i, err := readInterval(w, readCount)
	return c.ofTransaction(func(t *decode.Txn) verdict {
		if t.ThreadID == 0 {
			return unknown
		}
		return is(i.has(int64(t.ThreadID)))
	}), err
}

// ranked selects transactions by a measure that the index ranks them by. When
// all that are large enough are in the ranking, only their blocks are searched.
func (c *compiler) ranked(i interval, measure func(*decode.Txn) int64, ranking func(*index.Log) []decode.Txn) node {
	test := c.ofTransaction(func(t *decode.Txn) verdict { return is(i.has(measure(t))) })
	test.ofBlock = func(log *index.Log, b *index.Block) verdict {
		top := ranking(log)
		if !log.Complete || len(top) == 0 || measure(&top[len(top)-1]) >= i.low {
			return unknown
		}
		for n := range top {
			if t := &top[n]; t.Seq < b.EndSeq && t.Last >= b.Start.Seq && i.has(measure(t)) {
				return unknown
			}
		}
		return possible(b.OpenTxn >= 0 || b.Start.Open != nil)
	}
	return test
}

func (c *compiler) txnRows(w syntax.Word) (node, error) {
	i, err := readInterval(w, readCount)
	return c.ranked(i, (*decode.Txn).Rows, func(l *index.Log) []decode.Txn { return l.ByRows }), err
}

func (c *compiler) txnSize(w syntax.Word) (node, error) {
	i, err := readInterval(w, readSize)
	return c.ranked(i, func(t *decode.Txn) int64 { return t.Bytes }, func(l *index.Log) []decode.Txn { return l.ByBytes }), err
}

func (c *compiler) txnSeconds(w syntax.Word) (node, error) {
	i, err := readInterval(w, readCount)
	return c.ranked(i, (*decode.Txn).Seconds, func(l *index.Log) []decode.Txn { return l.ByDuration }), err
}
