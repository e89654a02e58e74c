// Package transactions lists and ranks the transactions of a history, and
// shows one as its statements and row changes together.
package transactions

import (
	"context"
	"fmt"
	"sort"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/pool"
	"binlens/core/show"
)

// List is the transactions in which a filter has a match. It keeps a count for
// each block, and nothing for each transaction. It never changes.
type List struct {
	log     *index.Log
	spec    filter.Spec
	blocks  []blockEnd
	ranking map[model.TransactionOrder][]decode.Txn
}

// blockEnd says how many transactions of the list have begun by the end of a block.
type blockEnd struct {
	Block int
	End   int64
}

// Select finds the transactions. Only the zero filter needs no pass over the events.
func Select(ctx context.Context, log *index.Log, spec filter.Spec) (*List, error) {
	l := &List{log: log}
	if spec.IsZero() {
		for n := range log.Blocks {
			l.blocks = append(l.blocks, blockEnd{n, log.Blocks[n].FirstTxn + int64(log.Blocks[n].Txns)})
		}
		l.rank(log.ByBytes, log.ByRows, log.ByDuration)
		return l, nil
	}
	var err error
	if l.spec, err = spec.WholeTransactions(ctx, log); err != nil {
		return nil, err
	}
	blocks, err := l.spec.Blocks(log)
	if err != nil {
		return nil, err
	}
	var r index.TxnRankings
	err = countJob().Each(ctx, log, blocks, l.spec, func(c counted, _ int) error {
		before := l.Len()
		for _, b := range c.Blocks {
			l.blocks = append(l.blocks, blockEnd{b.Block, before + b.End})
		}
		r.Merge(&c.Rankings)
		return nil
	})
	l.rank(r.Bytes.Items, r.Rows.Items, r.Duration.Items)
	return l, err
}

func (l *List) rank(bytes, rows, duration []decode.Txn) {
	l.ranking = map[model.TransactionOrder][]decode.Txn{model.ByBytes: bytes, model.ByRows: rows, model.ByDuration: duration}
}

// Len returns the number of transactions.
func (l *List) Len() int64 { return l.before(len(l.blocks)) }

func (l *List) before(i int) int64 {
	if i == 0 {
		return 0
	}
	return l.blocks[i-1].End
}

// Page returns a window onto the list in log order, or onto one of its rankings.
func (l *List) Page(ctx context.Context, order model.TransactionOrder, from, count int64, o show.Options) (page model.Page[model.Transaction], err error) {
	if err := checkWindow(from, count); err != nil {
		return page, err
	}
	txns, ranked := l.ranking[order]
	switch {
	case ranked:
		page.Total = int64(len(txns))
		from = min(from, page.Total)
		txns = txns[from:min(from+count, page.Total)]
	case order == model.InLogOrder:
		page.Total = l.Len()
		if txns, err = l.window(ctx, from, count); err != nil {
			return page, err
		}
	default:
		return page, fmt.Errorf("there is no order %q", order)
	}
	page.Rows, err = Describe(ctx, l.log, txns, o)
	return page, err
}

func checkWindow(from, count int64) error {
	if from < 0 || count < 0 || count > model.MaxPageRows {
		return fmt.Errorf("ask for 0 to %d rows, from row 0 or later", model.MaxPageRows)
	}
	return nil
}

func (l *List) window(ctx context.Context, from, count int64) (txns []decode.Txn, err error) {
	m, err := l.spec.Compile()
	i := sort.Search(len(l.blocks), func(i int) bool { return l.blocks[i].End > from })
	for ; err == nil && i < len(l.blocks) && int64(len(txns)) < count; i++ {
		number := l.before(i)
		if number == l.blocks[i].End {
			continue
		}
		part := l.log.Part(l.blocks[i].Block)
		err = begun(ctx, m, part, &part.Spans[0], func(t *decode.Txn) {
			if number++; number > from && int64(len(txns)) < count {
				txns = append(txns, *t)
			}
		})
	}
	return txns, err
}

// begun visits the matching transactions that begin in a block.
func begun(ctx context.Context, m *filter.Matcher, part *index.Part, span *index.Span, visit func(t *decode.Txn)) error {
	return m.Transactions(ctx, part, span, func(t *decode.Txn) {
		if t.Seq >= span.Start.Seq {
			visit(t)
		}
	})
}

// counted is what one part of the history holds. Its blocks count from its start.
type counted struct {
	Blocks   []blockEnd
	Rankings index.TxnRankings
}

func countJob() index.Job[filter.Spec, counted] {
	run := func(ctx context.Context, part *index.Part, spec filter.Spec) (c counted, err error) {
		m, err := spec.Compile()
		count := int64(0)
		for i := 0; err == nil && i < len(part.Spans); i++ {
			err = begun(ctx, m, part, &part.Spans[i], func(t *decode.Txn) {
				count++
				c.Rankings.Add(t)
			})
			c.Blocks = append(c.Blocks, blockEnd{part.Spans[i].Block, count})
		}
		return c, err
	}
	return index.Job[filter.Spec, counted]{Name: "transactions", Run: run}
}

// Jobs lists the work that an engine can do for another one's list.
func Jobs() []pool.Servable[decode.Catalog] {
	return []pool.Servable[decode.Catalog]{countJob().Task()}
}
