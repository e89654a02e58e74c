package browser

import (
	"context"

	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// Workers returns the ids of the page's workers.
func (p *Page) Workers() []target.ID {
	p.t.Helper()
	targets := Run(p, "listing workers", func(ctx context.Context, _ *chromedp.Target) ([]*target.Info, error) {
		return chromedp.Targets(ctx)
	})
	var ids []target.ID
	for _, info := range targets {
		if info.Type == "worker" {
			ids = append(ids, info.TargetID)
		}
	}
	return ids
}

// EvalInWorkers is Eval in each of the page's workers.
func EvalInWorkers[R any](p *Page, expression string) []R {
	p.t.Helper()
	var results []R
	for _, id := range p.Workers() {
		results = append(results, Run(p, "evaluating "+expression+" in a worker", func(ctx context.Context, _ *chromedp.Target) (R, error) {
			worker, detach := chromedp.NewContext(ctx, chromedp.WithTargetID(id), chromedp.WithDetachOnCancel())
			defer detach()
			return chromedp.Run(worker, chromedp.Evaluate[R](expression, chromedp.EvalAwaitPromise))
		}))
	}
	return results
}

// WasmMemory returns the bytes of wasm memory in the page and all its workers.
// Wasm memory never shrinks, so this is also their peak.
func (p *Page) WasmMemory() int64 {
	p.t.Helper()
	const size = "globalThis.Go && go._inst?.exports.mem.buffer.byteLength || 0"
	total := Eval[int64](p, size)
	for _, worker := range EvalInWorkers[int64](p, size) {
		total += worker
	}
	return total
}
