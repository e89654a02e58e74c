package api

import (
	"net/http"

	"binlens/core/analysis/hotspots"
	"binlens/core/analysis/lag"
	"binlens/core/analysis/overview"
	"binlens/core/analysis/transactions"
	"binlens/core/model"
)

const (
	// overviewRows is the most tables and DDL statements that the page lists.
	overviewRows = 500
	lagSuspects  = 50
)

// workload answers the questions about what was written: the overview, transactions and lag.
type workload struct {
	activity     latest[overview.Activity]
	hotspots     latest[hotspots.Rankings]
	transactions latest[transactions.List]
	lag          latest[lag.Analysis]
}

func (w *workload) forget() {
	w.activity.forget()
	w.hotspots.forget()
	w.transactions.forget()
	w.lag.forget()
}

func (s *server) routeWorkload(mux *http.ServeMux) {
	w := &s.workload
	mux.Handle("GET /overview", answer(s, w.overview))
	mux.Handle("GET /overview/hotspots", answer(s, w.rankHotspots))
	mux.Handle("GET /overview/definitions", answer(s, func(r *request) ([]model.Definition, error) {
		return overview.Definitions(r.log, r.query.Get("db"), r.query.Get("table"), r.show())
	}))
	mux.Handle("GET /timeline", answer(s, w.timeline))
	mux.Handle("GET /transactions", answer(s, w.listTransactions))
	mux.Handle("GET /transaction", answer(s, func(r *request) (model.TransactionPage, error) {
		return transactions.At(r.ctx, r.log, r.number("seq", 0), r.show())
	}))
	mux.Handle("GET /transaction/steps", answer(s, func(r *request) (model.Page[model.TransactionStep], error) {
		return transactions.Steps(r.ctx, r.log, r.number("seq", 0), r.number("from", 0), r.number("count", 0), r.show())
	}))
	mux.Handle("GET /lag", answer(s, w.explainLag))
}

func (w *workload) overview(r *request) (model.Overview, error) {
	a, err := w.activity.get(r, overview.Measure)
	if err != nil {
		return model.Overview{}, err
	}
	return a.Overview(r.ctx, overview.Options{Show: r.show(), TablesBy: r.query.Get("by"), Limit: overviewRows})
}

func (w *workload) timeline(r *request) (model.Timeline, error) {
	a, err := w.activity.get(r, overview.Measure)
	if err != nil {
		return model.Timeline{}, err
	}
	return a.Timeline(), nil
}

func (w *workload) rankHotspots(r *request) (model.Hotspots, error) {
	rankings, err := w.hotspots.get(r, hotspots.Count)
	if err != nil {
		return model.Hotspots{}, err
	}
	return rankings.Show(r.ctx, r.show())
}

func (w *workload) listTransactions(r *request) (model.Page[model.Transaction], error) {
	list, err := w.transactions.get(r, transactions.Select)
	if err != nil {
		return model.Page[model.Transaction]{}, err
	}
	return list.Page(r.ctx, model.TransactionOrder(r.query.Get("order")), r.number("from", 0), r.number("count", 0), r.show())
}

func (w *workload) explainLag(r *request) (model.Lag, error) {
	analysis, err := w.lag.get(r, lag.Analyse)
	if err != nil {
		return model.Lag{}, err
	}
	return analysis.Show(r.ctx, lagSuspects, r.show())
}
