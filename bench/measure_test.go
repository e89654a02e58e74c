package main

import (
	"errors"
	"strings"
	"testing"
	"time"
)

// taking is a trial that reports each of the times in turn.
func taking(times ...time.Duration) trial {
	return func(*subject) (sample, error) {
		next := times[0]
		times = times[1:]
		return sample{time: next * time.Second}, nil
	}
}

func failing(*subject) (sample, error) { return sample{}, errors.New("cannot read it") }

func TestRatioIsOfMediansAgainstTheFastestPeerThatWorks(t *testing.T) {
	s := &subject{runs: 3, peers: map[string]outcome{}}
	f := feature{ours: taking(9, 2, 1), peers: []peer{{"slow", taking(1, 20, 20)}, {"broken", failing}, {"fast", taking(7, 7, 7)}}}
	if line := s.compare(f).line(s.Set, f); !strings.Contains(line, "| 2.00 s |  | fast | 7.00 s | 3.5x |") {
		t.Error(line)
	}
	f.ours = failing
	if line := s.compare(f).line(s.Set, f); !strings.Contains(line, "| failed |  | fast | 7.00 s |  |") {
		t.Error(line)
	}
}
