package api

import (
	"net/http"

	"binlens/core/analysis/history"
	"binlens/core/model"
)

func (s *server) routeHistory(mux *http.ServeMux) {
	mux.Handle("GET /history", answer(s, func(r *request) (model.History, error) {
		q := model.HistoryQuery{Row: r.query.Get("row"), Table: r.query.Get("table"), Where: r.query.Get("where"), By: r.query.Get("by")}
		trace, err := s.histories.Find(r.ctx, r.log, q)
		if err != nil {
			return model.History{}, err
		}
		return trace.Report(r.ctx, history.View{
			Holder: int(r.number("holder", 0)), From: int(r.number("from", 0)), Count: int(r.number("count", history.MaxPage)),
			Step: int(r.number("step", 0)), Moment: r.query.Get("at"), Zone: r.zone(), Filter: r.filter(), Show: r.show(),
		})
	}))
	mux.Handle("GET /history/tables", answer(s, func(r *request) ([]model.HistoryTable, error) { return history.Tables(r.log), nil }))
	mux.Handle("GET /history/latest", answer(s, func(r *request) ([]model.RecentChange, error) {
		return history.Latest(r.ctx, r.log, r.filter(), r.query.Get("table"), r.show())
	}))
}
