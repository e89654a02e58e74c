package platform

import (
	"fmt"
	"path/filepath"
	"testing"

	"binlens/internal/browser"
)

const engineReady = `document.body.dataset.state === "empty"`

func TestFirefoxOpensALog(t *testing.T) {
	firefox := browser.LaunchFirefox(t)
	url, reached := watchedSite(t, browser.Hosted(t, browser.Product(t)))
	logs, listed := knownLog(t)
	for _, address := range []string{url, singleFileURL(t)} {
		firefox.Navigate(address)
		firefox.Wait(engineReady)
		firefox.Pick(logs...)
		firefox.Wait(listed)

		expect(t, "connections from the page", firefox.Eval(attempts(url)), "")
		inWorker := fmt.Sprintf(`new Promise(resolve => {
			new Worker(URL.createObjectURL(new Blob([%q]))).onmessage = event => resolve(event.data);
		})`, attempts(url)+".then(open => postMessage(open))")
		expect(t, "connections from a worker", firefox.Eval(inWorker), "")
		expect(t, "requests that arrived", reached.Load(), 0)
	}
}

func TestFirefoxReadsAndStreams(t *testing.T) {
	firefox, content := browser.LaunchFirefox(t), noise(9*mib+123)
	firefox.Navigate(browser.Serve(t, probeSite(t)))
	firefox.Wait(engineReady)
	call := func(path string) string { return firefox.Eval(fmt.Sprintf("probe.call(%q)", path)) }

	expect(t, "a body", firefox.Eval(`probe.echo("größe 表")`), "größe 表")
	expect(t, "an answer of many chunks", call("/lines?count=8000"), lines(8000))
	expect(t, "a late failure", call(failing), "error: the log is cut")
	expect(t, "a save", firefox.Eval(`probe.save("/lines?count=8000")`), "saved")
	firefox.Pick(writeFile(t, filepath.Join(t.TempDir(), "log"), content))
	firefox.Wait("probe.files.length")
	handle := firefox.Eval("probe.files[0].handle")
	for name, reads := range patterns() {
		expect(t, name, call(reads.path(handle)), reads.checksum(content))
	}
}
