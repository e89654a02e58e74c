package main

import (
	"fmt"
	"os"
	"runtime"
	"slices"

	"binlens/internal/browser"
)

// inPage makes a trial of work in a browser, which is a new one for every run.
func inPage(work func(t browser.T, s *subject) sample) trial {
	return func(s *subject) (sample, error) {
		var h harness
		var result sample
		done := make(chan struct{})
		go func() {
			defer close(done)
			result = work(&h, s)
		}()
		<-done
		for _, cleanup := range slices.Backward(h.cleanups) {
			cleanup()
		}
		return result, h.err
	}
}

// harness stands in for the test that package browser expects.
type harness struct {
	cleanups []func()
	err      error
}

func (h *harness) Helper() {}

func (h *harness) Cleanup(cleanup func()) { h.cleanups = append(h.cleanups, cleanup) }

func (h *harness) TempDir() string {
	dir, err := os.MkdirTemp("", "binlens-bench-")
	if err != nil {
		h.Fatalf("%v", err)
	}
	h.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func (h *harness) Fatalf(format string, args ...any) {
	h.err = fmt.Errorf(format, args...)
	runtime.Goexit()
}

func (h *harness) Skipf(format string, args ...any) { h.Fatalf(format, args...) }
