package api

import (
	"cmp"
	"encoding/json"
	"net/http"

	"binlens/core/model"
	"binlens/core/undo"
)

// planUndo applies the options in a request's body to the analysis of its
// filter. That is kept, so that deciding a conflict reads no logs.
func (s *server) planUndo(r *request, hr *http.Request) (*undo.Plan, error) {
	var options model.UndoOptions
	spec := r.filter()
	if err := cmp.Or(r.err, json.NewDecoder(hr.Body).Decode(&options)); err != nil {
		return nil, err
	}
	analysis, err := s.undo.keyed(r, filterKey(spec), func() (*undo.Analysis, error) {
		return undo.Analyse(r.ctx, r.log, undo.Request{Filter: spec, Columns: true})
	})
	if err != nil {
		return nil, err
	}
	return analysis.Plan(options)
}

func (s *server) routeUndo(mux *http.ServeMux) {
	mux.HandleFunc("POST /undo/plan", func(w http.ResponseWriter, hr *http.Request) {
		answer(s, func(r *request) (model.UndoReview, error) {
			plan, err := s.planUndo(r, hr)
			if err != nil {
				return model.UndoReview{}, err
			}
			return plan.Review(r.ctx, int(r.number("from", 0)), r.show())
		})(w, hr)
	})
	mux.HandleFunc("POST /undo/script", download(s, s.planUndo))
}
