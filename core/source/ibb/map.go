package ibb

import "slices"

// segmentSize is about how much of a stream one entry of its map stands for.
const segmentSize = 256 << 10

// segment is a stretch of a stream that can be assembled on its own: either a run
// of commit records, or some of the out-of-band records of one large transaction.
type segment struct {
	offset, size int64
	position     int64    // of the commit record that its first byte belongs to
	recordOffset int64    // where that record's events begin
	nodes        nodeSpan // zero for a run of commit records
}

// nodeSpan is consecutive nodes of one tree.
type nodeSpan struct {
	tree  int
	last  Place
	count uint64
}

func (s *scanner) addCommit(position int64, data []byte) error {
	c, err := parseCommit(data)
	if err != nil {
		return err
	}
	if s.records.file != s.file && len(wholeEvents(c.inline)) != len(c.inline) {
		return fault("its end in " + fileName(s.records.file.number) + " does not fit its start, so that file may be another server's")
	}
	if len(c.inline) == 0 { // it should hold at least the Gtid event
		return errMalformed
	}
	s.addInline(position, len(c.inline))
	if c.trees[0].count == 0 {
		return nil
	}
	spans, err := s.measureTrees(c, Place{s.Number, position})
	s.addSpans(position, s.Size-int64(len(c.inline)), spans, err == nil)
	if err != nil && isFault(err) {
		s.damage(position, "The changes of this transaction are missing: %v.", err)
		return nil
	}
	return err
}

// addInline appends a commit record's own bytes to the stream.
func (s *scanner) addInline(position int64, size int) {
	if size == 0 {
		return
	}
	if n := len(s.segments); !s.runOpen || s.segments[n-1].size >= segmentSize || position-s.segments[n-1].position >= segmentSize {
		s.segments = append(s.segments, segment{offset: s.Size, position: position, recordOffset: s.Size})
		s.runOpen = true
	}
	s.grow(int64(size))
}

func (s *scanner) grow(size int64) {
	s.segments[len(s.segments)-1].size += size
	s.Size += size
}

// addSpans appends a commit record's out-of-band bytes. Those of a small, sound
// transaction stay in its run, so that the map does not grow with each one.
func (s *scanner) addSpans(position, recordOffset int64, spans []segment, sound bool) {
	var total int64
	for _, span := range spans {
		total += span.size
	}
	if sound && total < segmentSize {
		s.grow(total)
		return
	}
	s.runOpen = false
	for _, span := range spans {
		span.offset, span.position, span.recordOffset = s.Size, position, recordOffset
		s.segments = append(s.segments, span)
		s.Size += span.size
	}
}

// measureTrees checks a commit record's trees and cuts them into segments. It stops at the first bad tree.
func (s *scanner) measureTrees(c commit, at Place) ([]segment, error) {
	var spans []segment
	for i, t := range c.trees {
		more, err := s.measure(t, i+1, at)
		if err != nil {
			return spans, err
		}
		spans = append(spans, more...)
	}
	return spans, nil
}

func (s *scanner) measure(t tree, number int, commitAt Place) (spans []segment, err error) {
	const errMismatch fault = "its out-of-band records do not fit together"
	index := t.count
	err = s.nodes.nodesBack(t.last, t.count, func(n node) error {
		index--
		s.budget -= int64(chunkHeaderSize + len(n.data))
		if s.budget < 0 || n.index != index || !n.at.before(commitAt) || index == 0 && n.at != t.first {
			return errMismatch
		}
		if len(spans) == 0 || spans[len(spans)-1].size >= segmentSize {
			spans = append(spans, segment{nodes: nodeSpan{tree: number, last: n.at}})
			if err := s.progress(s.reported); err != nil {
				return err
			}
		}
		span := &spans[len(spans)-1]
		span.nodes.count++
		span.size += int64(len(n.data))
		return nil
	})
	slices.Reverse(spans)
	return spans, err
}
