// Package detail tests the detail pane.
package detail

import (
	"bytes"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"binlens/internal/browser"
	"binlens/internal/fixture"
)

const selectedField = `#event-fields [aria-selected=true]`

func goTo(p *browser.Page, position string) {
	p.Press("g")
	p.Type("dialog input", position)
	p.Press(kb.Enter)
	p.WaitText(".detail-place", ":"+position)
}

// pick selects the first event that a filter matches.
func pick(p *browser.Page, filter, eventType string) {
	p.Type("#filter", filter)
	p.Press(kb.Enter)
	p.ClickText(`#events [aria-rowindex="1"] .cell`, eventType)
	p.WaitText(".detail-identity", eventType)
}

func TestInspectingEvents(t *testing.T) {
	p := browser.Open(t)
	p.Drop(fixture.Shop(t))
	p.WaitState("ready")

	// `UPDATE customers SET credit = 0` takes two events, and this is the first.
	goTo(p, "258307")
	p.WaitText(".images-statement", "UPDATE customers SET credit = 0")
	p.WaitText(".changed .after", "0.00")
	p.Click(`#event-rows [aria-rowindex="2"]`)
	p.Press(kb.End)
	p.WaitText(".change", "customer104@example.com")
	p.Click(".images-actions input")
	p.Wait(`document.querySelectorAll(".change .name").length == 2`)
	p.Press("d")
	p.WaitText(".picture", "One statement, split over 2 rows events")

	// A byte selects its field, and a field lights its bytes.
	p.Press("d")
	p.ClickText(`#event-bytes [aria-rowindex="4"] .byte`, "@")
	p.WaitText(selectedField, "customer1@example.com")
	p.Click(selectedField)
	p.Press(kb.ArrowDown)
	p.Wait(`[...document.querySelectorAll("#event-bytes .lit")].map(e => e.textContent).join("") == "024945·IE"`)

	// Masking empties the bytes too.
	p.Press("m")
	p.WaitText("#event-bytes", "••")
	if shown := strings.Join(strings.Fields(p.Text(".detail")), ""); strings.Contains(shown, "example") {
		t.Errorf("a masked value shows in %s", shown)
	}
	p.Press("m")

	// A value becomes a filter, and the pane then opens on its row.
	p.Press("d")
	p.Click(`#event-rows [aria-selected=true]`)
	p.Press(kb.ArrowUp)
	p.ClickText(".change .before button", "103")
	p.ClickText(".menu button", "Filter by this value")
	p.WaitText("#event-rows", "1 matching, of 104 rows")

	pick(p, "table:shop.product_images type:Write_rows", "Write_rows")
	p.ClickText(".change .after button", "0x89504E47")
	p.ClickText(".menu button", "Open in the viewer")
	p.WaitText("#value-bytes", "4e")
	if _, saved := p.Download(func() { p.ClickText("dialog button", "Save") }); !bytes.HasPrefix(saved, []byte("\x89PNG")) {
		t.Errorf("saved %q", saved)
	}
	p.Press(kb.Escape)

	p.Click(".files-button")
	p.ClickText("dialog button", "Close all")
	p.WaitState("empty")
	p.Drop(fixture.Get(t, "mariadb-12.3/frag-crc32").Files()...)
	p.WaitState("ready")
	goTo(p, "1392")
	p.ClickText(".detail [role=tab]", "Reassembly")
	p.WaitText(".picture", "cut into 6 fragments")
	p.ClickText(".piece b", "2")
	p.WaitText(".detail-place", ":2416")
	p.WaitText(".pictures-rows", "Grüße 日本語")
	if lines := p.Console(); len(lines) > 0 {
		t.Errorf("the console has %q", lines)
	}
}
