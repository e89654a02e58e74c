package platform

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/target"

	"binlens/internal/browser"
)

func lines(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "%099d\n", i)
	}
	return text.String()
}

func TestRequests(t *testing.T) {
	p := openProbe(t)
	expect(t, "a body", browser.Eval[string](p, `probe.echo("größe 表")`), "größe 表")
	expect(t, "a long body", browser.Eval[bool](p, `(text => probe.echo(text).then(back => back === text))("ab".repeat(1 << 20))`), true)
	expect(t, "an answer of many chunks", call(p, "/lines?count=20000"), lines(20000))
	expect(t, "no content", call(p, "/nothing"), "")
	expect(t, "a refusal", call(p, "/missing"), "error: 404 page not found")
	expect(t, "a late failure", call(p, "/lines?count=20000&fail=表+is+cut"), "error: 表 is cut")
	expect(t, "a panic", call(p, "/task/panic"), "error: the engine failed on /task/panic: a bug")
	expect(t, "200 calls at once", browser.Eval[bool](p, `Promise.all(
		Array.from({length: 200}, (_, i) => probe.echo("n" + i).then(back => back === "n" + i))).then(all => all.every(Boolean))`), true)
	expect(t, "the console", strings.Join(p.Console(), "\n"), "")
}

func TestBusyWorkersAnswerAndCancel(t *testing.T) {
	p := openProbe(t)
	for _, c := range []struct{ spin, busy, during, after string }{
		{"/task/spin", "/task/busy", "1", "0"},
		{"/pool?task=spin", "/pool?task=busy", "1\n0", "0\n0"},
	} {
		browser.Eval[bool](p, fmt.Sprintf("window.spinning = probe.call(%q), window.stop = probe.cancel, true", c.spin))
		awaitAnswer(p, c.busy, c.during)
		expect(t, c.spin, browser.Eval[string](p, "stop(), spinning"), "error: context canceled")
		awaitAnswer(p, c.busy, c.after)
	}
}

func TestDeadWorkerIsReplaced(t *testing.T) {
	p := openProbe(t)
	handle := drop(p, writeFile(t, filepath.Join(t.TempDir(), "log"), []byte("123456789")))
	for _, crash := range []string{"/task/crash", "/pool?task=crash"} {
		browser.Eval[int](p, "probe.events.length = 0")
		expect(t, crash, call(p, crash), "error: the engine stopped before it could answer")
		p.Wait("probe.events.length === 2")
		expect(t, "events", browser.Eval[string](p, "probe.events.join('|')"), "died The engine stopped unexpectedly (panic: secret row).|ready ")
		// 3421780262 is CRC-32's published check value.
		expect(t, "the old handle", call(p, "/task/read?size=9&step=9&handle="+handle), "3421780262")
	}
	if console := strings.Join(p.Console(), "\n"); strings.Contains(console, "secret") {
		t.Errorf("the crash reached the console: %s", console)
	}
}

func TestCloseTerminatesWorkers(t *testing.T) {
	p := openProbe(t)
	handle := drop(p, writeFile(t, filepath.Join(t.TempDir(), "log"), []byte("rows")))
	awaitAnswer(p, "/pool?task=busy", "0\n0")
	old := p.Workers()
	expect(t, "workers", len(old), cores)
	if memory := p.WasmMemory(); memory < (cores+1)<<20 {
		t.Errorf("%d bytes of wasm memory cannot be that of %d programs", memory, cores+1)
	}

	expect(t, "a call in flight", browser.Eval[string](p, `(call => (probe.close(), call))(probe.call("/task/spin"))`),
		"error: the engine stopped before it could answer")
	expect(t, "the old handle", call(p, "/task/read?handle="+handle), "error: file "+handle+" is no longer open: drop it again")
	for deadline := time.Now().Add(p.Timeout); time.Now().Before(deadline); p.Settle() {
		if !slices.ContainsFunc(p.Workers(), func(id target.ID) bool { return slices.Contains(old, id) }) {
			return
		}
	}
	t.Error("the old workers are still running")
}

func TestUpdatesShareOneRender(t *testing.T) {
	p := openProbe(t)
	p.Settle()
	browser.Eval[int](p, "for (let i = 0; i < 100; i++) probe.update(); probe.renders = 0")
	p.Settle()
	expect(t, "renders", browser.Eval[int](p, "probe.renders"), 1)
}
