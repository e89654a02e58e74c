package api

import (
	"context"
	"math"
	"net/http"
	"time"

	"binlens/core/filter"
	"binlens/core/filter/assist"
	"binlens/core/filter/search"
	"binlens/core/model"
)

// The longest that a request waits for more matches before it answers with those so far. Totals
// are asked for again at once, and drawing each answer takes a processor from the search.
const rowsPollTime, totalsPollTime = 50 * time.Millisecond, 200 * time.Millisecond

func (s *server) routeFilter(mux *http.ServeMux) {
	mux.Handle("GET /filter/help", answer(s, func(r *request) (model.FilterHelp, error) {
		spec := filter.Spec{Text: r.query.Get("text"), Zone: r.query.Get("zone")}
		return assist.Help(r.log, spec, int(r.number("caret", 0))), nil
	}))
	mux.Handle("GET /filter/notes", answer(s, func(r *request) ([]string, error) {
		m, err := r.filter().Compile()
		if err != nil || !r.log.Complete {
			return nil, err
		}
		return m.Notes(r.log), nil
	}))
	mux.Handle("GET /filter/search", answer(s, func(r *request) (model.Search, error) {
		// A view that makes its own pass wants only the undecided, so it is spared a search that can find none.
		if r.query.Has("undecided") {
			if m, err := r.filter().Compile(); err != nil || !m.MayBeUndecided(r.log) {
				return model.Search{}, err
			}
		}
		found, err := s.poll(r, 0)
		return found.Search, err
	}))
}

// search returns what the request's filter has found, once that is enough.
// With the parameter "paused", it stops the search instead.
func (s *server) search(ctx context.Context, r *request, enough func(search.Result) bool) (search.Result, error) {
	spec := r.filter()
	if r.err != nil {
		return search.Result{}, r.err
	}
	status, err := s.session.Status(r.ctx, -1)
	if err != nil {
		return search.Result{}, err
	}
	running := s.searches.Of(r.log, spec, status.State == model.StateLoading)
	if r.query.Has("paused") {
		return running.Pause(), nil
	}
	return running.Await(ctx, enough)
}

// poll is search for a caller that will ask again, and wants so many matches or, for 0, only the totals.
// It answers at once when the first match turns up.
func (s *server) poll(r *request, wanted int64) (search.Result, error) {
	// A search has no size until it has chosen its blocks.
	before, err := s.search(r.ctx, r, func(found search.Result) bool { return found.Total > 0 })
	if err != nil {
		return before, err
	}
	patience := rowsPollTime
	if wanted == 0 {
		patience, wanted = totalsPollTime, math.MaxInt64
	}
	ctx, cancel := context.WithTimeout(r.ctx, patience)
	defer cancel()
	return s.search(ctx, r, func(found search.Result) bool {
		return found.Events >= wanted || before.Events == 0 && found.Events > 0
	})
}
