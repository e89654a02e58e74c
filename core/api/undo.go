package api

import (
	"cmp"
	"encoding/json"
	"net/http"
	"sync"

	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/undo"
)

// lastUndo keeps the latest analysis, so that deciding a conflict reads no logs.
type lastUndo struct {
	sync.Mutex
	log          *index.Log
	filter, zone string
	analysis     *undo.Analysis
}

// plan applies the options in a request's body to the analysis of its filter.
func (l *lastUndo) plan(r *request, hr *http.Request) (*undo.Plan, error) {
	var options model.UndoOptions
	spec := r.filter()
	if err := cmp.Or(r.err, json.NewDecoder(hr.Body).Decode(&options)); err != nil {
		return nil, err
	}
	l.Lock()
	defer l.Unlock()
	if l.analysis == nil || l.log != r.log || l.filter != spec.Text || l.zone != spec.Zone {
		l.log, l.filter, l.zone, l.analysis = r.log, spec.Text, spec.Zone, nil
		var err error
		if l.analysis, err = undo.Analyse(r.ctx, r.log, undo.Request{Filter: spec, Columns: true}); err != nil {
			return nil, err
		}
	}
	return l.analysis.Plan(options)
}

// forget lets go of the logs.
func (l *lastUndo) forget() {
	l.Lock()
	defer l.Unlock()
	l.log, l.analysis = nil, nil
}

func (s *server) routeUndo(mux *http.ServeMux) {
	last := &s.undo
	mux.HandleFunc("POST /undo/plan", func(w http.ResponseWriter, hr *http.Request) {
		answer(s, func(r *request) (model.UndoReview, error) {
			plan, err := last.plan(r, hr)
			if err != nil {
				return model.UndoReview{}, err
			}
			return plan.Review(r.ctx, int(r.number("from", 0)), r.show())
		})(w, hr)
	})
	mux.HandleFunc("POST /undo/script", download(s, last.plan))
}
