package sqltext

import "testing"

func TestSweeps(t *testing.T) {
	for sql, want := range map[string]bool{
		"DELETE FROM t": true, "update t set a = 'where' -- where": true, "UPDATE t SET a = (SELECT 1 FROM u WHERE b)": true,
		"# a where b\nDELETE FROM t": true, "DELETE /* a where b */ FROM t": true, "DELETE FROM t -- a where b": true,
		`UPDATE t SET a = 'it\'s where it is'`: true, "UPDATE t SET ` where ` = 1, nowhere = 2": true,
		"WITH u AS (SELECT 1 FROM v WHERE b) DELETE FROM t": true, "/* a */ DELETE FROM t WHERE(a)": false,
		`UPDATE t SET a = 'C:\' WHERE b`: false, `UPDATE t SET a = 'it\'s' WHERE b`: false,
		"DELETE FROM t WHERE 1": true, "DELETE FROM t where 1 = 1;": true, "DELETE FROM t WHERE TRUE": true,
		"DELETE FROM t WHERE 1=1 AND a": false, "DELETE FROM t WHERE 1 = 0": false, "DELETE FROM t WHERE 1 LIMIT 1": false,
		"/* it's (a tag */ DELETE FROM t /**/ WHERE a": false, "/* a */ DELETE FROM t /* b where c */": true, "DELETE FROM t WHERE /* all */ 1": true,
		"DELETE FROM t /*! WHERE a */": false, "UPDATE t SET a = a/2 WHERE b": false,
		"DELETE FROM t WHERE a": false, "DELETE FROM t LIMIT 1": false, "UPDATE t JOIN u USING (a) SET b = 1": false, "INSERT INTO t VALUES (1)": false,
	} {
		if Sweeps([]byte(sql)) != want {
			t.Errorf("%s: want %v", sql, want)
		}
	}
}
