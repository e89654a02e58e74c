// Package privacy tests that log content stays in the tab, stays text, and is hidden when it should be.
package privacy

import (
	"fmt"

	"github.com/chromedp/chromedp/kb"

	"binlens/internal/browser"
)

const (
	eventCell  = `#events [aria-rowindex="1"] .cell`
	viewTabs   = `[role=tab]:not(.detail [role=tab], .detail-tabs [role=tab])`
	detailTabs = `.detail-tabs [role=tab]`
)

// tour goes through the page as a user might, and stops to look wherever it has finished loading.
type tour struct {
	*browser.Page
	look func(where string)
}

func (t tour) stop(where string) {
	t.Settle()
	t.Wait(`!document.querySelector("[aria-busy=true]")`)
	t.look(where)
}

func (t tour) labels(selector string) []string {
	return browser.Eval[[]string](t.Page, fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent)`, selector))
}

func (t tour) tabs(where, selector string) {
	t.stop(where)
	for _, tab := range t.labels(selector + `[aria-selected=false]`) {
		t.ClickText(selector, tab)
		t.stop(where + ", " + tab)
	}
}

func (t tour) filter(text string) {
	t.Type("#filter", text)
	t.Press(kb.Enter)
	browser.Eval[bool](t.Page, `document.activeElement.blur(), true`)
}

// views visits every view and each of its tabs, whichever there are.
func (t tour) views() {
	for _, view := range t.labels("nav .tab") {
		t.ClickText("nav .tab", view)
		t.tabs(view, viewTabs)
	}
	t.ClickText("nav .tab", "Events")
}

// event opens the first event that a filter selects, which has a type.
func (t tour) event(filter, eventType string) {
	t.filter(filter)
	t.stop(filter)
	// Not with the mouse: the timeline may still move the rows.
	t.Wait(fmt.Sprintf(`(cell => (cell?.click(), cell))([...document.querySelectorAll(%q)].find(e => e.textContent.includes(%q)))`, eventCell, eventType))
	t.WaitText(".detail-identity", eventType)
	t.tabs(filter, detailTabs)
}

// dialogs opens what the header offers, for the selected event.
func (t tour) dialogs() {
	for _, key := range []string{"u", "e", "f", "g"} {
		t.Press(key)
		t.stop("the dialog of the key " + key)
		if len(t.labels("dialog")) > 0 {
			t.Press(kb.Escape)
		}
	}
}

// row follows the first update to its transaction and to its row's history.
func (t tour) row(filter string) {
	t.event(filter, "Update_rows")
	t.dialogs()
	for _, link := range []string{"Transaction", "History"} {
		t.ClickText(detailTabs, "Row")
		t.ClickText(".detail button", link)
		t.stop(link)
		t.Press("[")
	}
}

// screen returns all that can be read on the page: text, tooltips, and fields that are not veiled.
func screen(p *browser.Page) []byte {
	return []byte(browser.Eval[string](p, `[
		document.body.innerText,
		...[...document.querySelectorAll("[title], [aria-label]")].map(e => e.title + " " + e.ariaLabel),
		...[...document.querySelectorAll("input, textarea")].filter(e => getComputedStyle(e).webkitTextSecurity == "none").map(e => e.value),
	].join("\n")`))
}

func saveReport(p *browser.Page, choice string) []byte {
	p.ClickText("nav .tab", "Overview")
	p.ClickText("button:enabled", "Save report")
	_, html := p.Download(func() { p.ClickText("[role=menuitem]", choice) })
	return html
}
