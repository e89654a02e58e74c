package browser

import (
	"context"
	"errors"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// capture records what the page lets out.
type capture struct {
	mu                           sync.Mutex
	console, requests, downloads []string
}

func (c *capture) start(ctx context.Context) error {
	requests := chromedp.Events(ctx, network.RequestWillBeSent)
	downloads := chromedp.BrowserEvents(ctx, browser.DownloadWillBegin)
	messages := chromedp.Console(ctx)
	go record(c, &c.console, messages, chromedp.ConsoleMessage.String)
	go record(c, &c.requests, requests, func(e network.EventRequestWillBeSent) string { return e.Request.URL })
	go record(c, &c.downloads, downloads, func(e browser.EventDownloadWillBegin) string { return e.SuggestedFilename })
	return chromedp.Do(ctx)
}

func record[E any](c *capture, lines *[]string, events iter.Seq2[E, error], format func(E) string) {
	for event, err := range events {
		if err != nil {
			return
		}
		c.mu.Lock()
		*lines = append(*lines, format(event))
		c.mu.Unlock()
	}
}

func (c *capture) snapshot(lines *[]string) []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(*lines)
}

// Console returns every console line and uncaught exception so far.
func (c *capture) Console() []string { return c.snapshot(&c.console) }

// Requests returns the URL of every request that the page has made so far.
func (c *capture) Requests() []string { return c.snapshot(&c.requests) }

// Downloads returns the name of every download that has begun so far.
func (c *capture) Downloads() []string { return c.snapshot(&c.downloads) }

// allowDownloads saves downloads in the page's folder, each under its id.
func (p *Page) allowDownloads() {
	p.t.Helper()
	Run(p, "allowing downloads", func(ctx context.Context, _ *chromedp.Target) (cdp.Empty, error) {
		return chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
			Behavior: browser.SetDownloadBehaviorBehaviorAllowAndName, DownloadPath: p.folder, EventsEnabled: new(true),
		})
	})
}

// Download runs trigger, and returns the file that the page then saves.
func (p *Page) Download(trigger func()) (name string, content []byte) {
	p.t.Helper()
	ctx, cancel := context.WithCancel(p.ctx)
	defer cancel()
	begun := chromedp.BrowserEvents(ctx, browser.DownloadWillBegin)
	progress := chromedp.BrowserEvents(ctx, browser.DownloadProgress)
	trigger()
	defer time.AfterFunc(p.Timeout, cancel).Stop()

	for start, err := range begun {
		if err == nil {
			name, err = start.SuggestedFilename, awaitDownload(progress, start.GUID)
		}
		if err == nil {
			content, err = os.ReadFile(filepath.Join(p.folder, start.GUID))
		}
		if err == nil {
			return name, content
		}
		break
	}
	p.t.Fatalf("no download was completed\n%s", p.describe())
	return "", nil
}

func awaitDownload(progress iter.Seq2[browser.EventDownloadProgress, error], id string) error {
	for event, err := range progress {
		if err != nil {
			return err
		}
		if event.GUID == id && event.State == browser.DownloadProgressStateCompleted {
			return nil
		}
	}
	return errors.New("the browser has gone")
}
