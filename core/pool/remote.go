package pool

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
)

// shareTask is the call that gives a remote the environment.
const shareTask = "share"

// envelope ties a value to the environment that it is meant for.
type envelope[T any] struct {
	Env   uint64
	Value T
}

func encode[T any](v T) ([]byte, error) {
	var b bytes.Buffer
	err := gob.NewEncoder(&b).Encode(v)
	return b.Bytes(), err
}

func decode[T any](b []byte) (T, error) {
	var v T
	err := gob.NewDecoder(bytes.NewReader(b)).Decode(&v)
	return v, err
}

// link is a remote, and whether it has the pool's environment yet.
type link[E any] struct {
	remote Remote
	id     uint64
	env    *E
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
	body, err := encode(envelope[*E]{l.id, l.env})
	if err == nil {
		_, err = l.remote.Call(ctx, shareTask, body)
	}
	l.shared = err == nil
	return err
}

func call[R, E, P any](ctx context.Context, l *link[E], task string, params P) (R, error) {
	var none R
	if err := l.share(ctx); err != nil {
		return none, err
	}
	body, err := encode(envelope[P]{l.id, params})
	if err != nil {
		return none, err
	}
	reply, err := l.remote.Call(ctx, task, body)
	if err != nil {
		// A restarted worker has lost the environment.
		l.mu.Lock()
		l.shared = l.shared && ctx.Err() != nil
		l.mu.Unlock()
		return none, err
	}
	answer, err := decode[envelope[R]](reply)
	return answer.Value, err
}

// Servable is a Task of any parameter and result type.
type Servable[E any] interface {
	name() string
	serve(ctx context.Context, env envelope[*E], body []byte) ([]byte, error)
}

func (t Task[E, P, R]) name() string { return t.Name }

func (t Task[E, P, R]) serve(ctx context.Context, env envelope[*E], body []byte) ([]byte, error) {
	request, err := decode[envelope[P]](body)
	if err != nil {
		return nil, err
	}
	if env.Value == nil || request.Env != env.Env {
		return nil, errors.New("the task is for other files")
	}
	value, err := t.Run(ctx, env.Value, request.Value)
	if err != nil {
		return nil, err
	}
	return encode(envelope[R]{env.Env, value})
}

// Server answers the calls of another engine's pool. It is itself a Remote.
type Server[E any] struct {
	attach func(*E)
	tasks  []Servable[E]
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
	if task == shareTask {
		return nil, s.receive(body)
	}
	s.mu.Lock()
	env := s.env
	s.mu.Unlock()
	for _, t := range s.tasks {
		if t.name() == task {
			return t.serve(ctx, env, body)
		}
	}
	return nil, fmt.Errorf("no task is named %q", task)
}

func (s *Server[E]) receive(body []byte) error {
	env, err := decode[envelope[*E]](body)
	if err != nil {
		return err
	}
	s.attach(env.Value)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.env = env
	return nil
}
