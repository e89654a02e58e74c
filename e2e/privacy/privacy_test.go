package privacy

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"binlens/internal/browser"
	"binlens/internal/fixture"
	"binlens/internal/markers"
)

// traces is an expression for all that outlives the tab's memory, or that others can see of it.
const traces = `(async () => JSON.stringify({
	url: location.href, title: document.title, name: window.name, state: history.state,
	entries: navigation.entries().map(entry => [entry.url, entry.getState()]),
	resources: performance.getEntries().map(entry => entry.name),
}))()`

// stored is an expression for the names of everything in the browser's storage.
const stored = `(async () => [
	...Object.keys(localStorage), ...Object.keys(sessionStorage), ...(await cookieStore.getAll()).map(cookie => cookie.name),
	...(await indexedDB.databases()).map(database => database.name), ...await caches.keys(),
	...await Array.fromAsync((await navigator.storage.getDirectory()).keys()),
	...(await navigator.serviceWorker.getRegistrations()).map(worker => worker.scope),
])()`

func TestMarkersStayInTheTabAndHiddenOnesOffTheScreen(t *testing.T) {
	p := browser.Open(t)
	booted := len(p.Requests())
	p.Drop(markers.Path(t, markers.MySQL))
	p.WaitState("ready")

	var seen []byte
	hidden := markers.Passwords()
	visit := tour{p, func(where string) {
		shown := screen(p)
		seen = append(seen, shown...)
		if found := markers.Find(shown, hidden); found != "" {
			t.Errorf("%s shows %q", where, found)
		}
		if found := markers.Find([]byte(browser.Eval[string](p, traces)), markers.All()); found != "" {
			t.Errorf("%s leaves the trace %q", where, found)
		}
	}}
	everything := func() {
		visit.filter("")
		visit.views()
		visit.row("type:Update_rows mkname_email = 'mkvalue1@example.com'")
		visit.event("sql:'CREATE PROCEDURE' or sql:mkname_reset", "Query")
	}
	everything()
	if !bytes.Contains(seen, []byte("mkvalue")) || !bytes.Contains(seen, []byte("hidden password")) {
		t.Error("the tour met no values")
	}

	p.ClickText(detailTabs, "Statement")
	p.ClickText(".detail button", "Reveal passwords")
	p.WaitText(".detail .code", "mkpass-6")
	p.Press("m")
	hidden = markers.Values()
	everything()
	if found := markers.Find(saveReport(p, "Without values"), markers.Values()); found != "" {
		t.Errorf("the report has %q", found)
	}

	checkNothingIsLeft(t, p, booted)
	checkClosingFreesTheWorkers(t, p)
}

func checkNothingIsLeft(t *testing.T, p *browser.Page, booted int) {
	local := func(url string) bool { return strings.HasPrefix(url, "blob:") || strings.HasPrefix(url, "data:") }
	if late := slices.DeleteFunc(p.Requests()[booted:], local); len(late) > 0 {
		t.Errorf("after booting, the page requested %q", late)
	}
	if names := browser.Eval[[]string](p, stored); len(names) > 0 {
		t.Errorf("the browser's storage has %q", names)
	}
	if lines := p.Console(); len(lines) > 0 {
		t.Errorf("the console has %q", lines)
	}
	outside := slices.Concat(p.Requests(), p.Downloads())
	for _, entry := range browser.Command(p, page.GetNavigationHistory, struct{}{}).Entries {
		outside = append(outside, entry.URL, entry.Title)
	}
	if found := markers.Find([]byte(strings.Join(outside, "\n")), markers.All()); found != "" {
		t.Errorf("a request, a download or the history has %q", found)
	}
}

func checkClosingFreesTheWorkers(t *testing.T, p *browser.Page) {
	old := p.Workers()
	p.Press("f")
	p.ClickText("dialog button", "Close all")
	p.WaitState("empty")
	if found := markers.Find([]byte(browser.Eval[string](p, "document.body.outerHTML")), markers.All()); found != "" {
		t.Errorf("the empty page has %q", found)
	}
	for deadline := time.Now().Add(p.Timeout); time.Now().Before(deadline); p.Settle() {
		if len(old) > 0 && !slices.ContainsFunc(p.Workers(), func(id target.ID) bool { return slices.Contains(old, id) }) {
			return
		}
	}
	t.Error("the workers that held the logs are still running")
}

// injected is an expression for the elements that the hostile text would make if it were read as HTML.
const injected = `[...document.querySelectorAll(":is(#app, main) :is(script, img, b, [onerror])")]
	.filter(e => e.localName != "b" || e.textContent == "maple_barley").map(e => e.outerHTML)`

func TestHostileTextStaysText(t *testing.T) {
	const name = "<b>maple_barley</b>"
	p := browser.Open(t)
	p.Drop(fixture.Get(t, "mysql-8.4/hostile-text").Files()...)
	p.WaitState("ready")
	var seen []byte
	look := func(where string) {
		seen = append(seen, screen(p)...)
		if elements := browser.Eval[[]string](p, injected); len(elements) > 0 {
			t.Errorf("%s has the elements %q", where, elements)
		}
	}
	visit := tour{p, look}
	visit.views()
	visit.event("type:Query sql:cedar_values", "Query")
	visit.event("type:Write_rows '<img'", "Write_rows")
	visit.row("type:Update_rows")
	for _, text := range []string{name, "<script>", "<img src=x"} {
		if !bytes.Contains(seen, []byte(text)) {
			t.Errorf("%s was never on the screen", text)
		}
	}

	visit.filter("")
	report := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(report, saveReport(p, "With row keys"), 0o644); err != nil {
		t.Fatal(err)
	}
	p.Navigate("file://" + report)
	p.WaitText("td", name)
	look("the report")
	if style := browser.Eval[string](p, `getComputedStyle(document.querySelector("table")).borderCollapse`); style != "collapse" {
		t.Error("the report's policy blocks its own style sheet")
	}
	if lines := p.Console(); len(lines) > 0 {
		t.Errorf("the console has %q", lines)
	}
}
