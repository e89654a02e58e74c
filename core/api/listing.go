package api

import (
	"net/http"

	"binlens/core/listing"
	"binlens/core/model"
)

func (s *server) routeListing(mux *http.ServeMux) {
	mux.Handle("GET /events", answer(s, func(r *request) (model.Page[model.EventRow], error) {
		return s.listing(r).Page(r.ctx, r.number("from", 0), int(r.number("count", 0)))
	}))
	mux.Handle("GET /events/locate", answer(s, func(r *request) (model.Landing, error) {
		return s.listing(r).Land(r.ctx, r.number("seq", 0))
	}))
	mux.Handle("GET /events/find", answer(s, func(r *request) (model.Landing, error) {
		return s.listing(r).Find(r.ctx, r.query.Get("to"), r.number("near", 0))
	}))
}

func (s *server) listing(r *request) listing.Listing {
	return listing.Listing{Log: r.log, Zone: r.zone(), Masked: r.masked()}
}
