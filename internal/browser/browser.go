// Package browser drives the built site in headless Chromium, for tests and
// benchmarks. Every step that fails ends the test.
//
//	page := browser.Open(t)
//	page.Drop("testdata/binlog.000001")
//	page.WaitState("ready")
//	page.Screenshot("events.png", 1440, 900, browser.Dark)
//
// Run such tests with -count=1: Go's test cache does not see the wasm sources.
package browser

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"binlens/internal/site"
)

// T is the part of testing.TB that this package uses.
type T interface {
	Helper()
	Cleanup(func())
	TempDir() string
	Fatalf(format string, args ...any)
	Skipf(format string, args ...any)
}

// Page is one tab in a Chromium of its own.
type Page struct {
	// Timeout bounds each step.
	Timeout time.Duration

	t   T
	ctx context.Context
	// folder takes the downloads.
	folder string
	capture
}

var product = sync.OnceValues(func() (*site.Build, error) { return site.Compile(site.Product) })

// Product returns the site, which is compiled once for each test binary.
func Product(t T) *site.Build {
	t.Helper()
	build, err := product()
	if err != nil {
		t.Fatalf("building the site: %v", err)
	}
	return build
}

// Hosted returns the files of build.
func Hosted(t T, build *site.Build) site.Files {
	t.Helper()
	files, err := build.Hosted()
	if err != nil {
		t.Fatalf("laying out the site: %v", err)
	}
	return files
}

// Serve serves handler on localhost until the test ends, and returns its URL.
func Serve(t T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL + "/"
}

// Open shows the site in a new browser, and waits until the engine is ready.
func Open(t T) *Page {
	t.Helper()
	page := Launch(t)
	page.Navigate(Serve(t, Hosted(t, Product(t))))
	page.WaitState("empty")
	return page
}

// Launch starts Chromium on a blank page of 1440 by 900, until the test ends.
func Launch(t T) *Page {
	t.Helper()
	folder := t.TempDir()
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(find(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("hide-scrollbars", false),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	allocator, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(closeTab)

	page := &Page{Timeout: time.Minute, t: t, ctx: ctx, folder: folder}
	// The first use of ctx starts the browser, and must have no deadline.
	if err := page.start(ctx); err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	page.Resize(1440, 900)
	page.allowDownloads()
	return page
}

// find returns the first of the programs that is on PATH, or skips the test.
func find(t T, programs ...string) string {
	t.Helper()
	for _, name := range programs {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	skip(t, programs[0]+" is not on PATH")
	return ""
}

// skip skips the test, or fails it in CI.
func skip(t T, reason string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s, and CI=true forbids skipping", reason)
	}
	t.Skipf("SKIPPED: %s", reason)
}

// Run performs any chromedp action on the page; what names it in a failure.
func Run[R any](p *Page, what string, action chromedp.Action[R]) R {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, p.Timeout)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatalf("%s: %v\n%s", what, err, p.describe())
	}
	return result
}

// Command sends any DevTools command to the page.
func Command[P, R any](p *Page, command cdp.Command[P, R], params P) R {
	p.t.Helper()
	return Run(p, command.Method, func(ctx context.Context, target *chromedp.Target) (R, error) {
		return cdp.Call(ctx, target, command, params)
	})
}

// Eval returns the value of a JavaScript expression, awaited if it is a promise.
func Eval[R any](p *Page, expression string) R {
	p.t.Helper()
	return Run(p, "evaluating "+expression, chromedp.Evaluate[R](expression, chromedp.EvalAwaitPromise))
}

// describe says what the page showed when a step failed.
func (p *Page) describe() string {
	ctx, cancel := context.WithTimeout(p.ctx, 5*time.Second)
	defer cancel()
	shown, err := chromedp.Run(ctx, chromedp.Evaluate[string](
		"`state: ${document.body.dataset.state}\\npage: ${document.body.innerText.slice(0, 2000)}`"))
	if err != nil {
		shown = "the page does not answer: " + err.Error()
	}
	console := p.Console()
	return shown + "\nconsole, last lines: " + strings.Join(console[max(len(console)-5, 0):], "\n")
}
