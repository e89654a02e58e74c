//go:build js && wasm

// Command wasm is the views on the page, and the engine in each Web Worker.
// They are one program so that Go's runtime and the packages they share are
// downloaded and compiled once, which saves 1.1 MB gzipped.
package main

import (
	"binlens/core/api"
	"binlens/ui/app"
	"binlens/wasm/page"
	"binlens/wasm/worker"
)

func main() {
	if worker.Inside() {
		worker.Serve(api.New(worker.NewHost()))
		return
	}
	host := page.NewHost()
	panic(host.Run(app.New(host)))
}
