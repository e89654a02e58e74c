package ibb

import (
	"fmt"
	"slices"
)

// MaxParts is about the most parts that an Assembly lists.
const MaxParts = 512

// Assembly shows how one transaction was put together.
type Assembly struct {
	Offset, Size int64  // its events in the stream
	Parts        []Part // in stream order: the commit record, then its out-of-band nodes
	Omitted      int    // parts left out at the end of a very long list
}

// Part is one record that gives bytes to a transaction.
type Part struct {
	Place
	Tree         int    // 0 for the commit record; 1 or 2 for the out-of-band stream
	Node         uint64 // index within that stream
	Left, Right  Place  // children; for a leaf, Right is the tree before. Zero for none
	Offset, Size int64  // its bytes in the stream
	Chunks       []Chunk
}

// Chunk is the piece of a record that lies in one page.
type Chunk struct {
	Place
	Page int64
	Size int // without its 3-byte header
}

// Assembly describes the commit record that holds a stream offset.
func (s *Stream) Assembly(offset int64) (Assembly, error) {
	if offset < 0 || offset >= s.Size {
		return Assembly{}, fmt.Errorf("offset %d is outside the events of %s", offset, s.file.Name)
	}
	r, err := s.recordHolding(offset)
	if err != nil {
		return Assembly{}, err
	}
	w := s.set.walk(s.file, 0)
	w.tracing = true
	at := Place{s.Number, r.position}
	data, err := w.recordAt(at, typeCommit)
	if err != nil && !isFault(err) { // a cut record is drawn as far as it goes
		return Assembly{}, err
	}
	c, err := parseCommit(data)
	if err != nil {
		return Assembly{}, ErrChanged
	}
	a := Assembly{Offset: r.offset, Size: s.OffsetOf(w.homePosition()) - r.offset}
	a.Parts = []Part{{Place: at, Offset: r.offset, Size: min(int64(len(c.inline)), a.Size), Chunks: w.trace}}
	if a.Parts[0].Size < a.Size {
		err = a.addNodes(w, s.spansOf(r, c))
	}
	return a, err
}

// spansOf returns the out-of-band nodes of a record that has some in the stream.
func (s *Stream) spansOf(r placedRecord, c commit) (spans []nodeSpan) {
	for _, seg := range s.segments[s.segmentAt(r.offset)+1:] {
		if seg.position != r.position {
			break
		}
		spans = append(spans, seg.nodes)
	}
	if len(spans) > 0 {
		return spans
	}
	return []nodeSpan{{1, c.trees[0].last, c.trees[0].count}, {2, c.trees[1].last, c.trees[1].count}}
}

func (a *Assembly) addNodes(w *walker, spans []nodeSpan) error {
	for _, span := range spans {
		start := len(a.Parts)
		if start >= MaxParts {
			a.Omitted += int(span.count)
			continue
		}
		err := w.nodesBack(span.last, span.count, func(n node) error {
			a.Parts = append(a.Parts, Part{
				Place: n.at, Tree: span.tree, Node: n.index, Left: n.left, Right: n.right,
				Size: int64(len(n.data)), Chunks: w.trace,
			})
			return nil
		})
		if err != nil {
			return err
		}
		slices.Reverse(a.Parts[start:])
	}
	for i := 1; i < len(a.Parts); i++ {
		a.Parts[i].Offset = a.Parts[i-1].Offset + a.Parts[i-1].Size
	}
	return nil
}
