package api

import (
	"net/http"
	"strings"

	"binlens/core/analysis/caveats"
	"binlens/core/model"
)

func (s *server) routeCaveats(mux *http.ServeMux) {
	mux.Handle("GET /caveats", answer(s, func(r *request) ([]model.Caveat, error) {
		var kinds []model.CaveatKind
		for _, kind := range strings.Fields(r.query.Get("kinds")) {
			kinds = append(kinds, model.CaveatKind(kind))
		}
		return caveats.Of(r.log, r.filter(), kinds...)
	}))
}
