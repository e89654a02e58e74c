package summary_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"binlens/core/analysis/transactions"
	"binlens/core/model"
	"binlens/core/show"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

func TestDamagedLogsAreSummarisedAndSaySo(t *testing.T) {
	const intactStart = 400
	for _, scenario := range []string{"mysql-5.7/no-checksum", "mysql-8.4/transactions"} {
		sound := fixture.Read(t, fixture.Get(t, scenario).Logs[0])
		r := rand.New(rand.NewPCG(3, 4))
		for range 40 {
			damaged := slices.Clone(sound[:len(sound)-r.IntN(len(sound)/2)])
			for range 8 {
				damaged[intactStart+r.IntN(len(damaged)-intactStart)] ^= byte(1 + r.IntN(255))
			}
			log, _ := opened.Bytes(t, map[string][]byte{"binlog.000001": damaged})
			s := summarise(t, log, "")
			if said := len(s.Caveats) > 0 && s.Caveats[0].Kind == model.CaveatDamage; said != log.Damaged() {
				t.Fatalf("%s: damaged is %v, and the caveats are %v", scenario, log.Damaged(), s.Caveats)
			}
			if passed := summarise(t, log, "event:>=0"); passed.Rows() != s.Rows() || passed.Transactions != s.Transactions {
				t.Fatalf("%s: the index counts %+v, and a pass %+v", scenario, s.Bucket, passed.Bucket)
			}
			for _, txn := range s.Rankings[model.ByRows] {
				if steps, err := transactions.Steps(t.Context(), log, txn.Seq, 0, 10, show.Options{}); err != nil || steps.Total < txn.Rows() {
					t.Fatalf("%s: %d steps for %d rows: %v", scenario, steps.Total, txn.Rows(), err)
				}
			}
		}
	}
}
