package schema_test

import (
	"slices"
	"strings"
	"testing"

	"binlens/core/decode"
	"binlens/core/rows"
	"binlens/core/value"
	"binlens/internal/dbtest"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

// inserted passes each value that the logs insert to visit.
func inserted(t *testing.T, paths []string, visit func(*value.Value)) {
	log := opened.Paths(t, paths...)
	var it rows.Iterator
	fixture.Must(t, log.Walk(t.Context(), 0, log.Events, func(e *decode.Event) error {
		if e.RowCount > 0 {
			for it.Reset(e.Table, &e.Rows); it.Next(); {
				for i := range it.Row.After {
					visit(&it.Row.After[i])
				}
			}
		}
		return nil
	}))
}

func TestLabelsLoseWhatTheirCharacterSetLacks(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		db := dbtest.Start(t, in)
		db.Exec("SET NAMES utf8mb4, sql_mode = ''", "CREATE DATABASE d", "USE d",
			"CREATE TABLE t (a ENUM('éЖ') CHARSET latin1, b SET('é表') CHARSET sjis, c ENUM('é😀') CHARSET utf8mb3, d ENUM('é😀') CHARSET utf8mb4)",
			"INSERT INTO t VALUES (1, 1, 1, 1)")
		var got []string
		inserted(t, db.FlushLogs(), func(v *value.Value) {
			text, _ := v.AppendText(nil)
			got = append(got, string(text))
		})
		if want := db.Rows("SELECT * FROM t")[0]; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestLabelsPassThroughTheConnectionsCharacterSet(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		db := dbtest.Start(t, in)
		db.Exec("SET sql_mode = ''", "CREATE DATABASE d", "USE d")
		var want, cases []string
		for _, client := range []string{"utf8mb4", "utf8mb3", "latin1", "binary"} {
			for _, connection := range []string{"utf8mb4", "utf8mb3", "latin1", "ascii", "utf16", "binary"} {
				for _, column := range []string{"utf8mb4", "latin1", "koi8r", "ucs2", "binary"} {
					for _, label := range []string{"ab", "éЖ", "😀x"} {
						db.Exec("DROP TABLE IF EXISTS t", "SET character_set_client = "+client+", character_set_connection = "+connection)
						refused := db.Server.Exec("CREATE TABLE t (a ENUM('" + label + "') CHARSET " + column + ")")
						if db.Exec("SET NAMES utf8mb4"); refused == nil {
							db.Exec("INSERT INTO t VALUES (1)")
							want, cases = append(want, db.Value("SELECT a FROM t")), append(cases, strings.Join([]string{label, client, connection, column}, " "))
						}
					}
				}
			}
		}
		seen := 0
		inserted(t, db.FlushLogs(), func(v *value.Value) {
			// Only bytes that are kept as they are, or that the client cannot have sent, may stay unknown.
			mayBeUnknown := strings.Contains(cases[seen], "binary") || strings.HasPrefix(cases[seen], "😀x utf8mb3")
			text, reading := v.AppendText(nil)
			if string(text) != want[seen] && (reading != value.UnknownLabels || !mayBeUnknown) {
				t.Errorf("%s: got %q (%v), want %q", cases[seen], text, reading, want[seen])
			}
			seen++
		})
		if seen != len(want) || seen < 100 {
			t.Errorf("%d of %d values are in the log", seen, len(want))
		}
	})
}

func TestLabelsThatADumpGarblesAreStoredAgain(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		db := dbtest.Start(t, in)
		db.Exec("SET NAMES utf8mb4", "CREATE DATABASE d", "USE d", "CREATE TABLE t (a ENUM('no', 'yes 👍') CHARSET utf8mb4)")
		dump, err := db.Dump("--no-data", "--databases", "d")
		fixture.Must(t, err)
		db.ResetLogs()
		db.Exec("INSERT INTO t VALUES ('yes 👍')")
		inserted(t, append(db.FlushLogs(), fixture.Save(t, "dump.sql", dump)), func(v *value.Value) {
			literal, err := v.AppendSQL(nil, value.MySQL)
			fixture.Must(t, err)
			db.Exec("INSERT INTO t VALUES (" + string(literal) + ")")
		})
		if got := strings.Join(slices.Concat(db.Rows("SELECT * FROM t")...), ", "); got != "yes 👍, yes 👍" {
			t.Errorf("the table holds %s", got)
		}
	})
}
