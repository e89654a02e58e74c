// Binlens reads MySQL and MariaDB binary logs from a terminal, with the engine
// that the page uses. Run it without arguments for the list of commands.
package main

import (
	"context"
	"os"
	"runtime/debug"
)

func main() {
	// The live heap is small and exports make much garbage.
	const gcPercent = 400
	debug.SetGCPercent(gcPercent)
	os.Exit(run(context.Background(), os.Args[1:], os.Stdout, os.Stderr))
}
