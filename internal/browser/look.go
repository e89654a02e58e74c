package browser

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// pollInterval is how often a wait looks at the page.
const pollInterval = 10 * time.Millisecond

// Scheme is a colour scheme.
type Scheme string

// The schemes that a user's system may prefer.
const (
	Light Scheme = "light"
	Dark  Scheme = "dark"
)

// Wait waits until a JavaScript expression is truthy.
func (p *Page) Wait(expression string) {
	p.t.Helper()
	poll[bool](p, "Boolean("+expression+")")
}

// WaitState waits for the body's data-state. An unwanted "error" fails at once.
func (p *Page) WaitState(want string) {
	p.t.Helper()
	got := poll[string](p, fmt.Sprintf(`[%q, "error"].find(state => state === document.body?.dataset.state)`, want))
	if got != want {
		p.t.Fatalf("waiting for the state %q\n%s", want, p.describe())
	}
}

// WaitText waits for a visible element that matches selector and contains text.
func (p *Page) WaitText(selector, text string) {
	p.t.Helper()
	p.Wait(visible(selector, text))
}

// Text waits for a visible element that matches selector, and returns what it shows.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	return poll[[1]string](p, fmt.Sprintf("(element => element && [element.innerText])(%s)", visible(selector, "")))[0]
}

// Settle waits until what is due has been painted and the page has been still
// for a moment, so that the next click or key does not land on a moving target.
// It does not wait for indexing, nor for long.
func (p *Page) Settle() {
	p.t.Helper()
	Eval[float64](p, `(async () => {
		const frame = () => new Promise(requestAnimationFrame), stillFor = 120, atMost = 3000;
		const start = await frame();
		let changed = start, now;
		const observer = new MutationObserver(() => { changed = performance.now(); });
		observer.observe(document, {subtree: true, childList: true, characterData: true});
		do {
			now = await frame();
			if (document.querySelector("[aria-busy=true]")) changed = now;
		} while (now - changed < stillFor && now - start < atMost && document.body.dataset.state !== "loading");
		observer.disconnect();
		return now;
	})()`)
}

// Resize sets the size of the viewport.
func (p *Page) Resize(width, height int64) {
	p.t.Helper()
	Run(p, "resizing", chromedp.EmulateViewport(width, height))
}

// Prefer sets the colour scheme that the system asks for.
func (p *Page) Prefer(scheme Scheme) {
	p.t.Helper()
	Command(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: string(scheme)}},
	})
}

// Screenshot saves a PNG of the page, which keeps that size and scheme.
func (p *Page) Screenshot(path string, width, height int64, scheme Scheme) {
	p.t.Helper()
	p.Resize(width, height)
	p.Prefer(scheme)
	p.Settle()
	if err := os.WriteFile(path, Run(p, "taking a screenshot", chromedp.CaptureScreenshot()), 0o644); err != nil {
		p.t.Fatalf("saving the screenshot: %v", err)
	}
}

// visible returns an expression for the first visible match that contains text.
func visible(selector, text string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].find(e => e.checkVisibility() && e.textContent.includes(%q))", selector, text)
}

// poll returns the first truthy value of expression. chromedp's own Poll needs
// eval, which the page's policy forbids.
func poll[R any](p *Page, expression string) R {
	p.t.Helper()
	look := chromedp.Evaluate[[]R]("[" + expression + "].filter(Boolean)")
	return Run(p, "waiting for "+expression, func(ctx context.Context, target *chromedp.Target) (none R, err error) {
		for {
			found, err := look(ctx, target)
			if err != nil {
				return none, err
			}
			if len(found) > 0 {
				return found[0], nil
			}
			time.Sleep(pollInterval)
		}
	})
}
