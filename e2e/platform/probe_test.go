// Package platform tests what lies under the views: booting, the workers, file
// access, saving, the security policy and the releases.
package platform

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/page"

	"binlens/internal/browser"
	"binlens/internal/site"
)

// cores is what the browser is told that the machine has.
const cores = 3

var probeBuild = sync.OnceValues(func() (*site.Build, error) {
	return site.Compile("e2e/platform/probe")
})

// probeSite is the real page, scripts and glue around the program in probe/.
func probeSite(t testing.TB) site.Files {
	t.Helper()
	build, err := probeBuild()
	if err != nil {
		t.Fatal(err)
	}
	return browser.Hosted(t, build)
}

func openProbe(t testing.TB) *browser.Page {
	t.Helper()
	p := browser.Launch(t)
	browser.Command(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: fmt.Sprintf(`Object.defineProperty(navigator, "hardwareConcurrency", {value: %d})`, cores),
	})
	p.Navigate(browser.Serve(t, probeSite(t)))
	p.WaitState("empty")
	return p
}

// call returns the engine's answer to a GET, or "error: " and the error.
func call(p *browser.Page, path string) string {
	return browser.Eval[string](p, fmt.Sprintf("probe.call(%q)", path))
}

// awaitAnswer repeats a call until it gives want.
func awaitAnswer(p *browser.Page, path, want string) {
	browser.Eval[bool](p, fmt.Sprintf("(async () => { while (await probe.call(%q) !== %q); return true })()", path, want))
}

// drop drops a file and returns its handle.
func drop(p *browser.Page, path string) string {
	browser.Eval[int](p, "probe.files.length = 0")
	p.Drop(path)
	p.Wait("probe.files.length")
	return browser.Eval[string](p, "probe.files[0].handle")
}

func writeFile(t testing.TB, path string, content []byte) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func expect[V comparable](t *testing.T, what string, got, want V) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %.300v, want %.300v", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}
