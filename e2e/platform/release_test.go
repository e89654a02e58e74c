package platform

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"binlens/internal/browser"
	"binlens/internal/fixture"
	"binlens/internal/site"
)

// downloadBudget is the most that the first load may be, gzipped.
const downloadBudget = 4_500_000

var productRelease = sync.OnceValues(func() (site.Files, error) {
	build, err := site.Compile(site.Product)
	if err != nil {
		return nil, err
	}
	return build.Release()
})

func release(t *testing.T) site.Files {
	t.Helper()
	files, err := productRelease()
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func singleFileURL(t *testing.T) string {
	path := writeFile(t, filepath.Join(t.TempDir(), site.SingleFileName), release(t)[site.SingleFileName])
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
}

// knownLog returns a log, and an expression that holds once the event table has
// a row for each event that the server listed in it.
func knownLog(t *testing.T) (paths []string, listed string) {
	scenario := fixture.Get(t, "mysql-8.4/gtid")
	return scenario.Logs, fmt.Sprintf(`document.body.dataset.state === "ready" &&
		document.querySelector('[role=grid][aria-label=Events][aria-rowcount="%d"]')?.textContent.includes("Format_desc")`,
		len(scenario.Events(t)))
}

func TestReleasesOpenALog(t *testing.T) {
	packed := release(t)[site.ZipName]
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "some", "tools"), archive); err != nil {
		t.Fatal(err)
	}
	unpacked := browser.Serve(t, http.FileServer(http.Dir(folder))) + "some/tools/binlens/"

	p := browser.Launch(t)
	logs, listed := knownLog(t)
	for _, address := range []string{unpacked, singleFileURL(t)} {
		p.Navigate(address)
		p.WaitState("empty")
		p.Drop(logs...)
		p.WaitState("ready")
		p.Wait(listed)
	}
	expect(t, "the console", strings.Join(p.Console(), "\n"), "")
}

func TestReleaseIsReproducibleAndSummed(t *testing.T) {
	files := release(t)
	again, err := browser.Product(t).Release()
	if err != nil {
		t.Fatal(err)
	}
	var sums string
	for _, name := range []string{site.LicencesName, site.SingleFileName, site.ZipName} {
		sums += fmt.Sprintf("%x  %s\n", sha256.Sum256(again[name]), name)
	}
	expect(t, "the sums of a second build", string(files[site.SumsName]), sums)

	for name, content := range browser.Hosted(t, browser.Product(t)) {
		if bytes.Contains(content, []byte(browser.Product(t).Root()+"/wasm")) {
			t.Errorf("%s depends on where it was built", name)
		}
	}
	for _, credit := range []string{"The Go Authors", "github.com/vugu/vugu v", "github.com/syumai/workers v", "honnef.co/go/js/dom/v2 v"} {
		if !bytes.Contains(files[site.LicencesName], []byte(credit)) {
			t.Errorf("the licences lack %q", credit)
		}
	}
}

func TestDownloadFitsItsBudget(t *testing.T) {
	files, total := browser.Hosted(t, browser.Product(t)), 0
	for _, name := range files.Names() {
		packed, err := site.Gzip(files[name])
		if err != nil {
			t.Fatal(err)
		}
		t.Logf("%-30s %9d bytes, %8d gzipped", name, len(files[name]), len(packed))
		total += len(packed)
	}
	if total > downloadBudget {
		t.Errorf("the site is %d bytes gzipped, over its budget of %d", total, downloadBudget)
	}
}
