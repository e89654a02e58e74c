// Package export tests the Export dialog, from a dropped log to a rebuilt table.
package export

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"binlens/internal/browser"
	"binlens/internal/dbtest"
)

const (
	dialog  = "dialog.export"
	tab     = dialog + " [role=tab]"
	preview = dialog + " pre"
	save    = dialog + " .undo-foot button"
)

func awaitSave(p *browser.Page) {
	p.Wait(fmt.Sprintf(`(b => b && !b.disabled && b.checkVisibility())(document.querySelector(%q))`, save))
}

func download(p *browser.Page) (string, []byte) {
	awaitSave(p)
	return p.Download(func() { p.Click(save) })
}

// fakeDisk stands in for the file that the save dialog gives, and does this with each chunk.
func fakeDisk(p *browser.Page, write string) {
	browser.Eval[bool](p, `Object.defineProperty(navigator, "webdriver", {value: false, configurable: true});
		globalThis.fate = "";
		globalThis.showSaveFilePicker = async () => ({createWritable: async () => ({
			write: `+write+`, close: async () => { fate = "closed" }, abort: async () => { fate = "aborted" }})});
		true`)
}

func TestExports(t *testing.T) {
	db := dbtest.Start(t, dbtest.MariaDB(t))
	db.Exec("CREATE DATABASE d", "USE d", "CREATE TABLE acct (id INT PRIMARY KEY, note TEXT)", "CREATE TABLE other (n INT)",
		"INSERT INTO acct VALUES (1, '=1+1'), (2, NULL), (3, '<b>x</b>')", "INSERT INTO other VALUES (7)", "UPDATE acct SET note = '' WHERE id = 3")
	want := db.Checksums("d")
	p := browser.Open(t)
	p.Drop(db.FlushLogs()...)
	p.WaitState("ready")

	p.Press("e")
	p.WaitText(preview, "'<b>x</b>'")
	_, script := download(p)
	db.Exec("DROP DATABASE d")
	if db.Apply(string(script)); fmt.Sprint(db.Checksums("d")) != fmt.Sprint(want) {
		t.Errorf("the script does not rebuild the tables:\n%s", script)
	}

	p.Press("e")
	p.ClickText(tab, "CSV of rows")
	p.ClickText(dialog+" button", "d.acct")
	p.WaitText(preview, "binlog_file")
	if name, csv := download(p); name != "rows.csv" || !bytes.Contains(csv, []byte(`,insert,after,1,"'=1+1",`)) {
		t.Errorf("%s is\n%s", name, csv)
	}

	p.Type("#filter", "table:d.other op:insert")
	p.Press(kb.Enter)
	p.ClickText("button", "Export")
	p.ClickText(tab, "Recovery commands")
	p.WaitText(dialog, "mariadb-binlog --verify-binlog-checksum --stop-position=")
	p.ClickText(tab, "Binlog")
	if name, binlog := download(p); name != "extract.000001" || !bytes.HasPrefix(binlog, []byte("\xfebin")) || bytes.Contains(binlog, []byte("acct")) {
		t.Errorf("%s is %q", name, binlog)
	}

	p.Press("m")
	p.Press("e")
	if p.WaitText(dialog, "The preview is hidden"); strings.Contains(p.Text(dialog), "VALUES") {
		t.Error("the preview shows values while they are masked")
	}

	fakeDisk(p, `async () => { throw new Error("no space") }`)
	p.Click(save)
	p.WaitText("body", "replay.sql was not saved")
	p.Wait(`fate === "aborted"`)

	fakeDisk(p, `() => new Promise(resolve => { globalThis.finish = resolve })`)
	p.Press("e")
	awaitSave(p)
	p.Click(save)
	p.Wait(`!!globalThis.finish`)
	p.ClickText("button", "Cancel")
	browser.Eval[bool](p, `setInterval(() => finish(), 10) > 0`)
	p.WaitText("body", "Nothing was saved")
	p.Wait(`fate === "aborted"`)
}
