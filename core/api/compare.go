package api

import (
	"net/http"

	"binlens/core/analysis/compare"
	"binlens/core/model"
)

func (s *server) routeCompare(mux *http.ServeMux) {
	mux.Handle("GET /servers", answer(s, func(r *request) ([]model.ServerLogs, error) { return compare.Servers(r.log), nil }))
	mux.Handle("GET /compare", answer(s, func(r *request) (model.Comparison, error) {
		pair, err := r.pair()
		if err != nil {
			return model.Comparison{}, err
		}
		return pair.Compare(r.ctx)
	}))
	mux.Handle("GET /compare/match", answer(s, func(r *request) (model.Match, error) {
		pair, err := r.pair()
		if err != nil {
			return model.Match{}, err
		}
		return pair.Match(r.ctx, int(r.number("side", 0)&1), r.query.Get("place"))
	}))
	mux.Handle("GET /compare/contrast", answer(s, func(r *request) (model.Contrast, error) {
		return compare.Contrast(r.ctx, r.log, [2]int64{r.number("a", model.NoEvent), r.number("b", model.NoEvent)}, r.show())
	}))
}

// pair reads which servers are compared, and how.
func (r *request) pair() (*compare.Pair, error) {
	return compare.New(r.ctx, r.log, compare.Options{
		Servers: [2]int{int(r.number("a", 0)), int(r.number("b", 1))},
		Method:  model.MatchMethod(r.query.Get("by")), Marker: r.query.Get("marker"),
	})
}
