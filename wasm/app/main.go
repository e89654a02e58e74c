//go:build js && wasm

// Command app is the program on the page.
package main

import (
	"binlens/ui/app"
	"binlens/wasm/page"
)

func main() {
	host := page.NewHost()
	panic(host.Run(app.New(host)))
}
