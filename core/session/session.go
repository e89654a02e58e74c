// Package session holds the open files of one engine. It recognises them,
// indexes them in the background and hands out snapshots of the history. The
// page and the CLI both start here.
package session

import (
	"context"
	"slices"
	"sync"

	"binlens/core/decode"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/pool"
)

// Session is safe for concurrent use.
type Session struct {
	host     Host
	workshop *decode.Workshop

	mu      sync.Mutex
	status  model.Status
	log     *index.Log
	loaded  *loaded // the last opening that ran to its end
	cancel  context.CancelFunc
	opening int           // which call of Open may still publish
	changed chan struct{} // closed at the next revision
}

// New returns a session with no files.
func New(host Host) *Session {
	return &Session{
		host: host, workshop: &decode.Workshop{Open: host.Open, Preload: host.Preload, Breathe: host.Breathe},
		status: model.Status{State: model.StateEmpty}, cancel: func() {}, changed: make(chan struct{}),
	}
}

// Server returns the part of this engine that works for another one. It offers
// indexing and the given jobs.
func (s *Session) Server(jobs ...pool.Servable[decode.Catalog]) *pool.Server[decode.Catalog] {
	return pool.NewServer(s.workshop.Attach, append(jobs, index.ScanTask())...)
}

// Open replaces the open files and starts to index them.
func (s *Session) Open(request model.OpenRequest) {
	ctx, cancel := context.WithCancel(context.Background())
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cancel()
	s.opening++
	job := &opening{session: s, number: s.opening, request: request, earlier: s.loaded}
	s.cancel, s.log, s.loaded = cancel, nil, nil
	s.status = model.Status{State: model.StateLoading, Revision: s.status.Revision, Generation: s.status.Generation + 1}
	if len(request.Files) == 0 {
		s.status.State = model.StateEmpty
		s.workshop.Forget()
	} else {
		go job.run(ctx)
	}
	s.announce()
}

// Cancel stops the indexing. What is indexed stays readable.
func (s *Session) Cancel() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cancel()
}

func (s *Session) announce() {
	s.status.Revision++
	close(s.changed)
	s.changed = make(chan struct{})
}

// Log returns the history as far as it is indexed, or nil if there is none yet.
func (s *Session) Log() *index.Log {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log
}

// Status waits for a status whose revision is above the given one. Pass -1 not to wait.
func (s *Session) Status(ctx context.Context, after int64) (model.Status, error) {
	for {
		s.mu.Lock()
		status, changed := s.status, s.changed
		s.mu.Unlock()
		if status.Revision > after {
			status.Inputs = slices.Clone(status.Inputs)
			return status, nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return status, ctx.Err()
		}
	}
}

// Wait returns the status once nothing is loading.
func (s *Session) Wait(ctx context.Context) (model.Status, error) {
	status, err := s.Status(ctx, -1)
	for err == nil && status.State == model.StateLoading {
		status, err = s.Status(ctx, status.Revision)
	}
	return status, err
}
