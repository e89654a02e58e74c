package api

import (
	"cmp"
	"net/http"

	"binlens/core/inspect"
	"binlens/core/model"
)

func (s *server) routeInspect(mux *http.ServeMux) {
	cache := new(inspect.Cache)
	on := func(r *request) inspect.Inspector {
		return inspect.Inspector{Log: r.log, Show: r.show(), Filter: r.filter(), Cache: cache}
	}
	mux.Handle("GET /event", answer(s, func(r *request) (model.EventDetail, error) {
		return on(r).Detail(r.ctx, r.number("seq", 0))
	}))
	mux.Handle("GET /event/rows", answer(s, func(r *request) (model.Page[model.RowLine], error) {
		return on(r).Rows(r.ctx, r.number("seq", 0), r.number("from", 0), int(r.number("count", 0)))
	}))
	mux.Handle("GET /event/row", answer(s, func(r *request) (model.RowChange, error) {
		return on(r).Row(r.ctx, r.number("seq", 0), int(r.number("row", 0)))
	}))
	mux.Handle("GET /event/row/json", answer(s, func(r *request) (string, error) {
		return on(r).RowJSON(r.ctx, r.number("seq", 0), int(r.number("row", 0)))
	}))
	mux.Handle("GET /event/fields", answer(s, func(r *request) ([]model.Field, error) {
		return on(r).Fields(r.ctx, r.number("seq", 0), model.BufferKind(r.query.Get("buffer")), r.number("at", -1))
	}))
	mux.Handle("GET /event/hex", answer(s, func(r *request) (model.Page[model.HexLine], error) {
		return on(r).Hex(r.ctx, r.number("seq", 0), model.BufferKind(r.query.Get("buffer")), r.number("from", 0), int(r.number("count", 0)))
	}))
	mux.Handle("GET /event/picture", answer(s, func(r *request) (model.Picture, error) {
		return on(r).Picture(r.ctx, r.number("seq", 0), model.PictureKind(r.query.Get("kind")), int(r.number("from", -1)))
	}))
	mux.Handle("GET /event/content", answer(s, func(r *request) (model.Content, error) {
		return on(r).Content(r.ctx, r.target(), model.Form(r.query.Get("form")), r.number("from", 0), r.number("size", 0))
	}))
	mux.Handle("GET /event/content/hex", answer(s, func(r *request) (model.Page[model.HexLine], error) {
		return on(r).ContentHex(r.ctx, r.target(), r.number("from", 0), int(r.number("count", 0)))
	}))
	mux.HandleFunc("GET /event/content/file", func(w http.ResponseWriter, hr *http.Request) {
		var data []byte
		r, err := s.request(hr)
		if err == nil {
			data, err = on(r).WholeContent(r.ctx, r.target(), model.Form(r.query.Get("form")))
			err = cmp.Or(r.err, err)
		}
		if err != nil {
			fail(w, err)
			return
		}
		// Writing fails only when the caller has gone.
		_, _ = w.Write(data)
	})
}

// target reads which value or statement is meant.
func (r *request) target() inspect.Target {
	return inspect.Target{Seq: r.number("seq", 0), Image: r.query.Get("image"), Row: int(r.number("row", 0)), Column: int(r.number("column", 0))}
}
