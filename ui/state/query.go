package state

import (
	"context"
	"net/url"
	"time"

	"binlens/ui/bridge"
)

// Path returns an engine path with the filter, the zone, the privacy switches and
// more parameters, given as names and values in turn. An empty value removes a
// parameter: "filter", "" asks about the whole history.
func (s *State) Path(route string, params ...string) string {
	mask, reveal := "", ""
	if s.Masked {
		mask = "1"
	} else if s.Revealed {
		reveal = "1"
	}
	params = append([]string{"filter", s.Filter, "zone", s.zone.rules, "mask", mask, "reveal", reveal}, params...)
	query := url.Values{}
	for i := 0; i+1 < len(params); i += 2 {
		if query.Del(params[i]); params[i+1] != "" {
			query.Set(params[i], params[i+1])
		}
	}
	return route + "?" + query.Encode()
}

// request is a Query of any type.
type request interface{ abandon() }

// followEvery is long enough that a quick answer costs no second request.
const followEvery = 300 * time.Millisecond

// Progress is how far a Query has come.
type Progress struct {
	Loading bool
	Loaded  bool  // Value holds an answer: while Loading, the one before
	Err     error // of the last request
	// Thousandths of a long pass over the logs are done; 0 if that is not known.
	Thousandths int64
}

// Query keeps one answer from the engine up to date. Its zero value is ready.
type Query[T any] struct {
	Value T
	asker
}

// asker is the part of a Query that need not be compiled once for each type of answer.
type asker struct {
	Progress
	// Live asks again as indexing goes on, not only when it ends.
	Live bool

	asked            question
	masked, revealed bool
	logSet           int64
	cancel           context.CancelFunc
}

// question is everything on which an answer depends.
type question struct {
	path, body        string
	version, revision int64
}

// Get states what the Query should hold; call it on every build, from Compute.
// It asks the engine only when the path, the filter, the zone, the mask or the
// open files have changed, and cancels a request that is no longer wanted.
func (q *Query[T]) Get(s *State, route string, params ...string) {
	q.Ask(s, bridge.Get(s.Path(route, params...)))
}

// Ask is Get for any request that changes nothing in the engine.
func (q *Query[T]) Ask(s *State, req bridge.Request) {
	s.active[q] = true
	if q.mustForget(s) {
		q.Reset()
	}
	if ctx := q.begin(s, req); ctx != nil {
		go func() {
			value, err := bridge.Fetch[T](ctx, s.Host, req)
			q.end(ctx, s, err, func() { q.Value = value })
		}()
	}
}

// mustForget reports whether the answer must not linger until the next one.
func (q *asker) mustForget(s *State) bool {
	return s.Masked && !q.masked || !s.Revealed && q.revealed || q.logSet != s.LogSet()
}

// begin returns the context of a new request, or nil if none is due.
func (q *asker) begin(s *State, req bridge.Request) context.Context {
	q.masked, q.revealed, q.logSet = s.Masked, s.Revealed, s.LogSet()
	next := question{path: req.Path, body: string(req.Body), version: s.Version(), revision: q.asked.revision}
	if q.Live && !q.Loading || next != q.asked {
		next.revision = s.Status.Revision
	}
	if next == q.asked || s.files.opening || s.Status.Events == 0 {
		return nil
	}
	q.abandon()
	ctx, cancel := context.WithCancel(context.Background())
	q.asked, q.cancel, q.Loading, q.Err, q.Thousandths = next, cancel, true, nil, 0
	go q.follow(ctx, s.Host, req.Path)
	return ctx
}

// end keeps an answer, unless its request was abandoned.
func (q *asker) end(ctx context.Context, s *State, err error, keep func()) {
	s.Host.Update(func() {
		if ctx.Err() == nil {
			keep()
			q.Progress = Progress{Loaded: err == nil, Err: err}
			q.cancel()
		}
	})
}

// follow asks how far a request has come, until it ends.
func (p *Progress) follow(ctx context.Context, host bridge.Host, path string) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(followEvery):
		}
		done, err := bridge.Fetch[int64](ctx, host, bridge.Get("/progress?of="+url.QueryEscape(path)))
		if err == nil && done > 0 {
			host.Update(func() {
				if ctx.Err() == nil {
					p.Thousandths = done
				}
			})
		}
	}
}

// Refresh makes the next Get ask again, unless an answer is on its way.
func (q *asker) Refresh() {
	if !q.Loading {
		q.asked = question{}
	}
}

// Reset cancels the request and drops the answer.
func (q *Query[T]) Reset() {
	q.abandon()
	*q = Query[T]{asker: asker{Live: q.Live}}
}

func (q *asker) abandon() {
	if q.Loading {
		q.cancel()
		q.asked, q.Loading = question{}, false
	}
}

// Run sends one request, as for a click, and gives done the answer.
func Run[T any](s *State, req bridge.Request, done func(T, error)) {
	go func() {
		value, err := bridge.Fetch[T](context.Background(), s.Host, req)
		s.Host.Update(func() { done(value, err) })
	}()
}
