package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"sync/atomic"
	"time"

	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/show"
)

var errNoLog = errors.New("no log is open")

// request is a question about the open history.
type request struct {
	ctx   context.Context
	log   *index.Log
	query url.Values
	err   error // the first parameter that could not be read
	// gauge is that of the pass which the request runs or waits for.
	gauge atomic.Pointer[index.Gauge]
}

// number reads an integer parameter. A bad one fails the request.
func (r *request) number(name string, absent int64) int64 {
	text := r.query.Get(name)
	if text == "" {
		return absent
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil && r.err == nil {
		r.err = fmt.Errorf("%s must be a number", name)
	}
	return n
}

// zone returns the time zone in which the page shows and reads times. A bad one fails the request.
func (r *request) zone() *time.Location {
	zone, err := model.ParseZone(r.query.Get("zone"))
	if err != nil {
		r.err = cmp.Or(r.err, err)
		return time.UTC
	}
	return zone
}

// masked reports whether values and literals must be left out of the answer.
func (r *request) masked() bool { return r.query.Has("mask") }

// show says what the answer may hold. Passwords are hidden unless the request asks for them.
func (r *request) show() show.Options {
	return show.Options{Masked: r.masked(), Revealed: r.query.Get("reveal") == "1"}
}

// filter reads the page's filter. A mistake in it fails the request.
func (r *request) filter() filter.Spec {
	spec := filter.Spec{Text: r.query.Get("filter"), Zone: r.query.Get("zone")}
	if err := spec.Check(); err != nil && r.err == nil {
		r.err = err
	}
	return spec
}

func (s *server) request(r *http.Request) (*request, error) {
	log := s.session.Log()
	if log == nil {
		return nil, errNoLog
	}
	return &request{ctx: r.Context(), log: log, query: r.URL.Query()}, nil
}

// answer serves the result of a question as JSON, or its error as text.
func answer[T any](s *server, question func(r *request) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var result T
		err := s.ask(r, func(req *request) (err error) {
			result, err = question(req)
			return err
		})
		reply(w, result, err)
	}
}

// ask is the part of answer that need not be compiled once for each type of result.
func (s *server) ask(r *http.Request, question func(*request) error) error {
	req, err := s.request(r)
	if err != nil {
		return err
	}
	defer s.progress.follow(req, r.URL.RequestURI())()
	if err = question(req); req.err != nil {
		return req.err
	}
	return err
}

// writable is a script or an export that is ready to be written.
type writable interface {
	Write(ctx context.Context, w io.Writer) error
}

// download serves a file as it is written. A failure part way is told in the trailer "Error".
func download[F writable](s *server, prepare func(r *request, hr *http.Request) (F, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, hr *http.Request) {
		r, err := s.request(hr)
		if err != nil {
			fail(w, err)
			return
		}
		if file, err := prepare(r, hr); err != nil {
			fail(w, err)
		} else if err := file.Write(r.ctx, w); err != nil {
			w.Header().Set(http.TrailerPrefix+"Error", err.Error())
		}
	}
}

func reply[T any](w http.ResponseWriter, result T, err error) {
	if err != nil {
		fail(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	// Writing fails only when the caller has gone.
	_ = json.NewEncoder(w).Encode(result)
}

func fail(w http.ResponseWriter, err error) {
	code := http.StatusBadRequest
	if errors.Is(err, index.ErrNotFound) || errors.Is(err, errNoLog) {
		code = http.StatusNotFound
	}
	http.Error(w, err.Error(), code)
}
