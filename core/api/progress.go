package api

import (
	"net/http"
	"sync"

	"binlens/core/index"
)

// progress lets the page ask how far another of its requests has come.
type progress struct {
	mu      sync.Mutex
	running map[*request]string // by path and query
}

// follow lists a request until the returned function is called.
func (p *progress) follow(r *request, uri string) (done func()) {
	gauge := new(index.Gauge)
	r.ctx = index.WithGauge(r.ctx, gauge)
	r.gauge.Store(gauge)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.running[r] = uri
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.running, r)
	}
}

// ServeHTTP answers in thousandths, with 0 for a request that is not running.
func (p *progress) ServeHTTP(w http.ResponseWriter, hr *http.Request) {
	var done int64
	of := hr.URL.Query().Get("of")
	p.mu.Lock()
	for r, uri := range p.running {
		if uri == of {
			done = max(done, r.gauge.Load().Thousandths())
		}
	}
	p.mu.Unlock()
	reply(w, done, nil)
}
