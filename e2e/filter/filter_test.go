// Package filter tests the filter bar and the filtered event table.
package filter

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"binlens/internal/browser"
	"binlens/internal/fixture"
)

const (
	input    = "#filter"
	tally    = ".filter-tally"
	option   = ".filterbar [role=option]"
	row      = `[role=grid][aria-label=Events] [role=row]`
	selected = row + `[aria-selected=true]`
)

func waitInput(p *browser.Page, text string) {
	p.Wait(fmt.Sprintf(`document.querySelector(%q).value == %q`, input, text))
}

// The sample's story: all 150 customers lose their credit at 14:32:18, and customer 42 is deleted later.
func TestFindingTheMistakeInTheSample(t *testing.T) {
	p := browser.Open(t)
	p.Drop(fixture.Shop(t))
	p.WaitState("ready")
	p.WaitText(row, "Format_desc")

	p.Press("/")
	p.Wait(`document.activeElement.id == "filter"`)
	p.Type(input, "cust")
	p.WaitText(option, "table:shop.customers")
	p.Press(kb.Tab)
	waitInput(p, "table:shop.customers ")
	p.Press("op:remove" + kb.Enter)
	p.WaitText("#filter-mistake", "Choose one of insert, update, delete")
	p.WaitText(".filter-marks mark", "remove")
	p.Press(kb.Escape)
	waitInput(p, "")

	const wiped = "table:shop.customers changed:credit time:2026-11-17T14:32Z"
	p.Press(wiped + kb.Enter)
	p.WaitText(tally, "150 rows")
	p.Press(" id = 42" + kb.Enter)
	p.WaitText(tally, "1 event, 1 row")
	p.WaitText(row, "First match: id=42, credit:")
	p.ClickText(row+" .cell", "First match")
	p.Press("m")
	p.Wait(`getComputedStyle(document.querySelector("#filter")).webkitTextSecurity == "disc"`)
	p.Press("m")
	p.WaitText(row, "First match: id=42")

	// The selection outlives the filter, and Back brings the filter back.
	p.Click(`[aria-label="Clear the filter"]`)
	p.WaitText(selected, "UPDATE customers SET credit = 0")
	p.Wait(fmt.Sprintf(`document.querySelector(%q).click() ?? true`, selected+" .type .funnel"))
	waitInput(p, "type:Update_rows")
	p.WaitText(selected, "UPDATE customers SET credit = 0")
	for _, earlier := range []string{"", wiped + " id = 42", wiped} {
		p.Click(`[aria-label^="Back"]`)
		waitInput(p, earlier)
	}
	p.WaitText(tally, "150 rows")

	p.Click(input)
	p.Press(kb.End + " credti > 0" + kb.Enter)
	p.WaitText(".filter-notes", "No table with logged rows has a column credti.")
	p.ClickText(".filterbar button", "Syntax")
	p.WaitText("dialog", "changed:credit")
	if lines := p.Console(); len(lines) > 0 {
		t.Errorf("the console has %q", lines)
	}
}

// MySQL logs no statements beside rows by default, so an overview of them must not just look empty.
func TestUndecidedRowsAreCountedBesideOtherViews(t *testing.T) {
	p := browser.Open(t)
	p.Drop(fixture.Get(t, "mysql-8.4/transactions").Logs...)
	p.WaitState("ready")
	p.ClickText("nav button", "Overview")
	p.Type(input, "sql:update op:update")
	p.Press(kb.Enter)
	p.WaitText(".overview", "Nothing matches")
	p.ClickText(tally+" button", "undecided")
	p.WaitText(".overview .stats", "Rows updated")
}
