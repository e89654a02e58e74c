package browser

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Navigate loads url. It does not wait for the programs to start.
func (p *Page) Navigate(url string) {
	p.t.Helper()
	Run(p, "opening "+url, chromedp.Navigate(url))
}

// Drop drags files or folders onto the page, as a file manager does.
func (p *Page) Drop(paths ...string) {
	p.t.Helper()
	const copyOperation = 1
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: p.absolute(paths), DragOperationsMask: copyOperation}
	Eval[bool](p, `window.dropped = false, addEventListener("drop", () => window.dropped = true, {once: true}), true`)
	for _, step := range []input.DispatchDragEventType{
		input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop,
	} {
		Command(p, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 200, Y: 200, Data: data})
	}
	p.Wait("window.dropped")
}

// Pick chooses files in the page's first file input.
func (p *Page) Pick(paths ...string) {
	p.t.Helper()
	Run(p, "picking files", chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), p.absolute(paths)))
}

func (p *Page) absolute(paths []string) []string {
	p.t.Helper()
	resolved := make([]string, len(paths))
	for i, path := range paths {
		var err error
		if resolved[i], err = filepath.Abs(path); err != nil {
			p.t.Fatalf("resolving %s: %v", path, err)
		}
	}
	return resolved
}

// Click waits for a visible element that matches selector, and clicks it with the mouse.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.ClickText(selector, "")
}

// ClickText is Click for the first such element that contains text.
func (p *Page) ClickText(selector, text string) {
	p.t.Helper()
	p.Wait(visible(selector, text))
	p.Settle()
	point := poll[[2]float64](p, fmt.Sprintf(`(element => {
		if (!element) return false;
		element.scrollIntoView({block: "nearest", inline: "nearest"});
		const box = element.getBoundingClientRect();
		const middle = (from, to, limit) => (Math.max(from, 0) + Math.min(to, limit)) / 2;
		return [middle(box.left, box.right, innerWidth), middle(box.top, box.bottom, innerHeight)];
	})(%s)`, visible(selector, text)))
	Run(p, "clicking "+selector, chromedp.MouseClickXY(point[0], point[1]))
	p.Settle()
}

// Type replaces the content of a field by typing text into it.
func (p *Page) Type(selector, text string) {
	p.t.Helper()
	p.Click(selector)
	Eval[bool](p, "document.activeElement.select(), true")
	p.Press(cmp.Or(text, kb.Backspace))
}

// Press sends keys, such as "abc" or kb.Enter, to the focused element.
func (p *Page) Press(keys string, modifiers ...chromedp.Modifier) {
	p.t.Helper()
	Run(p, "pressing keys", chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
	p.Settle()
}
