package api

import (
	"context"
	"errors"
	"sync"

	"binlens/core/filter"
	"binlens/core/index"
)

var errStillReading = errors.New("the logs have not been read to their end")

// latest keeps the result of one kind of pass for the last filter, so that
// paging, sorting, masking and changing views do not repeat it.
type latest[T any] struct {
	mu   sync.Mutex
	last *pass[T]
}

type pass[T any] struct {
	log    *index.Log
	key    string
	gauge  *index.Gauge
	done   chan struct{}
	result *T
	err    error
}

// get runs the pass for the request's filter, or waits for the one that does.
func (l *latest[T]) get(r *request, run func(context.Context, *index.Log, filter.Spec) (*T, error)) (*T, error) {
	spec := r.filter()
	if r.err != nil {
		return nil, r.err
	}
	if !r.log.Complete {
		return nil, errStillReading
	}
	return l.keyed(r, filterKey(spec), func() (*T, error) { return run(r.ctx, r.log, spec) })
}

func filterKey(spec filter.Spec) string { return spec.Zone + "\x00" + spec.Text }

// keyed is get for a pass that the key tells from others of its kind, and that
// decides for itself what to do with logs that are still being read.
func (l *latest[T]) keyed(r *request, key string, run func() (*T, error)) (*T, error) {
	for {
		p, mine := l.claim(r, key)
		if r.gauge.Store(p.gauge); mine {
			defer close(p.done)
			p.result, p.err = run()
			return p.result, p.err
		}
		select {
		case <-r.ctx.Done():
			return nil, r.ctx.Err()
		case <-p.done:
			if p.err == nil {
				return p.result, nil
			}
		}
	}
}

// claim returns the pass for a key, and whether the caller must run it.
func (l *latest[T]) claim(r *request, key string) (p *pass[T], mine bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if p = l.last; p != nil && p.log == r.log && p.key == key && !p.failed() {
		return p, false
	}
	l.last = &pass[T]{log: r.log, key: key, gauge: index.GaugeOf(r.ctx), done: make(chan struct{}), err: errors.New("the pass did not finish")}
	return l.last, true
}

// failed includes being cancelled by the request that ran it.
func (p *pass[T]) failed() bool {
	select {
	case <-p.done:
		return p.err != nil
	default:
		return false
	}
}

// forget lets go of the logs.
func (l *latest[T]) forget() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.last = nil
}
