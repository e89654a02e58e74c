// Package api serves the engine over HTTP. In a browser the handler runs inside
// a Web Worker, so no request leaves the tab. Handlers only read parameters and
// call the packages that hold the logic, which the CLI calls too.
package api

import (
	"net/http"

	"binlens/core/analysis/history"
	"binlens/core/analysis/size"
	"binlens/core/decode"
	"binlens/core/export"
	"binlens/core/filter/search"
	"binlens/core/model"
	"binlens/core/pool"
	"binlens/core/session"
	"binlens/core/undo"
)

// server is the state of one engine.
type server struct {
	session   *session.Session
	worker    *pool.Server[decode.Catalog]
	progress  progress
	searches  search.Recent
	workload  workload
	histories history.Recent
	sizes     latest[size.Tally]
	sensitive latest[model.Sensitive]
	undo      latest[undo.Analysis]
	export    latest[export.File]
}

// New returns the handler of one engine.
func New(host session.Host) http.Handler {
	s := &server{session: session.New(host), progress: progress{running: map[*request]string{}}}
	s.worker = s.session.Server(jobs()...)
	mux := http.NewServeMux()
	mux.Handle("GET /progress", &s.progress)
	s.routeSession(mux)
	s.routeListing(mux)
	s.routeInspect(mux)
	s.routeFilter(mux)
	s.routeCaveats(mux)
	s.routeHistory(mux)
	s.routeSize(mux)
	s.routeHealth(mux)
	s.routeCompare(mux)
	s.routeUndo(mux)
	s.routeWorkload(mux)
	s.routeExport(mux)
	s.routePrivacy(mux)
	return mux
}
