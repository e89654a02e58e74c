package schema_test

import (
	"maps"
	"testing"

	"binlens/internal/dbtest"
)

// Histories in which a dump also fits at a wrong moment, so that losing the right one mislabels rows.
func TestMisleadingHistories(t *testing.T) {
	histories := map[string][]string{
		"a primary key, then a DROP": {"CREATE TABLE t (a INT NOT NULL, x INT, e INT)", "ALTER TABLE t ADD PRIMARY KEY (e)", "ALTER TABLE t DROP x"},
		"a key that passes to a new column": {
			"CREATE TABLE t (c INT, f INT, UNIQUE KEY k (c, f))", "ALTER TABLE t ADD c INT FIRST, CHANGE c old INT",
		},
		"a hash that a rebuild removes": {
			"CREATE TABLE t (a INT, b INT, c INT)", "ALTER TABLE t CHANGE b c INT, CHANGE c b INT, ADD UNIQUE (b) USING HASH", "ALTER TABLE t FORCE",
		},
		"two keys on a column": {
			"CREATE TABLE t (a VARCHAR(9), b INT, c INT)", "ALTER TABLE t ADD UNIQUE k (a(3))", "ALTER TABLE t ADD UNIQUE (a)",
			"ALTER TABLE t CHANGE b c INT, CHANGE c b INT",
		},
		"a key that becomes a hash": {
			"CREATE TABLE t (a INT, b INT, c INT)", "ALTER TABLE t CHANGE b c INT, CHANGE c b INT, MODIFY a INT UNIQUE",
			"ALTER TABLE t FORCE, ADD UNIQUE (a) USING HASH, DROP KEY a",
		},
	}
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		server, histories := dbtest.Start(t, in), maps.Clone(histories)
		if in.MariaDB {
			histories["a CHANGE of a column that is only just added"] = []string{
				"CREATE TABLE t (old INT, b INT)", "ALTER TABLE t DROP IF EXISTS old", "ALTER TABLE t ADD IF NOT EXISTS c DATE, CHANGE old c INT",
			}
		}
		for name, history := range histories {
			t.Run(name, func(t *testing.T) {
				db := server.For(t)
				db.Exec("DROP DATABASE IF EXISTS d", "CREATE DATABASE d CHARSET cp1251", "USE d")
				db.ResetLogs()
				var steps []truth
				for _, sql := range history {
					db.Exec(sql, "INSERT IGNORE t VALUES ()", "TRUNCATE t")
					steps = append(steps, observe(db, &ddlMaker{}, "t", sql))
				}
				log := readLogs(t, db.FlushLogs()...)
				checkDumps(t, log.statements, log.changes, steps)
			})
		}
	})
}
