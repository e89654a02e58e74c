package site

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"text/template"
)

// page fills in index.html. Its style and scripts are inline, so the first
// paint needs one request and the policy can name each by its hash.
type page struct {
	template string

	Policy, Icon, Style string
	// Runtime runs on the page and in the workers, before Boot or Worker.
	Runtime, Worker, Boot string
	Assets                []asset
}

// asset tells public/boot.js where to find a file.
type asset struct {
	Name, URL string
	Gzipped   bool
}

func readPage(root, goroot string) (page, error) {
	vugu, err := goOutput(root, nil, "list", "-f", "{{.Dir}}", "github.com/vugu/vugu/domrender")
	if err != nil {
		return page{}, err
	}
	var text textReader
	public := func(name string) string { return text.read(root, "public", name) }
	// Vugu drops these lines too, from the copy that it would eval.
	renderer := regexp.MustCompile(`(?m)^\s*/\*DEBUG.*\n`).ReplaceAllString(text.read(vugu, "renderer-js-script.js"), "")
	p := page{
		template: text.read(root, "index.html"),
		Icon:     dataURL("image/svg+xml", []byte(public("icon.svg"))),
		Runtime:  text.read(goroot, "lib", "wasm", "wasm_exec.js") + public("program.js"),
		Worker:   public("worker.js"),
		Boot:     renderer + ";\n" + public("pick.js") + public("boot.js"),
	}
	styles, err := readFiles(filepath.Join(root, "public", "css"), "*.css")
	for _, name := range styles.Names() {
		p.Style += public(filepath.Join("css", name))
	}
	return p, errors.Join(err, text.err)
}

// textReader reads source files and remembers its failures.
type textReader struct{ err error }

// read returns a file with its line ends as a browser hashes them.
func (r *textReader) read(path ...string) string {
	content, err := os.ReadFile(filepath.Join(path...))
	r.err = errors.Join(r.err, err)
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

// render returns the page, allowed to fetch its assets from assetSource until
// it has booted.
func (p page) render(assets []asset, assetSource string) ([]byte, error) {
	if end := regexp.MustCompile(`(?i)</script|</style|<!--`).FindString(p.Style + p.Runtime + p.Worker + p.Boot); end != "" {
		return nil, fmt.Errorf("a script or stylesheet holds %q, which cannot be inlined", end)
	}
	p.Assets = assets
	p.Policy = strings.Join([]string{
		"default-src 'none'",
		"script-src 'wasm-unsafe-eval' " + hashSource(p.Runtime) + " " + hashSource(p.Boot),
		"style-src " + hashSource(p.Style),
		"connect-src " + assetSource,
		"img-src data:",
		"worker-src blob:",
		"base-uri 'none'",
		"form-action 'none'",
	}, "; ")
	layout, err := template.New("index.html").Parse(p.template)
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = layout.Execute(&html, p)
	return html.Bytes(), err
}

func hashSource(inline string) string {
	sum := sha256.Sum256([]byte(inline))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func dataURL(mediaType string, content []byte) string {
	return "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(content)
}
