// Package pool runs the pieces of a job side by side and returns the results in
// order. The workers are goroutines, plus other engines where a process has one
// thread, as in a browser. A task is written once and runs on either.
package pool

import (
	"context"
	"runtime"
	"sync"
	"time"
)

const (
	// A second call waiting at a remote keeps it busy while the first result travels.
	callsPerRemote = 2
	// Pieces with bulk are so brief that a remote gets through several before this engine looks up from its own.
	bulkCallsPerRemote = 4
	// Workers may run this far ahead of a slow piece.
	spareResults = 4
	// While remotes work, this engine stays free that long to get the first result on screen.
	firstResultPause = 120 * time.Millisecond
	// And for as long as the user is at work, which it checks this often.
	inUsePause = 20 * time.Millisecond
)

// Remote is another engine. Call hands the body to its Server.
type Remote interface {
	Call(ctx context.Context, task string, body []byte) ([]byte, error)
}

// Task is work on an environment E that every worker has a copy of.
// P and R travel by gob, so only their exported fields count.
type Task[E, P, R any] struct {
	Name string
	// MaxHeld, unless 0, is the most results that are held or in the making, however many workers there are.
	MaxHeld int
	// Bulk, if set, points at the field that holds most of a result's bytes. They travel
	// beside the gob, which would copy them several times, and Buffer reuses their memory
	// once the result has been used.
	Bulk func(*R) *[]byte
	Run  func(ctx context.Context, env *E, params P) (R, error)
}

// Piece is one call of a task.
type Piece[P any] struct {
	Params P
	Local  bool // needs something that only this engine has
}

// Pool is a set of workers that share one environment.
type Pool[E any] struct {
	// InUse, if set, reports whether the user is at work. The pieces are then left to
	// the remotes, if there are any, which frees a processor for the screen.
	InUse func() bool

	env     *E
	threads int
	links   []*link[E]
}

// New returns a pool of the given remotes and so many goroutines, or one for
// each processor if threads is 0. The environment must not change afterwards.
func New[E any](env *E, threads int, remotes []Remote) *Pool[E] {
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	return &Pool[E]{env: env, threads: threads, links: newLinks(env, remotes)}
}

// Size returns how many pieces can be worked on at once.
func (p *Pool[E]) Size() int { return p.threads + len(p.links) }

type result[R any] struct {
	value R
	err   error
}

type order[P, R any] struct {
	piece Piece[P]
	done  chan result[R]
}

// Map runs the task on pieces 0 to n-1 and passes each result to use, in that
// order and on the caller's goroutine. Only a few results are held at a time.
// The first error ends it.
func (t Task[E, P, R]) Map(ctx context.Context, p *Pool[E], n int, piece func(i int) Piece[P], use func(i int, r R) error) error {
	var used buffers
	ctx, cancel := context.WithCancel(used.offer(ctx))
	calls := callsPerRemote
	if t.Bulk != nil {
		calls = bulkCallsPerRemote
	}
	window := p.threads + len(p.links)*calls + spareResults
	if t.MaxHeld > 0 {
		window = min(window, t.MaxHeld)
	}
	orders := make(chan order[P, R], window)
	var workers sync.WaitGroup
	defer func() {
		cancel()
		close(orders)
		workers.Wait()
	}()

	// The first piece is run here and alone, so that its result is there at once.
	if n == 0 {
		return ctx.Err()
	}
	first, err := t.Run(ctx, p.env, piece(0).Params)
	if err == nil {
		err = use(0, first)
	}
	if err != nil || n == 1 {
		return err
	}
	used.put(t.takeBulk(&first))

	for range calls {
		for _, l := range p.links {
			workers.Go(func() { t.work(ctx, p, l, orders) })
		}
	}
	for range p.threads {
		workers.Go(func() {
			p.holdBack(ctx, firstResultPause)
			t.work(ctx, p, nil, orders)
		})
	}
	var waiting []chan result[R]
	for i, next := 1, 1; i < n; i++ {
		for ; next < n && len(waiting) < window; next++ {
			done := make(chan result[R], 1)
			waiting = append(waiting, done)
			orders <- order[P, R]{piece(next), done}
		}
		r := <-waiting[0]
		waiting = waiting[1:]
		if r.err != nil {
			return r.err
		}
		if err := use(i, r.value); err != nil {
			return err
		}
		used.put(t.takeBulk(&r.value))
	}
	return ctx.Err()
}

// holdBack keeps this engine free for a time, and then until the user rests.
func (p *Pool[E]) holdBack(ctx context.Context, pause time.Duration) {
	for ; len(p.links) > 0 && ctx.Err() == nil && (pause > 0 || p.InUse != nil && p.InUse()); pause = 0 {
		select {
		case <-time.After(max(pause, inUsePause)):
		case <-ctx.Done():
		}
	}
}

func (t Task[E, P, R]) work(ctx context.Context, p *Pool[E], l *link[E], orders <-chan order[P, R]) {
	for o := range orders {
		value, err := t.runOn(ctx, p.env, l, o.piece)
		o.done <- result[R]{value, err}
		// With one thread, the results would otherwise wait until the orders run out.
		runtime.Gosched()
		if l == nil {
			p.holdBack(ctx, 0)
		}
	}
}

// runOn repeats here what fails on a remote: that outlives a dead worker, and
// an error of the task itself comes back with its type.
func (t Task[E, P, R]) runOn(ctx context.Context, env *E, l *link[E], piece Piece[P]) (R, error) {
	var value R
	if l != nil && !piece.Local && ctx.Err() == nil {
		if value, err := t.call(ctx, l, piece.Params); err == nil {
			return value, nil
		}
	}
	if err := ctx.Err(); err != nil {
		return value, err
	}
	return t.Run(ctx, env, piece.Params)
}
