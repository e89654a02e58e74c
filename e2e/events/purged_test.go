package events

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"binlens/internal/browser"
	"binlens/internal/dbtest"
	"binlens/internal/fixture"
)

func TestFilesPurgedAfterThePickCostOnlyThemselves(t *testing.T) {
	const files, purgeEvery = 300, 30
	db := dbtest.Start(t, dbtest.MariaDB(t))
	for i := range files - 1 {
		db.Exec(fmt.Sprintf("CREATE DATABASE d%d", i), "FLUSH BINARY LOGS")
	}
	paths := db.FlushLogs()

	p := browser.Open(t)
	browser.Eval[bool](p, `addEventListener("change", (event) => {
		event.stopImmediatePropagation();
		globalThis.picker = event.target;
		globalThis.sizes = [...picker.files].map((file) => file.size);
	}, { capture: true, once: true }); true`)
	p.Pick(paths...)
	p.Wait("globalThis.sizes")
	events := 0
	for i, path := range paths {
		if i%purgeEvery == 1 {
			fixture.Must(t, os.Remove(path))
		} else {
			events += len(db.Rows("SHOW BINLOG EVENTS IN '" + filepath.Base(path) + "'"))
		}
	}
	browser.Eval[bool](p, `picker.dispatchEvent(new Event("change"))`)
	p.WaitState("ready")
	waitRowCount(p, events)
	p.WaitText("main", "has changed, moved or become unreadable")
}
