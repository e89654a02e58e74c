// Package access tests that every view and dialog passes axe-core, light and
// dark, and that the keyboard reaches them.
package access

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"binlens/internal/browser"
	"binlens/internal/fixture"
)

// tour is a page that is checked at each stop.
type tour struct {
	*browser.Page
	t *testing.T
}

// check waits for the text in an element and for every answer, then runs axe-core.
func (p tour) check(name, selector, text string) {
	p.t.Helper()
	p.WaitText(selector, text)
	p.Wait(`!document.querySelector(".working, .await.loading, .grid .waiting, .stale") && document.getAnimations().length === 0`)
	for _, scheme := range []browser.Scheme{browser.Light, browser.Dark} {
		p.Prefer(scheme)
		for _, violation := range p.Violations() {
			p.t.Errorf("%s, %s: %s", name, scheme, violation)
		}
	}
}

// checkDialog checks the open dialog, and closes it.
func (p tour) checkDialog(name, text string) {
	p.t.Helper()
	p.check(name, "dialog", text)
	p.Press(kb.Escape)
	p.Wait(`!document.querySelector("dialog")`)
}

func (p tour) open(paths ...string) {
	p.t.Helper()
	p.Drop(paths...)
	p.WaitState("ready")
}

func (p tour) closeFiles() {
	p.t.Helper()
	p.Press("f")
	p.ClickText("dialog button", "Close all")
	p.WaitState("empty")
}

// resize grows a pane with the keyboard.
func (p tour) resize(pane string) {
	p.t.Helper()
	handle := fmt.Sprintf("document.querySelector(%q)", `[aria-label="Resize `+pane+`"]`)
	size := handle + ".nextElementSibling.clientWidth * " + handle + ".nextElementSibling.clientHeight"
	before := browser.Eval[int](p.Page, handle+".focus(), "+size)
	p.Press(kb.ArrowUp)
	p.Wait(fmt.Sprintf("%s > %d", size, before))
}

func TestEveryViewAndDialog(t *testing.T) {
	p := tour{browser.Open(t), t}
	p.Resize(1280, 720)
	p.check("welcome", ".welcome", "Drop")

	samples := filepath.Join(fixture.Root(t), "public", "samples")
	p.open(filepath.Join(samples, "shop.000001.gz"))
	p.views()
	p.dialogs()
	p.detail()
	p.closeFiles()

	p.open(filepath.Join(samples, "fragments.000001.gz"))
	p.Press("1")
	p.ClickText("#events [role=row]", "Partial_rows")
	p.ClickText(".detail [role=tab]", "Reassembly")
	p.check("reassembly", ".detail", "fragments")
	p.closeFiles()

	p.open(cut(t, fixture.Read(t, filepath.Join(samples, "shop.000001.gz"))))
	p.ClickText(".status button", "problem")
	p.check("damage", ".page", "Still usable")
	p.ClickText("button", "Save what is usable")
	p.checkDialog("salvage", "Transactions")
	p.closeFiles()

	p.open(divergedLogs(t)...)
	p.Press("7")
	p.check("comparison", ".compare", "All differences")
}

func (p tour) views() {
	p.check("events", "#events", "CREATE")
	p.Press("2")
	p.check("overview", ".overview", "SET stock")
	p.ClickText(`[aria-label=DDL] button`, "Definitions")
	p.checkDialog("definitions", "Column")
	p.Press("3")
	p.check("transactions", ".transactions", "CREATE")
	p.ClickText(".list-head .tab", "Replica lag")
	p.check("lag", ".transactions", "Suspects")
	p.Click(`[aria-label="Lag suspects"] button`)
	p.check("transaction", ".transactions", "INTERVAL")
	p.Press("4")
	p.check("row finder", ".history", "Latest changes")
	p.ClickText(`[aria-label=Tables] [role=row]`, "shop.customers")
	p.Press("42" + kb.Enter)
	p.check("row history", ".history", "Deleted at")
	p.Press(kb.Escape) // leaves the field, so that the next key is a shortcut
	p.Press("5")
	p.check("size", ".size", "Largest table")
	p.Press("6")
	p.check("health", ".page", "No damage")
	p.ClickText("[role=tab]", "Crash recovery")
	p.check("crash recovery", ".page", "Last complete transaction")
	p.ClickText("[role=tab]", "Sensitive data")
	p.check("sensitive data", ".page", "email")
	p.Press("7")
	p.check("compare", ".compare", "another server")
	p.Press("1")
}

func (p tour) dialogs() {
	for key, text := range map[string]string{"?": "Switch view", "f": "Column names", "g": "GTID", "e": "Start of the file"} {
		p.Press(key)
		p.checkDialog("the dialog on "+key, text)
	}
	p.ClickText("button", "Syntax")
	p.checkDialog("syntax", "table:")
	p.Press("u")
	p.check("mass changes", "dialog", "credit = 0")
	p.ClickText("dialog [role=row]", "credit = 0")
	p.checkDialog("undo", "Restore all")
}

func (p tour) detail() {
	p.Type("#filter", "op:frob"+kb.Enter)
	p.check("a mistake in the filter", ".toolbar", "Choose one of")
	p.Type("#filter", "table:customers op:update changed:credit"+kb.Enter)
	p.ClickText("#events [role=row]", "Update_rows")
	p.check("row images", ".detail", "Before")
	p.resize("the detail pane")
	p.resize("the row")
	p.Click(".change .before button")
	p.check("menu", ".menu", "Open in the viewer")
	p.ClickText(".menu button", "Open in the viewer")
	p.checkDialog("viewer", "Save")
	p.ClickText(".detail [role=tab]", "Bytes")
	p.check("bytes", ".detail", "Header")
	p.Click(`[aria-label="Clear the filter"]`)
}
