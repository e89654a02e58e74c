package sqltext

import "testing"

func TestSweeps(t *testing.T) {
	for sql, want := range map[string]bool{
		"DELETE FROM t": true, "update t set a = 'where' -- where": true, "UPDATE t SET a = (SELECT 1 FROM u WHERE b)": true,
		"DELETE FROM t WHERE a": false, "DELETE FROM t LIMIT 1": false, "UPDATE t JOIN u USING (a) SET b = 1": false, "INSERT INTO t VALUES (1)": false,
	} {
		if Sweeps([]byte(sql)) != want {
			t.Errorf("%s: want %v", sql, want)
		}
	}
}
