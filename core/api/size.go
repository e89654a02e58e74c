package api

import (
	"context"
	"net/http"

	"binlens/core/analysis/size"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/model"
)

// sizeRows is the most tables, and columns, that the page lists.
const sizeRows = 300

func (s *server) routeSize(mux *http.ServeMux) {
	mux.Handle("GET /size", answer(s, func(r *request) (model.SizeReport, error) {
		tally, err := s.sizes.get(r, func(ctx context.Context, log *index.Log, spec filter.Spec) (*size.Tally, error) {
			return size.Measure(ctx, log, spec, size.Settings{})
		})
		if err != nil {
			return model.SizeReport{}, err
		}
		return tally.Report(sizeRows), nil
	}))
}
