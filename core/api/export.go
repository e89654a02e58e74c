package api

import (
	"fmt"
	"net/http"

	"binlens/core/export"
	"binlens/core/model"
	"binlens/core/pitr"
	"binlens/core/replay"
)

func (s *server) routeExport(mux *http.ServeMux) {
	mux.HandleFunc("GET /export/preview", answer(s, s.previewExport))
	mux.HandleFunc("GET /export/recovery", answer(s, func(r *request) (model.RecoveryCommands, error) {
		return pitr.Commands(r.ctx, r.log, r.filter())
	}))
	mux.HandleFunc("GET /export", download(s, func(r *request, _ *http.Request) (*export.File, error) {
		file, err := s.prepareExport(r)
		return &file, err
	}))
}

// prepareExport keeps the latest survey, so that saving does not repeat that of the preview.
func (s *server) prepareExport(r *request) (export.File, error) {
	options := replay.Options{Filter: r.filter(), Whole: r.query.Has("whole"), GTIDs: r.query.Has("gtids"), Partial: r.query.Has("partial")}
	if r.err != nil {
		return export.File{}, r.err
	}
	format := model.ExportFormat(r.query.Get("format"))
	file, err := s.export.keyed(r, fmt.Sprintf("%q %#v", format, options), func() (*export.File, error) {
		file, err := export.Prepare(r.ctx, r.log, format, options)
		return &file, err
	})
	if err != nil {
		return export.File{}, err
	}
	return *file, nil
}

func (s *server) previewExport(r *request) (model.ExportPreview, error) {
	file, err := s.prepareExport(r)
	if err != nil {
		return model.ExportPreview{}, err
	}
	return file.Preview(r.ctx, r.show())
}
