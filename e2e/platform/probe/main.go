//go:build js && wasm

// Command probe stands in for the views and the engine, so that tests can drive
// the glue between them into corners that the product does not reach at will.
package main

import "binlens/wasm/worker"

func main() {
	if worker.Inside() {
		serveEngine()
		return
	}
	runPage()
}
