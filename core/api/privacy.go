package api

import (
	"io"
	"net/http"

	"binlens/core/analysis/sensitive"
	"binlens/core/model"
	"binlens/core/report"
)

func (s *server) routePrivacy(mux *http.ServeMux) {
	mux.Handle("GET /sensitive", answer(s, func(r *request) (*model.Sensitive, error) { return s.sensitive.get(r, sensitive.Find) }))
	mux.HandleFunc("GET /report", func(w http.ResponseWriter, hr *http.Request) {
		html, err := s.report(hr)
		if err != nil {
			fail(w, err)
			return
		}
		// Writing fails only when the caller has gone.
		_, _ = io.WriteString(w, html)
	})
}

func (s *server) report(hr *http.Request) (string, error) {
	r, err := s.request(hr)
	if err != nil {
		return "", err
	}
	options := report.Options{Filter: r.filter(), Values: r.query.Get("values") == "1" && !r.masked()}
	status, err := s.session.Status(r.ctx, -1)
	switch {
	case err != nil:
		return "", err
	case r.err != nil:
		return "", r.err
	case !r.log.Complete:
		return "", errStillReading
	}
	return report.HTML(r.ctx, r.log, status.Inputs, options)
}
