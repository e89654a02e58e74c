package export

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"binlens/internal/browser"
	"binlens/internal/dbtest"
	"binlens/internal/fixture"
)

// Files of many megabytes pass through every reused buffer, and through code that the build has rewritten.
func TestLargeFilesEqualThoseOfTheCLI(t *testing.T) {
	db := dbtest.Start(t, dbtest.MariaDB(t))
	db.Exec("CREATE DATABASE d", "USE d", "CREATE TABLE t (id INT PRIMARY KEY, n DECIMAL(30,10), f DOUBLE, at DATETIME(6), s TEXT CHARSET utf8mb4, b LONGBLOB)")
	for i := range 4 {
		db.Exec(fmt.Sprintf(`INSERT INTO t SELECT seq, (RAND(1) - 0.5) * 1e12, RAND(2), FROM_UNIXTIME(seq * 999.7), CONCAT('é😀', MD5(seq)),
			REPEAT(UNHEX(SHA1(seq)), IF(seq %% 20000 = 0, 60000, 1)) FROM seq_%d_to_%d`, i*10000+1, (i+1)*10000), "FLUSH LOGS")
	}
	db.Exec("UPDATE t SET n = -n WHERE id % 7 = 1")
	logs := db.FlushLogs()
	program := filepath.Join(t.TempDir(), "binlens")
	if out, err := exec.Command("go", "build", "-o", program, "binlens/cmd/binlens").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	p := browser.Open(t)
	p.Drop(logs...)
	p.WaitState("ready")
	open := func(format string) {
		p.Press("e")
		p.ClickText(tab, format)
		p.Settle()
		awaitSave(p)
	}

	// A cancelled save leaves chunks under way.
	fakeDisk(p, `() => new Promise(resolve => { globalThis.finish = resolve })`)
	open("JSON Lines")
	p.Click(save)
	p.Wait(`!!globalThis.finish`)
	p.ClickText("button", "Cancel")
	browser.Eval[bool](p, `setInterval(() => finish(), 10); delete navigator.webdriver`)
	p.Wait(`fate === "aborted"`)

	for format, command := range map[string]string{"JSON Lines": "rows", "SQL": "sql", "Binlog": "extract", "CSV of rows": "csv"} {
		want, err := exec.Command(program, slices.Concat([]string{command}, logs)...).Output()
		fixture.Must(t, err)
		open(format)
		if _, got := download(p); len(want) < 5<<20 || !bytes.Equal(got, want) {
			t.Errorf("%s: the page saved %d bytes, which are not the %d of binlens %s", format, len(got), len(want), command)
		}
	}

	open("JSON Lines")
	fixture.Must(t, os.Truncate(logs[1], 1000))
	p.Click(save)
	p.WaitText("body", "rows.jsonl was not saved")
}
