package api

import (
	"fmt"
	"net/http"
	"sync"

	"binlens/core/export"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/pitr"
	"binlens/core/replay"
)

// lastExport keeps the latest survey, so that saving does not repeat that of the preview.
type lastExport struct {
	sync.Mutex
	log  *index.Log
	key  string
	file export.File
}

// forget lets go of the logs.
func (l *lastExport) forget() {
	l.Lock()
	defer l.Unlock()
	l.log, l.file = nil, export.File{}
}

func (s *server) routeExport(mux *http.ServeMux) {
	last := &s.export
	mux.HandleFunc("GET /export/preview", answer(s, last.preview))
	mux.HandleFunc("GET /export/recovery", answer(s, func(r *request) (model.RecoveryCommands, error) {
		return pitr.Commands(r.ctx, r.log, r.filter())
	}))
	mux.HandleFunc("GET /export", download(s, func(r *request, _ *http.Request) (*export.File, error) {
		file, err := last.prepare(r)
		return &file, err
	}))
}

func (l *lastExport) prepare(r *request) (export.File, error) {
	options := replay.Options{Filter: r.filter(), Whole: r.query.Has("whole"), GTIDs: r.query.Has("gtids"), Partial: r.query.Has("partial")}
	if r.err != nil {
		return export.File{}, r.err
	}
	format := model.ExportFormat(r.query.Get("format"))
	l.Lock()
	defer l.Unlock()
	if key := fmt.Sprintf("%q %#v", format, options); l.log != r.log || l.key != key {
		file, err := export.Prepare(r.ctx, r.log, format, options)
		if err != nil {
			return file, err
		}
		l.log, l.key, l.file = r.log, key, file
	}
	return l.file, nil
}

func (l *lastExport) preview(r *request) (model.ExportPreview, error) {
	file, err := l.prepare(r)
	if err != nil {
		return model.ExportPreview{}, err
	}
	return file.Preview(r.ctx, r.show())
}
