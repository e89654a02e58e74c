// Package api serves the engine over HTTP. In a browser the handler runs inside
// a Web Worker, so no request leaves the tab.
package api

import (
	"net/http"

	"binlens/core/session"
)

// New returns the handler of one engine.
func New(_ session.Host) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /status", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(`{"state":"empty"}`))
	})
	return mux
}
