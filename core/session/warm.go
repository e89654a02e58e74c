package session

import (
	"context"
	"time"

	"binlens/core/decode"
	"binlens/core/index"
	"binlens/core/source"
)

const (
	// warmEvents is about what browsers run of a function before they optimise it.
	warmEvents = 600_000
	// warmRangeBytes cuts a sample into enough ranges for every worker to get one.
	warmRangeBytes = 32 << 10
	// warmPause leaves the processor to the page between two passes.
	warmPause = time.Millisecond
)

// Warm indexes a sample again and again and returns its index. A browser
// optimises only code that has run for a while, and this gets that done while
// the user is still choosing files. Open stops it.
func (s *Session) Warm(ctx context.Context, handle string) (*index.Log, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.mu.Lock()
	if s.opening == 0 {
		s.cancel = cancel
	} else {
		cancel()
	}
	s.mu.Unlock()

	file, err := s.host.Open(handle)
	if err != nil {
		return nil, err
	}
	set, err := source.Open([]source.File{file}, source.Options{Progress: func(int64, int64) error { return ctx.Err() }})
	if err != nil {
		return nil, err
	}
	var inputs []index.Input
	for _, l := range set.Logs {
		inputs = append(inputs, index.Input{Log: l, Handle: handle})
	}
	opts := index.Options{Workshop: &decode.Workshop{Breathe: s.host.Breathe}}
	if s.host.Remotes != nil {
		shared := opts
		shared.Remotes, shared.RangeBytes = s.host.Remotes(), warmRangeBytes
		if _, _, err := index.Build(ctx, inputs, shared); err != nil {
			return nil, err
		}
	}
	for events := int64(0); ; time.Sleep(warmPause) {
		log, _, err := index.Build(ctx, inputs, opts)
		if events += log.Events; err != nil || log.Events == 0 || events >= warmEvents {
			return log, err
		}
	}
}
