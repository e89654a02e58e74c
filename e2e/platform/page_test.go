package platform

import (
	"strings"
	"testing"

	"binlens/internal/browser"
)

func TestEmptyPageIsAccessible(t *testing.T) {
	p := browser.Open(t)
	for _, scheme := range []browser.Scheme{browser.Light, browser.Dark} {
		p.Prefer(scheme)
		p.Settle()
		expect(t, string(scheme), strings.Join(p.Violations(), "\n"), "")
	}
}

func TestPageRecoversFromADeadWorker(t *testing.T) {
	p := browser.Open(t)
	logs, listed := knownLog(t)
	p.Drop(logs...)
	p.Wait(listed)
	browser.EvalInWorkers[bool](p, `new BroadcastChannel("crash").onmessage = () => go.exit(2), true`)
	browser.Eval[bool](p, `new BroadcastChannel("crash").postMessage(0), true`)
	p.WaitState("error")
	p.WaitText("body", "The engine stopped unexpectedly (exit status 2).")
	p.ClickText("button", "Read again")
	p.Wait(listed)
}

// BenchmarkBoot times a load from localhost until the engine is ready, each in
// a new browser.
func BenchmarkBoot(b *testing.B) {
	url := browser.Serve(b, browser.Hosted(b, browser.Product(b)))
	var millis float64
	for b.Loop() {
		p := browser.Launch(b)
		p.Navigate(url)
		p.WaitState("empty")
		millis += browser.Eval[float64](p, "performance.now()")
	}
	b.ReportMetric(millis/float64(b.N), "ms/boot")
}
