package lag

import "testing"

func TestStatementsRankByTimeThenByMissingWhere(t *testing.T) {
	ranked := []load{
		{Work: runningWrite, Count: 1, Seconds: 3}, {Work: sweeping, Count: 1}, {Work: runningDDL, Count: 1},
		{Work: runningWrite, Count: 1}, {Work: ddlWork([]byte("CREATE TABLE t (a INT)")), Count: 1},
	}
	for i := 1; i < len(ranked); i++ {
		if ranked[i-1].cost() <= ranked[i].cost() {
			t.Errorf("%+v does not outrank %+v", ranked[i-1], ranked[i])
		}
	}
	for _, sql := range []string{"CREATE TABLE t (SELECT * FROM u)", "CREATE INDEX i ON t (a)", "ALTER TABLE t FORCE"} {
		if ddlWork([]byte(sql)) != runningDDL {
			t.Errorf("%s is taken for trivial", sql)
		}
	}
}
