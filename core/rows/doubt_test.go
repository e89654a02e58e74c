package rows_test

import (
	"errors"
	"slices"
	"testing"

	"binlens/core/rows"
	"binlens/core/value"
	"binlens/internal/fixture"
)

// Scripts are planned on the strength of MayLackSQL, without writing them.
func TestOnlyDoubtedValuesLackSQL(t *testing.T) {
	lacking, cleared := 0, 0
	for _, s := range fixture.Find(t, "*/types*", "*/partial-json", "*/no-ddl") {
		for _, l := range readLogs(t, s.Logs...) {
			var it rows.Iterator
			for it.Reset(l.table, &l.event); it.Next(); {
				for _, v := range slices.Concat(it.Row.Before, it.Row.After) {
					_, err := v.AppendSQL(nil, value.MySQL)
					_, matchErr := v.AppendSQLMatch(nil, "c", value.MySQL)
					switch err = errors.Join(err, matchErr); {
					case v.State == value.NotLogged:
					case err != nil && (!v.Col.MayLackSQL() || !v.MayLackSQL()):
						t.Errorf("%s: a %s was not doubted: %v", s, v.Col.TypeName(), err)
					case err != nil:
						lacking++
					case v.Col.MayLackSQL() && !v.MayLackSQL():
						cleared++
					}
				}
			}
		}
	}
	if lacking == 0 || cleared == 0 {
		t.Errorf("%d values lack SQL, and %d of doubtful columns were cleared", lacking, cleared)
	}
}
