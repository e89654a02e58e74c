package events

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"binlens/internal/browser"
	"binlens/internal/dbtest"
)

// The files are too large to be fetched whole when they are recognised, and small enough to be read together.
func TestManySmallFilesHoldWhatTheServerLists(t *testing.T) {
	db := dbtest.Start(t, dbtest.MariaDB(t))
	db.Exec("CREATE DATABASE d", "USE d", "CREATE TABLE t (id INT PRIMARY KEY, body TEXT) ENGINE=MyISAM")
	var paths []string
	for i := range 40 {
		db.Exec(fmt.Sprintf("INSERT INTO t SELECT %d + seq, REPEAT(MD5(seq), 10) FROM seq_1_to_%d", i*10_000, 900+40*i))
		paths = db.FlushLogs()
	}
	var events [][]string
	for _, path := range paths {
		events = append(events, db.Rows("SHOW BINLOG EVENTS IN '"+filepath.Base(path)+"'")...)
	}
	slices.Reverse(paths)

	p := browser.Open(t)
	drop(p, paths...)
	waitRowCount(p, len(events))
	p.WaitText("footer.status", "No problems found")
	p.Press(kb.End)
	const position = 1
	p.WaitText(selected, events[len(events)-1][position])

	t.Run("Firefox", func(t *testing.T) {
		firefox := browser.LaunchFirefox(t)
		firefox.Navigate(browser.Serve(t, browser.Hosted(t, browser.Product(t))))
		firefox.Wait(`document.body.dataset.state === "empty"`)
		firefox.Pick(paths...)
		firefox.Wait(fmt.Sprintf(`document.querySelector(%q)?.ariaRowCount == %d && document.body.innerText.includes("No problems found")`, grid, len(events)))
	})
}
