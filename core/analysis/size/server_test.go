package size_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"binlens/core/analysis/size"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/internal/dbtest"
	"binlens/internal/opened"
	"binlens/internal/workload"
)

// shop is an application's workload, with each way of assigning columns.
func shop(in dbtest.Install) []string {
	const numbers = "(WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i < 400) SELECT i FROM n) n"
	sql := []string{
		"DROP DATABASE IF EXISTS d", "CREATE DATABASE d", "USE d",
		"CREATE TABLE posts (id INT AUTO_INCREMENT PRIMARY KEY, title VARCHAR(80) DEFAULT 'untitled so far', views INT DEFAULT 0, body TEXT, meta JSON, place POINT," +
			" created DATETIME DEFAULT CURRENT_TIMESTAMP, edited TIMESTAMP(6) DEFAULT CURRENT_TIMESTAMP(6) ON UPDATE CURRENT_TIMESTAMP(6))",
		"CREATE TABLE visits (url VARCHAR(200), agent TEXT, hits INT DEFAULT 1)",
		"CREATE TABLE counters (name VARCHAR(20) NOT NULL, day INT NOT NULL, n INT, note TEXT, label VARCHAR(40) DEFAULT 'a label of some length', UNIQUE (name, day))",
		"CREATE TABLE files (id BIGINT PRIMARY KEY, data MEDIUMBLOB, state CHAR(8), bytes INT AS (LENGTH(data)) STORED)",
		"CREATE TABLE accounts (id INT PRIMARY KEY, owner VARCHAR(60), bio TEXT, credit DECIMAL(10,2))" + map[bool]string{true: " WITH SYSTEM VERSIONING"}[in.MariaDB],
		"INSERT INTO posts (body, meta, place) SELECT REPEAT('lorem ', i % 90), JSON_OBJECT('tag', LEFT(SHA2(i, 256), 32)), POINT(i, i) FROM " + numbers,
		"INSERT INTO visits (url, agent) SELECT CONCAT('/p/', i), LEFT(SHA2(i, 256), 32) FROM " + numbers,
		"INSERT INTO files (id, data) SELECT i, REPEAT('x', 500 * i) FROM " + numbers + " WHERE i < 40",
		"INSERT INTO accounts SELECT i, LEFT(SHA2(i, 256), 32), LEFT(SHA2(i, 224), 40), 0 FROM " + numbers,
		"UPDATE posts SET views = views + 1", "UPDATE files SET state = 'seen'", "UPDATE visits SET hits = 2", "UPDATE accounts SET credit = 5",
		"DELETE FROM posts WHERE id > 300", "DELETE FROM visits LIMIT 50", "DELETE FROM files WHERE id > 30", "BEGIN",
	}
	for i := range 40 {
		sql = append(sql,
			fmt.Sprintf("UPDATE `d`.`posts` p SET p.`title` = 'title, %d', body = body WHERE id = %d", i, i),
			fmt.Sprintf("UPDATE posts SET title = LEFT('%s', 9), meta = meta, place = place WHERE id = %d", strings.Repeat("long ", 300), i+50),
			fmt.Sprintf("INSERT posts SET views = %d", i),
			fmt.Sprintf("INSERT INTO counters (name, day, n) VALUES ('hits', %d, 1) ON DUPLICATE KEY UPDATE n = n + 1, note = 'again'", i%7),
			fmt.Sprintf("REPLACE INTO counters (name, day, n) VALUES ('misses', %d, %d)", i%5, i),
		)
	}
	return append(sql, "COMMIT")
}

func random(in dbtest.Install) []string {
	g := workload.New(in, 1)
	sql := append(g.Create(6), g.Fill()...)
	for range 60 {
		sql = append(sql, g.Transaction(workload.Scope{})...)
	}
	return sql
}

func logOf(t *testing.T, db *dbtest.DB, setting string, sql []string) *index.Log {
	db.ResetLogs()
	db.Exec("SET " + setting)
	db.Exec(sql...)
	return opened.Paths(t, db.FlushLogs()...)
}

func statementsVariable(in dbtest.Install) string {
	if in.MariaDB {
		return "binlog_annotate_row_events"
	}
	return "binlog_rows_query_log_events"
}

func tableOf(t *testing.T, r model.SizeReport, name string) model.SizeTable {
	for _, table := range r.Tables {
		if table.Name == name {
			return table
		}
	}
	t.Fatalf("no table %s", name)
	return model.SizeTable{}
}

// againstImages compares the estimates for each table with what the server writes under each setting.
func againstImages(t *testing.T, db *dbtest.DB, sql []string, check func(what string, estimate model.SizeEstimate, written int64)) {
	full := measure(t, logOf(t, db, "binlog_row_image=FULL", sql), "", size.Settings{})
	for _, image := range []string{"MINIMAL", "NOBLOB"} {
		for _, written := range logOf(t, db, "binlog_row_image="+image, sql).Tables {
			table := tableOf(t, full, written.DB+"."+written.Name)
			check(image+" "+table.Name, map[string]model.SizeEstimate{"MINIMAL": table.Minimal, "NOBLOB": table.NoBlob}[image], written.Bytes)
		}
	}
}

func TestImageEstimatesAreWithinTwoPercentOfTheServer(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		if !in.MariaDB && in.Version < 80000 {
			t.Skip("the workload needs WITH RECURSIVE")
		}
		db := dbtest.Start(t, in)
		worst := 0.0
		near := func(what string, estimate model.SizeEstimate, written int64) {
			off := math.Abs(float64(estimate.Bytes-written)) / float64(written)
			if worst = max(worst, off); off > 0.02 {
				t.Errorf("%s: estimated %d, the server wrote %d", what, estimate.Bytes, written)
			}
		}
		db.Exec("SET " + statementsVariable(in) + "=ON")
		againstImages(t, db, shop(in), near)
		againstImages(t, db, random(in), near)
		t.Logf("with statements, the worst table is off by %.2f%%", 100*worst)

		db.Exec("SET " + statementsVariable(in) + "=OFF")
		againstImages(t, db, shop(in), func(what string, estimate model.SizeEstimate, written int64) {
			t.Logf("without statements, %s: %+v, the server wrote %d", what, estimate, written)
			if float64(written) > 1.02*float64(estimate.AtMost) {
				t.Errorf("%s: estimated at most %d, the server wrote %d", what, estimate.AtMost, written)
			}
		})
	})
}

func TestAnotherMaxSizeGivesTheServersEvents(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, in dbtest.Install) {
		if !in.MariaDB && in.Version < 80000 {
			t.Skip("the workload needs WITH RECURSIVE")
		}
		reports := map[int64]model.SizeReport{}
		for _, limit := range []int64{512, 8192} {
			db := dbtest.Start(t, in, fmt.Sprint("--binlog-row-event-max-size=", limit))
			reports[limit] = measure(t, logOf(t, db, "binlog_row_image=FULL", shop(in)), "table:d.*", size.Settings{MaxSizes: []int64{512}})
		}
		for from, r := range reports {
			for _, s := range r.Batching.Settings {
				if written, ran := reports[s.Value]; ran && (s.Events != written.Batching.Events || s.Cut != written.Batching.Split || r.Bytes+s.Change != written.Bytes) {
					t.Errorf("from %d: %+v; the server split %d batches, wrote %d events and %+d bytes", from, s, written.Batching.Split, written.Batching.Events, written.Bytes-r.Bytes)
				}
			}
		}
	})
}
