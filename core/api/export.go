package api

import (
	"net/http"

	"binlens/core/export"
	"binlens/core/model"
	"binlens/core/pitr"
	"binlens/core/replay"
)

func (s *server) routeExport(mux *http.ServeMux) {
	mux.HandleFunc("GET /export/preview", answer(s, previewExport))
	mux.HandleFunc("GET /export/recovery", answer(s, func(r *request) (model.RecoveryCommands, error) {
		return pitr.Commands(r.ctx, r.log, r.filter())
	}))
	mux.HandleFunc("GET /export", func(w http.ResponseWriter, hr *http.Request) {
		var file export.File
		r, err := s.request(hr)
		if err == nil {
			file, err = r.export()
		}
		if err != nil {
			fail(w, err)
		} else if err := file.Write(r.ctx, w); err != nil {
			w.Header().Set(http.TrailerPrefix+"Error", err.Error())
		}
	})
}

func (r *request) export() (export.File, error) {
	options := replay.Options{Filter: r.filter(), Whole: r.query.Has("whole"), GTIDs: r.query.Has("gtids"), Partial: r.query.Has("partial")}
	if r.err != nil {
		return export.File{}, r.err
	}
	return export.Prepare(r.ctx, r.log, model.ExportFormat(r.query.Get("format")), options)
}

func previewExport(r *request) (model.ExportPreview, error) {
	file, err := r.export()
	if err != nil {
		return model.ExportPreview{}, err
	}
	return file.Preview(r.ctx, r.show())
}
