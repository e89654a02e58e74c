package ibb

import (
	"errors"
	"sort"

	"binlens/core/source/internal/piece"
)

// MaxProblems is the most problems listed for one file. The last then stands for all the rest.
const MaxProblems = 1000

const cachedSegments = 24

// ErrChanged says that a file no longer holds what it held when it was opened.
var ErrChanged = errors.New("an .ibb file changed after it was opened; copy the files and open the copies")

// Stream is the events of the commit records that start in one file. They have
// no checksums, and no magic number precedes them. It is safe for concurrent use.
type Stream struct {
	Number   uint64
	Size     int64
	Prepared []PreparedXA
	Problems []Problem

	set      *set
	file     *file
	segments []segment
}

func (s *Stream) report(p Problem) {
	if len(s.Problems) < MaxProblems {
		s.Problems = append(s.Problems, p)
		return
	}
	last := &s.Problems[MaxProblems-1]
	last.Damage = last.Damage || p.Damage
	last.Message = "This and later problems in the file are too many to list."
}

// content is an assembled segment.
type content struct {
	data    []byte
	records []placedRecord // of a run
}

type placedRecord struct {
	position, end int64 // in the file
	offset        int64 // in the stream
}

// segmentAt returns the index of the segment that holds an offset within the stream.
func (s *Stream) segmentAt(offset int64) int {
	return sort.Search(len(s.segments), func(i int) bool { return s.segments[i].offset > offset }) - 1
}

// ReadAt implements io.ReaderAt.
func (s *Stream) ReadAt(p []byte, offset int64) (int, error) {
	return piece.ReadAt(p, offset, s.Size, func(offset int64) ([]byte, error) {
		seg := &s.segments[s.segmentAt(offset)]
		c, err := s.load(seg)
		if err != nil {
			return nil, err
		}
		return c.data[offset-seg.offset:], nil
	})
}

// Locate finds the commit record that holds a stream offset. It returns the record's position
// in the file, and the offset at which its events begin. The end of the stream is at the end
// of the file. The position is -1 if the file can no longer be read; ReadAt then says why.
func (s *Stream) Locate(offset int64) (recordPosition, recordOffset int64) {
	if offset < 0 || offset >= s.Size {
		return s.file.Size, s.Size
	}
	r, err := s.recordHolding(offset)
	if err != nil {
		return -1, offset
	}
	return r.position, r.offset
}

func (s *Stream) recordHolding(offset int64) (placedRecord, error) {
	seg := &s.segments[s.segmentAt(offset)]
	if seg.nodes.count > 0 {
		return placedRecord{position: seg.position, offset: seg.recordOffset}, nil
	}
	c, err := s.load(seg)
	if err != nil {
		return placedRecord{}, err
	}
	return c.records[sort.Search(len(c.records), func(i int) bool { return c.records[i].offset > offset })-1], nil
}

// OffsetOf returns the stream offset of the commit record that covers a position, or of the next one.
// If the file can no longer be read, it returns an earlier offset, at which ReadAt says why.
func (s *Stream) OffsetOf(position int64) int64 {
	next := sort.Search(len(s.segments), func(i int) bool { return s.segments[i].position > position })
	if next > 0 && s.segments[next-1].recordOffset < s.Size {
		run := &s.segments[s.segmentAt(s.segments[next-1].recordOffset)]
		c, err := s.load(run)
		if err != nil {
			return run.offset
		}
		for _, r := range c.records {
			if position < r.end {
				return r.offset
			}
		}
	}
	if next < len(s.segments) {
		return s.segments[next].offset
	}
	return s.Size
}

func (s *Stream) load(seg *segment) (*content, error) {
	return s.set.segments.Get(seg, func() (*content, error) {
		c := &content{data: make([]byte, 0, seg.size)}
		var err error
		if seg.nodes.count > 0 {
			c.data, err = s.set.walk(s.file, 0).appendNodes(c.data, seg.nodes.last, seg.nodes.count)
		} else {
			err = s.loadRun(seg, c)
		}
		if isFault(err) || err == nil && int64(len(c.data)) < seg.size {
			return nil, ErrChanged
		}
		c.data = c.data[:seg.size]
		return c, err
	})
}

// loadRun assembles commit records until the segment is full. Open ended the
// run at anything unusual, so only its last record can be cut or lack its trees.
func (s *Stream) loadRun(seg *segment, into *content) error {
	records, nodes := s.set.walk(s.file, seg.position), s.set.walk(s.file, 0)
	full := func() bool { return int64(len(into.data)) >= seg.size }
	for !full() {
		first, err := records.next()
		if err != nil {
			return err
		}
		if first.kind() != typeCommit || !first.first() {
			continue
		}
		data, cut := records.join(first)
		c, err := parseCommit(data)
		if err != nil {
			return err
		}
		into.records = append(into.records, placedRecord{first.position, records.homePosition(), seg.offset + int64(len(into.data))})
		if into.data = append(into.data, c.inline...); cut != nil && !full() {
			return cut
		}
		for _, t := range c.trees {
			if t.count > 0 && !full() {
				if into.data, err = nodes.appendNodes(into.data, t.last, t.count); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// appendNodes appends the bytes of the count nodes that end with last, within the capacity of dst.
func (w *walker) appendNodes(dst []byte, last Place, count uint64) ([]byte, error) {
	// Nodes come last first, so they gather at the end of the free space.
	free := dst[len(dst):cap(dst)]
	start := len(free)
	err := w.nodesBack(last, count, func(n node) error {
		if start -= len(n.data); start < 0 {
			return ErrChanged
		}
		copy(free[start:], n.data)
		return nil
	})
	if err != nil {
		return dst, err
	}
	return append(dst, free[start:]...), nil
}
