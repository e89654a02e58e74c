// Package ibb reads MariaDB's InnoDB-based binlog (binlog-NNNNNN.ibb), and
// presents each file as a stream of classic events with random access.
package ibb

import "errors"

// Place is a position in one file of the set.
type Place struct {
	File     uint64
	Position int64
}

// PreparedXA is a transaction that was prepared and, within the files given, never completed.
type PreparedXA struct {
	XID      string // X'gtrid',X'bqual',format
	Position int64
}

// Stream is the events of the commit records that start in one file.
type Stream struct {
	Number   uint64
	Prepared []PreparedXA
}

// Locate finds the commit record that holds a stream offset. It returns the
// record's position in the file, and the offset at which its events begin.
func (s *Stream) Locate(offset int64) (recordPosition, recordOffset int64) { return -1, offset }

// OffsetOf returns the stream offset of the commit record that covers a position, or of the next one.
func (s *Stream) OffsetOf(int64) int64 { return 0 }

// Assembly shows how one transaction was put together.
type Assembly struct {
	Offset, Size int64  // its events in the stream
	Parts        []Part // in stream order: the commit record, then its out-of-band nodes
	Omitted      int    // parts left out of a very long list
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
func (s *Stream) Assembly(int64) (Assembly, error) { return Assembly{}, errors.ErrUnsupported }
