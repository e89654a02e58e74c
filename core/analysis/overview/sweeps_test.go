package overview

import (
	"slices"
	"testing"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/sqltext"
)

func TestOnlyStatementsWithoutWhereAreCalledOut(t *testing.T) {
	var found counted
	for seq, sql := range []string{"DELETE FROM t WHERE a", "DELETE FROM t", "INSERT INTO t SET a = 1", "UPDATE t SET a = 1"} {
		var e decode.Event
		e.Seq, e.Txn, e.Verb, e.Query.SQL = int64(seq), &decode.Txn{}, sqltext.Classify([]byte(sql)), []byte(sql)
		if err := found.add(&e, filter.Rows{}, true); err != nil {
			t.Fatal(err)
		}
	}
	if !slices.Equal(found.Sweeps, []int64{1, 3}) {
		t.Errorf("events %v are called out", found.Sweeps)
	}
}
