package index

import (
	"sort"

	"binlens/core/decode"
)

const (
	// RankingSize is how many transactions or statements each ranking keeps.
	RankingSize = 100
	// MassChangeRows is the fewest rows that make an UPDATE or DELETE a mass change.
	MassChangeRows = 100
)

// Ranking keeps the RankingSize items with the highest scores, highest first.
// Among equal scores, those added first stay. Scores of 0 are left out.
type Ranking[T any] struct {
	Items  []T
	Scores []int64
	Floor  int64 // a score must be above it to get in
}

// Add offers an item. It is copied only if it gets in.
func (r *Ranking[T]) Add(item *T, score int64) {
	if score > r.Floor {
		r.insert(item, score)
	}
}

func (r *Ranking[T]) insert(item *T, score int64) {
	if len(r.Items) < RankingSize {
		r.Items, r.Scores = append(r.Items, *item), append(r.Scores, score)
	}
	i := sort.Search(len(r.Scores)-1, func(i int) bool { return r.Scores[i] < score })
	copy(r.Items[i+1:], r.Items[i:])
	copy(r.Scores[i+1:], r.Scores[i:])
	r.Items[i], r.Scores[i] = *item, score
	if len(r.Items) == RankingSize {
		r.Floor = max(r.Floor, r.Scores[RankingSize-1])
	}
}

// Merge adds the items of a ranking of later events.
func (r *Ranking[T]) Merge(later *Ranking[T]) {
	for i := range later.Items {
		r.Add(&later.Items[i], later.Scores[i])
	}
}

// TxnRankings ranks transactions in three ways.
type TxnRankings struct {
	Bytes, Rows, Duration Ranking[decode.Txn]
}

// Add offers a transaction that has ended.
func (r *TxnRankings) Add(t *decode.Txn) {
	r.Bytes.Add(t, t.Bytes)
	r.Rows.Add(t, t.Rows())
	r.Duration.Add(t, t.Seconds())
}

// floors returns empty rankings that take only what would get into r.
func (r *TxnRankings) floors() (empty TxnRankings) {
	empty.Bytes.Floor, empty.Rows.Floor, empty.Duration.Floor = r.Bytes.Floor, r.Rows.Floor, r.Duration.Floor
	return empty
}

// Merge adds the rankings of later transactions.
func (r *TxnRankings) Merge(later *TxnRankings) {
	r.Bytes.Merge(&later.Bytes)
	r.Rows.Merge(&later.Rows)
	r.Duration.Merge(&later.Duration)
}
