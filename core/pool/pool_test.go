package pool_test

import (
	"bytes"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"

	"binlens/core/pool"
)

type scale struct {
	Factor int
	remote bool
}

var errSeven = errors.New("seven")

func counting(i int) pool.Piece[int] { return pool.Piece[int]{Params: i, Local: i%10 == 0} }

type dead struct{}

func (dead) Call(context.Context, string, []byte) ([]byte, error) { return nil, errors.New("dead") }

func TestResultsComeInOrderFromEveryKindOfWorker(t *testing.T) {
	var remoteRuns atomic.Int32
	servedOne := make(chan struct{})
	task := pool.Task[scale, int, int]{Name: "scale", Run: func(_ context.Context, s *scale, n int) (int, error) {
		switch {
		case s.remote && n%10 == 0:
			t.Errorf("local piece %d ran on a remote", n)
		case s.remote && remoteRuns.Add(1) == 1:
			close(servedOne)
		case !s.remote && n%10 != 0:
			<-servedOne
		}
		return n * s.Factor, nil
	}}
	server := pool.NewServer(func(s *scale) { s.remote = true }, task)
	p := pool.New(&scale{Factor: 3}, 2, []pool.Remote{server, dead{}})
	seen := 0
	err := task.Map(t.Context(), p, 500, counting, func(i, r int) error {
		if i != seen || r != 3*i {
			t.Errorf("result %d is %d for piece %d", seen, r, i)
		}
		seen++
		return nil
	})
	if err != nil || seen != 500 {
		t.Fatalf("%d results, error %v", seen, err)
	}
}

func TestBulkArrivesWholeWhileItsMemoryIsReused(t *testing.T) {
	type text struct {
		Number int
		Bytes  []byte
	}
	want := func(n int) []byte { return bytes.Repeat([]byte{byte(n)}, n%7*3000) }
	task := pool.Task[scale, int, text]{
		Name: "text", Bulk: func(t *text) *[]byte { return &t.Bytes },
		Run: func(ctx context.Context, _ *scale, n int) (text, error) {
			return text{n, append(pool.Buffer(ctx), want(n)...)}, nil
		},
	}
	p := pool.New(&scale{Factor: 1}, 2, []pool.Remote{pool.NewServer(func(*scale) {}, task)})
	err := task.Map(t.Context(), p, 300, counting, func(i int, got text) error {
		if got.Number != i || !bytes.Equal(got.Bytes, want(i)) {
			t.Errorf("piece %d has the bytes of another", i)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestARemoteErrorKeepsItsType(t *testing.T) {
	task := pool.Task[scale, int, int]{Name: "fail", Run: func(_ context.Context, _ *scale, n int) (int, error) {
		if n == 7 {
			return 0, errSeven
		}
		return n, nil
	}}
	p := pool.New(&scale{Factor: 1}, 1, []pool.Remote{pool.NewServer(func(*scale) {}, task)})
	last := 0
	err := task.Map(t.Context(), p, 100, counting, func(i, _ int) error { last = i; return nil })
	if !errors.Is(err, errSeven) || last != 6 {
		t.Fatalf("error %v after piece %d", err, last)
	}
}

func TestPiecesAreLeftToRemotesWhileTheUserIsAtWork(t *testing.T) {
	var here atomic.Int32
	asked := make(chan struct{})
	task := pool.Task[scale, int, int]{Name: "scale", Run: func(_ context.Context, s *scale, n int) (int, error) {
		if s.remote {
			<-asked
		} else {
			here.Add(1)
		}
		return n, nil
	}}
	p := pool.New(&scale{Factor: 1}, 1, []pool.Remote{pool.NewServer(func(s *scale) { s.remote = true }, task)})
	p.InUse = sync.OnceValue(func() bool { close(asked); return true })
	sum := 0
	err := task.Map(t.Context(), p, 100, func(i int) pool.Piece[int] { return pool.Piece[int]{Params: i} }, func(_, n int) error { sum += n; return nil })
	if err != nil || sum != 4950 || here.Load() != 1 {
		t.Errorf("sum %d, error %v, and %d pieces ran here; only the first should", sum, err, here.Load())
	}
}
