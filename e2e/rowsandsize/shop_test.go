// Package rowsandsize asks of the shop sample what happened to a row, and why the log is so big.
package rowsandsize

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"binlens/internal/browser"
	"binlens/internal/fixture"
)

const (
	views = "nav button"
	state = `[aria-label=State]`
)

func openShop(t *testing.T) *browser.Page {
	p := browser.Open(t)
	p.Drop(fixture.Shop(t))
	p.WaitState("ready")
	return p
}

func TestShop(t *testing.T) {
	p := openShop(t)
	whoDeletedTheCustomer(t, p)
	whyTheLogIsBig(p)
}

func whoDeletedTheCustomer(t *testing.T, p *browser.Page) {
	p.ClickText(views, "History")
	p.ClickText(`[aria-label=Tables] [role=row]`, "shop.customers")
	p.Type("#history-value-0", "42")
	p.Press(kb.Enter)
	p.WaitText(".verdict", "Deleted at")
	p.WaitText(".verdict", "by thread 13")
	p.WaitText(".history-head", "DELETE FROM customers WHERE id = 42")
	p.WaitText(".history-state", "deleted")
	if text := p.Text(state); strings.Contains(text, "31.50") {
		t.Errorf("the credit was zeroed before the delete: %s", text)
	}
	p.Click(".step.insert .step-line")
	p.WaitText(state, "31.50")
	p.WaitText(".history-state", "State after step 1")

	p.Type("#history-moment", "2026-11-17 15:00")
	p.Press(kb.Enter)
	p.WaitText(".history-state", "State at 2026-11-17 15:00")
	p.WaitText(state, "0.00")

	// A history from a row in the detail pane.
	p.ClickText(".step.update .link", "shop.000001")
	p.ClickText(".detail button", "History")
	p.WaitText(".history-head h2", "shop.customers")
	p.WaitText(".step.update", "UPDATE customers SET credit = 0")
}

func whyTheLogIsBig(p *browser.Page) {
	p.ClickText(views, "Size")
	p.WaitText(".size .stats", "shop.page_views")
	p.WaitText(".size [aria-label=Tables]", "no key")
	p.WaitText(".size", "rules out undo")
	p.WaitText(".size", "binlog_row_event_max_size")
	p.ClickText(".growth .badge", "Peak")
	p.WaitText(`[role=grid][aria-label=Events]`, "page_views")
}
