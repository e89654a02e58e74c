// Package workload walks through the overview, the transactions and replica lag.
package workload

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"binlens/internal/browser"
	"binlens/internal/fixture"
)

const (
	mistake = "UPDATE customers SET credit = 0"
	list    = `[role=grid][aria-label=Transactions]`
	steps   = `[role=grid][aria-label="Statements and rows"]`
)

// drag moves the mouse across an element, between two shares of its width.
func drag(p *browser.Page, selector string, from, to float64) {
	box := browser.Eval[[3]float64](p, fmt.Sprintf(`(b => [b.left, b.width, b.top + b.height / 2])(document.querySelector(%q).getBoundingClientRect())`, selector))
	mouse := func(what input.DispatchMouseEventType, share float64) {
		browser.Run(p, "dragging", chromedp.MouseEvent(what, box[0]+share*box[1], box[2], chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}
	mouse(input.DispatchMouseEventTypeMousePressed, from)
	mouse(input.DispatchMouseEventTypeMouseMoved, to)
	mouse(input.DispatchMouseEventTypeMouseReleased, to)
}

func TestADayInTheShop(t *testing.T) {
	p := browser.Open(t)
	p.Drop(fixture.Shop(t))
	p.WaitState("ready")

	// What happened here?
	p.ClickText("nav button", "Overview")
	p.WaitText(".callouts", mistake)
	p.WaitText(".overview .stats", "439")
	p.WaitText(`[aria-label="Most-changed columns"]`, "archived")
	p.WaitText(`[aria-label="Statements by shape"]`, "UPDATE products SET stock = stock - ? WHERE id = ?")
	p.ClickText(`[aria-label=DDL] button`, "Definitions")
	p.WaitText(`dialog [aria-label=Columns]`, "added")
	p.Press(kb.Escape)

	// The timeline narrows every view: here to the afternoon.
	p.ClickText("nav button", "Events")
	p.WaitText(".timeline-strip", "Peak 1,080 rows")
	drag(p, ".timeline-strip .chart-plot", 14.1/24, 14.9/24)
	p.WaitText(`[role=grid][aria-label=Events]`, "2026-11-17 14:0")
	p.ClickText("nav button", "Overview")
	p.Wait(`document.querySelectorAll(".callouts .row:not(.head)").length == 1`)
	p.WaitText(".callouts", mistake)

	// Which transaction?
	p.ClickText(".callouts button", "Transaction")
	p.WaitText(steps, mistake)
	p.WaitText(".transaction-head", "150 updates")
	p.ClickText(steps+" [role=row]", "id=3, credit")
	p.Wait(`/^id\s*3\s*3\b/m.test(document.querySelector(".change")?.innerText)`)
	p.ClickText(".transaction-head button", "Undo")
	p.WaitText("dialog", "150")
	p.Press(kb.Escape)
	p.Click(`[aria-label="Clear the filter"]`)
	p.Click(`[aria-label="All transactions"]`)
	p.WaitText(".list-head", "439 transactions")
	p.ClickText(".list-head .tab", "Longest")
	p.WaitText(list+` [aria-rowindex="1"]`, "41 s")

	// Why did the replica lag?
	p.ClickText(".list-head .tab", "Replica lag")
	p.WaitText(`[aria-label="Lag suspects"] .row:nth-child(2)`, "shop.page_views, which has no primary key")
	p.WaitText(".transaction-tables", "720 updates, 60 deletes")
	p.WaitText(`section[aria-label=Parallelism]`, "logical clock")
	p.Click(`[aria-label="Lag suspects"] button`)
	p.WaitText(steps, "INTERVAL 30 DAY")

	p.Press("m")
	p.WaitText(steps, "INTERVAL ? DAY")
	if text := p.Text(steps); strings.Contains(text, "/products/") {
		t.Errorf("masked rows show a value:\n%s", text)
	}
}
