package api

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/url"

	"binlens/core/model"
)

func (s *server) routeSession(mux *http.ServeMux) {
	mux.HandleFunc("POST /open", s.open)
	mux.HandleFunc("GET /status", s.status)
	mux.HandleFunc("POST /cancel", func(w http.ResponseWriter, r *http.Request) {
		s.session.Cancel()
		s.status(w, r)
	})
	mux.HandleFunc("POST /task/{task}", s.task)
	mux.HandleFunc("POST /warm", s.warm)
}

// warm runs the code of an opening on a sample, as far as the first rows.
func (s *server) warm(w http.ResponseWriter, r *http.Request) {
	var page model.Page[model.EventRow]
	log, err := s.session.Warm(r.Context(), r.URL.Query().Get("file"))
	if err == nil {
		page, err = s.eventPage(&request{ctx: r.Context(), log: log, query: url.Values{"count": {"500"}}})
	}
	reply(w, page, err)
}

func (s *server) open(w http.ResponseWriter, r *http.Request) {
	var files model.OpenRequest
	if err := json.NewDecoder(r.Body).Decode(&files); err != nil {
		fail(w, err)
		return
	}
	s.searches.Forget()
	s.sensitive.forget()
	s.workload.forget()
	s.histories.Forget()
	s.sizes.forget()
	s.undo.forget()
	s.export.forget()
	s.session.Open(files)
	s.status(w, r)
}

func (s *server) status(w http.ResponseWriter, r *http.Request) {
	req := request{query: r.URL.Query()}
	after := req.number("after", -1)
	if req.err != nil {
		fail(w, req.err)
		return
	}
	status, err := s.session.Status(r.Context(), after)
	reply(w, status, err)
}

func (s *server) task(w http.ResponseWriter, r *http.Request) {
	body := bytes.NewBuffer(make([]byte, 0, max(r.ContentLength, 0)+bytes.MinRead))
	_, err := body.ReadFrom(r.Body)
	if err == nil {
		err = s.worker.Serve(r.Context(), w, r.PathValue("task"), body.Bytes())
	}
	if err != nil {
		fail(w, err)
	}
}
