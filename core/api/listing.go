package api

import (
	"net/http"

	"binlens/core/filter/search"
	"binlens/core/listing"
	"binlens/core/model"
)

func (s *server) routeListing(mux *http.ServeMux) {
	mux.Handle("GET /events", answer(s, s.eventPage))
	mux.Handle("GET /events/locate", answer(s, func(r *request) (model.Landing, error) {
		return s.land(r, r.number("seq", 0))
	}))
	mux.Handle("GET /events/find", answer(s, func(r *request) (model.Landing, error) {
		found, err := r.listing().Find(r.ctx, r.query.Get("to"), r.number("near", 0))
		if err != nil {
			return found, err
		}
		landing, err := s.land(r, found.Seq)
		landing.Note = found.Note
		return landing, err
	}))
}

// listing returns the event table without the filter.
func (r *request) listing() listing.Listing {
	return listing.Listing{Log: r.log, Zone: r.zone(), Show: r.show()}
}

// eventPage answers as soon as the rows are found. A request for the total
// alone waits a moment for more, since the page asks again at once.
func (s *server) eventPage(r *request) (model.Page[model.EventRow], error) {
	l, from, count := r.listing(), r.number("from", 0), r.number("count", 0)
	if spec := r.filter(); !spec.IsZero() {
		var wanted int64
		if count > 0 {
			wanted = from + count
		}
		found, err := s.poll(r, wanted)
		if err != nil {
			return model.Page[model.EventRow]{}, err
		}
		l.Matches = &listing.Matches{Filter: spec, Ends: found.Ends, Growing: !found.Finished && !r.query.Has("paused")}
	}
	return l.Page(r.ctx, from, int(count))
}

// land waits for the search to pass an event, and returns its row.
func (s *server) land(r *request, seq int64) (model.Landing, error) {
	l := r.listing()
	if spec := r.filter(); !spec.IsZero() {
		found, err := s.search(r.ctx, r, func(found search.Result) bool { return len(found.Ends) > r.log.BlockOf(seq) })
		if err != nil {
			return model.Landing{}, err
		}
		l.Matches = &listing.Matches{Filter: spec, Ends: found.Ends}
	}
	return l.Land(r.ctx, seq)
}
