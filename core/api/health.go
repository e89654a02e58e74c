package api

import (
	"net/http"

	"binlens/core/analysis/problems"
	"binlens/core/analysis/recovery"
	"binlens/core/model"
)

func (s *server) routeHealth(mux *http.ServeMux) {
	mux.Handle("GET /problems", answer(s, func(r *request) (model.Health, error) {
		status, err := s.session.Status(r.ctx, -1)
		if err != nil {
			return model.Health{}, err
		}
		health, err := problems.Examine(r.ctx, r.log, status.Inputs)
		return r.show().Health(health), err
	}))
	mux.Handle("GET /recovery", answer(s, func(r *request) ([]model.Recovery, error) {
		servers, err := recovery.Of(r.ctx, r.log)
		for _, server := range servers {
			for i, xa := range server.Prepared {
				server.Prepared[i].XID = r.show().Message(xa.XID)
			}
		}
		return servers, err
	}))
}
