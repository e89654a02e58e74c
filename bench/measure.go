package main

import (
	"cmp"
	"errors"
	"io"
	"log"
	"os"
	"slices"
	"time"

	"binlens/bench/logs"
)

// sample is what one run measured.
type sample struct {
	time   time.Duration
	memory int64 // peak bytes of wasm memory, or resident for a process; 0 if unknown
	note   string
}

// trial does a job once.
type trial func(s *subject) (sample, error)

type outcome struct {
	sample
	err error
}

// subject is a set of logs being measured.
type subject struct {
	logs.Set
	programs programs
	runs     int
	choosing time.Duration
	peers    map[string]outcome // by name, since several features share a peer
}

type comparison struct {
	ours     outcome
	peer     sample // of the fastest peer
	peerName string // "" if none can do the job
}

func (s *subject) compare(f feature) comparison {
	c := comparison{ours: s.median(f.ours)}
	for _, p := range f.peers {
		if theirs := s.peerOutcome(p); theirs.err == nil && (c.peerName == "" || theirs.time < c.peer.time) {
			c.peer, c.peerName = theirs.sample, p.name
		}
	}
	return c
}

func (s *subject) peerOutcome(p peer) outcome {
	result, known := s.peers[p.name]
	if !known {
		result = s.median(p.run)
		s.peers[p.name] = result
		if result.err != nil {
			log.Printf("%s cannot do %s: %v", p.name, s.Recipe, result.err)
		}
	}
	return result
}

// cache reads the files, so that no tool is the one that waits for the disk.
func (s *subject) cache() error {
	for _, name := range s.Files {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		_, err = io.Copy(io.Discard, file)
		if err = errors.Join(err, file.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (s *subject) median(run trial) outcome {
	if err := s.cache(); err != nil {
		return outcome{err: err}
	}
	samples := make([]sample, s.runs)
	for i := range samples {
		var err error
		if samples[i], err = run(s); err != nil {
			return outcome{err: err}
		}
	}
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.time, b.time) })
	return outcome{sample: samples[len(samples)/2]}
}
