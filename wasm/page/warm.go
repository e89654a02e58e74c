//go:build js && wasm

package page

import (
	"context"
	"syscall/js"

	"binlens/core/model"
	"binlens/ui/bridge"
	"binlens/wasm/jsutil"
)

// warm has the browser optimise the code of an opening, which the page and all
// workers share, while the user chooses files. If it fails, the first opening is only slower.
func (h *Host) warm() {
	global, sample := js.Global(), h.boot.Get("samples").Call("get", "shop.000001.gz")
	if sample.IsUndefined() {
		return
	}
	// Unpacked, it is read as most logs are.
	unpacked := sample.Call("stream").Call("pipeThrough", global.Get("DecompressionStream").New("gzip"))
	content, err := jsutil.Await(global.Get("Response").New(unpacked).Call("blob"))
	if err != nil {
		return
	}
	file := h.register(global.Get("File").New(jsutil.Array(content), "warm"))[0]
	_, _ = bridge.Fetch[model.Page[model.EventRow]](context.Background(), h, bridge.Request{Method: "POST", Path: "/warm?file=" + file.Handle})
}
