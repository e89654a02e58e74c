package platform

import (
	"fmt"
	"strings"
	"testing"

	"binlens/internal/browser"
)

const (
	failing = "/lines?count=20000&fail=the+log+is+cut"
	endless = "/lines?count=9000000000"
)

func save(p *browser.Page, path string) string {
	return browser.Eval[string](p, fmt.Sprintf("probe.save(%q)", path))
}

// cancelledSave cancels a save that is under way, and waits for its handler to end.
func cancelledSave(p *browser.Page) string {
	browser.Eval[bool](p, fmt.Sprintf("probe.written = 0, window.saving = probe.save(%q), true", endless))
	p.Wait("probe.written > 0")
	result := browser.Eval[string](p, "probe.cancel(), saving")
	awaitAnswer(p, "/task/busy", "0")
	return result
}

func TestSaveAsDownload(t *testing.T) {
	p := openProbe(t)
	expect(t, "a late failure", save(p, failing), "error: the log is cut")
	expect(t, "a refusal", save(p, "/missing"), "error: 404 page not found")
	expect(t, "a cancelled save", cancelledSave(p), "error: context canceled")
	for _, count := range []int{30000, 0} {
		name, content := p.Download(func() { expect(t, "a save", save(p, fmt.Sprint("/lines?count=", count)), "saved") })
		expect(t, "its name", name, "saved.txt")
		expect(t, "its content", string(content), lines(count))
	}
	p.Settle()
	expect(t, "downloads", strings.Join(p.Downloads(), " "), "saved.txt saved.txt")
}

// The browser's private file system gives real file handles without a dialog.
func TestSaveToDisk(t *testing.T) {
	p := openProbe(t)
	browser.Eval[bool](p, `navigator.storage.getDirectory().then(folder => {
		Object.defineProperty(navigator, "webdriver", {value: false});
		window.showSaveFilePicker = ({suggestedName}) => folder.getFileHandle(suggestedName, {create: true});
		window.saved = () => folder.getFileHandle("saved.txt").then(handle => handle.getFile()).then(file => file.text(), () => "no file");
		return true;
	})`)
	saved := func() string { return browser.Eval[string](p, "saved()") }

	expect(t, "a late failure", save(p, failing), "error: the log is cut")
	expect(t, "what it leaves", saved(), "no file")
	expect(t, "a cancelled save", cancelledSave(p), "error: context canceled")
	expect(t, "what it leaves", saved(), "no file")
	expect(t, "a save", save(p, "/lines?count=30000"), "saved")
	expect(t, "its content", saved(), lines(30000))
	expect(t, "its progress", browser.Eval[int](p, "probe.written"), len(lines(30000)))

	browser.Eval[bool](p, `window.showSaveFilePicker = () => Promise.reject(new DOMException("", "AbortError")), true`)
	expect(t, "a dismissed dialog", save(p, endless), "error: context canceled")
	expect(t, "downloads", len(p.Downloads()), 0)
}
