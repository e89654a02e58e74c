package browser

import (
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"
)

// Violations returns the serious and critical accessibility faults that
// axe-core finds in what the page shows now. It skips the test unless .ci/run
// has installed axe-core.
func (p *Page) Violations() []string {
	p.t.Helper()
	if !Eval[bool](p, `"axe" in window`) {
		source, err := os.ReadFile(filepath.Join(Product(p.t).Root(), ".cache", "tools", "node_modules", "axe-core", "axe.min.js"))
		if err != nil {
			skip(p.t, "axe-core is not installed; .ci/run installs it")
		}
		Run(p, "loading axe-core", chromedp.Evaluate[bool](string(source)+"\n;true"))
	}
	return Eval[[]string](p, `axe.run({resultTypes: ["violations"], preload: false}).then(({violations}) => violations
		.filter(rule => rule.impact === "serious" || rule.impact === "critical")
		.flatMap(rule => rule.nodes.map(node => rule.id + " at " + node.target + ": " + node.failureSummary)))`)
}
