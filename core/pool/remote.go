package pool

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"sync"
)

// shareTask is the call that gives a remote the environment.
const shareTask = "share"

// envelope ties a value to the environment that it is meant for.
type envelope[T any] struct {
	Env   uint64
	Value T
}

// link is a remote, and whether it has the pool's environment yet.
type link[E any] struct {
	remote Remote
	id     uint64
	env    *E
	codec  codec
	mu     sync.Mutex
	shared bool
}

func newLinks[E any](env *E, remotes []Remote) []*link[E] {
	id := rand.Uint64()
	var links []*link[E]
	for _, r := range remotes {
		links = append(links, &link[E]{remote: r, id: id, env: env})
	}
	return links
}

func (l *link[E]) share(ctx context.Context) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.shared {
		return nil
	}
	body, err := encode(&l.codec, envelope[*E]{l.id, l.env})
	if err == nil {
		_, err = l.remote.Call(ctx, shareTask, body)
	}
	l.shared = err == nil
	return err
}

func (t Task[E, P, R]) call(ctx context.Context, l *link[E], params P) (R, error) {
	var none R
	if err := l.share(ctx); err != nil {
		return none, err
	}
	body, err := encode(&l.codec, envelope[P]{l.id, params})
	if err != nil {
		return none, err
	}
	reply, err := l.remote.Call(ctx, t.Name, body)
	if err != nil {
		// A restarted worker has lost the environment.
		l.mu.Lock()
		l.shared = l.shared && ctx.Err() != nil
		l.mu.Unlock()
		return none, err
	}
	answer, bulk, err := decode[envelope[R]](&l.codec, reply)
	if err == nil && t.Bulk != nil {
		*t.Bulk(&answer.Value) = bulk
	}
	return answer.Value, err
}

// Servable is a Task of any parameter and result type.
type Servable[E any] interface {
	name() string
	serve(ctx context.Context, c *codec, env envelope[*E], body []byte) (result, bulk []byte, err error)
}

func (t Task[E, P, R]) name() string { return t.Name }

func (t Task[E, P, R]) serve(ctx context.Context, c *codec, env envelope[*E], body []byte) (result, bulk []byte, err error) {
	request, _, err := decode[envelope[P]](c, body)
	if err != nil {
		return nil, nil, err
	}
	if env.Value == nil || request.Env != env.Env {
		return nil, nil, errors.New("the task is for other files")
	}
	value, err := t.Run(ctx, env.Value, request.Value)
	if err != nil {
		return nil, nil, err
	}
	bulk = t.takeBulk(&value)
	result, err = encode(c, envelope[R]{env.Env, value})
	return result, bulk, err
}

// Server answers the calls of another engine's pool. It is itself a Remote.
type Server[E any] struct {
	attach func(*E)
	tasks  []Servable[E]
	used   buffers
	codec  codec
	mu     sync.Mutex
	env    envelope[*E]
}

// NewServer serves the tasks. Attach completes an environment that has just
// arrived with what cannot travel, such as open files.
func NewServer[E any](attach func(*E), tasks ...Servable[E]) *Server[E] {
	return &Server[E]{attach: attach, tasks: tasks}
}

// Call runs one task.
func (s *Server[E]) Call(ctx context.Context, task string, body []byte) ([]byte, error) {
	var reply bytes.Buffer
	err := s.Serve(ctx, &reply, task, body)
	return reply.Bytes(), err
}

// Serve is Call with the reply written to w. If the task fails, nothing is written.
func (s *Server[E]) Serve(ctx context.Context, w io.Writer, task string, body []byte) error {
	if task == shareTask {
		return s.receive(body)
	}
	i := slices.IndexFunc(s.tasks, func(t Servable[E]) bool { return t.name() == task })
	if i < 0 {
		return fmt.Errorf("no task is named %q", task)
	}
	s.mu.Lock()
	env := s.env
	s.mu.Unlock()
	result, bulk, err := s.tasks[i].serve(s.used.offer(ctx), &s.codec, env, body)
	if err != nil {
		return err
	}
	defer s.used.put(bulk)
	if _, err = w.Write(result); err == nil {
		_, err = w.Write(bulk)
	}
	return err
}

func (s *Server[E]) receive(body []byte) error {
	env, _, err := decode[envelope[*E]](&s.codec, body)
	if err != nil {
		return err
	}
	s.attach(env.Value)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.env = env
	return nil
}
