//go:build js && wasm

package page

import (
	"syscall/js"
	"time"

	"honnef.co/go/js/dom/v2"

	"binlens/wasm/jsutil"
)

// downloadGrace is how long the browser gets to start a download.
const downloadGrace = time.Minute

// download gathers a file as Blobs, which the browser may keep on disk, and
// offers it only once it is whole.
type download struct {
	document dom.Document
	name     string
	parts    []js.Value
}

func (d *download) write(chunk js.Value) error {
	d.parts = append(d.parts, js.Global().Get("Blob").New(jsutil.Array(chunk)))
	return nil
}

func (d *download) commit() error {
	options := jsutil.Object(jsutil.Fields{"type": js.ValueOf("application/octet-stream")})
	whole := js.Global().Get("Blob").New(jsutil.Array(d.parts...), options)
	// A Blob that the browser had no room for only says so when it is read.
	if _, err := jsutil.Await(whole.Call("slice", -1).Call("arrayBuffer")); err != nil {
		return writeError(err)
	}
	urls := js.Global().Get("URL")
	url := urls.Call("createObjectURL", whole)
	time.AfterFunc(downloadGrace, func() { urls.Call("revokeObjectURL", url) })

	anchor := d.document.CreateElement("a").(dom.HTMLElement)
	anchor.SetAttribute("href", url.String())
	anchor.SetAttribute("download", d.name)
	anchor.Click()
	return nil
}

func (d *download) discard() { d.parts = nil }
