//go:build js && wasm

// Command engine is the program in each Web Worker.
package main

import (
	"binlens/core/api"
	"binlens/wasm/worker"
)

func main() {
	worker.Serve(api.New(worker.NewHost()))
}
