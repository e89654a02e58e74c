package platform

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"binlens/internal/browser"
)

// attempts returns an expression that tries each way to reach url, and lists
// those that were not refused.
func attempts(url string) string {
	return fmt.Sprintf(`(async url => {
		const until = (target, success) => new Promise((resolve, reject) => {
			target.addEventListener(success, resolve);
			target.addEventListener("error", reject);
		});
		const add = (tag, properties) => until(document.head.appendChild(Object.assign(document.createElement(tag), properties)), "load");
		const ways = {
			fetch: () => fetch(url, {mode: "no-cors"}),
			xhr: () => { const x = new XMLHttpRequest(); x.open("GET", url); x.send(); return until(x, "load"); },
			socket: () => until(new WebSocket(url.replace("http", "ws")), "open"),
			events: () => until(new EventSource(url), "open"),
			import: () => import(url),
			...(globalThis.document ? {
				worker: () => until(new Worker(url), "message"),
				image: () => add("img", {src: url}),
				script: () => add("script", {src: url}),
				style: () => add("link", {rel: "stylesheet", href: url}),
				font: () => new FontFace("f", "url(" + url + ")").load(),
				beacon: () => { navigator.sendBeacon(url); throw "only the server can tell"; },
			} : {
				importScripts: () => importScripts(url),
			}),
		};
		const open = [];
		for (const [name, way] of Object.entries(ways)) {
			try { await way(); open.push(name); } catch {}
		}
		return open.join();
	})(%q)`, url+"outside")
}

// watchedSite serves files, and counts the requests that attempts make.
func watchedSite(t *testing.T, files http.Handler) (url string, reached *atomic.Int32) {
	reached = new(atomic.Int32)
	return browser.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/outside") {
			reached.Add(1)
			return
		}
		files.ServeHTTP(w, r)
	})), reached
}

func TestConnectionsAreRefused(t *testing.T) {
	p := browser.Launch(t)
	files := browser.Hosted(t, browser.Product(t))
	files["plain.html"] = []byte("<!doctype html><title>No policy</title>")
	url, reached := watchedSite(t, files)

	p.Navigate(url + "plain.html")
	if open := browser.Eval[string](p, `fetch("outside").then(() => "reached")`); open != "reached" || reached.Swap(0) != 1 {
		t.Fatal("a page without the policy did not reach the server")
	}

	for _, address := range []string{url, singleFileURL(t)} {
		// A browser each, or the frozen workers of the last page would be listed too.
		p := browser.Launch(t)
		p.Navigate(address)
		p.WaitState("empty")
		expect(t, "the page", browser.Eval[string](p, attempts(url)), "")
		workers := browser.EvalInWorkers[string](p, attempts(url))
		if len(workers) == 0 {
			t.Error("no worker was found")
		}
		expect(t, "the workers", strings.Join(workers, ""), "")
		// DevTools lifts the ban on eval while it evaluates, so this waits a turn.
		expect(t, "eval", browser.Eval[string](p,
			`new Promise(next => setTimeout(next)).then(() => window.eval("'allowed'")).catch(error => error.name)`), "EvalError")
		expect(t, "requests that arrived", reached.Load(), 0)
	}
}
