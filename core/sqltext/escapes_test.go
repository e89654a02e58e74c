package sqltext

import "testing"

func TestAShapeHasNoLiteralWhateverTheSQLMode(t *testing.T) {
	for sql, want := range map[string]string{
		`UPDATE t SET a = 'it\'s', b = TRUE WHERE c IS TRUE`: "UPDATE t SET a = ?, b = ? WHERE c IS TRUE",
		`UPDATE t SET a = 'C:\', b = 'private' WHERE c = 1`:  "UPDATE t SET a = ?, b = ? WHERE c = ?",
		`UPDATE t SET a = 'C:\\', b = 'private'`:             "UPDATE t SET a = ?, b = ?",
		// These are clipped, and could be read either way.
		`UPDATE t SET a = 'the dogs\' private`:  "UPDATE t SET a = ?",
		`UPDATE t SET a = 'C:\', b = ' private`: "UPDATE t SET a = ?",
	} {
		if got := string(AppendShape(nil, []byte(sql))); got != want {
			t.Errorf("%s: got %s", sql, got)
		}
	}
}
