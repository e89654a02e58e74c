// Package ibb reads MariaDB's InnoDB-based binlog (binlog-NNNNNN.ibb), and
// presents each file as a stream of classic events with random access.
//
// Files are made of pages, pages of chunks, and chunks join into records. A commit record
// holds one transaction, or refers to out-of-band records that were written before it,
// perhaps in earlier files. Open reads all pages once and keeps only a sparse map.
package ibb

import (
	"cmp"
	"maps"
	"slices"

	"binlens/core/source/internal/piece"
)

// Place is a position in one file of the set.
type Place struct {
	File     uint64
	Position int64
}

func (p Place) before(q Place) bool {
	return p.File < q.File || p.File == q.File && p.Position < q.Position
}

// Problem is damage in a file, or a note on it.
type Problem struct {
	Offset   int64 // in the stream
	Position int64 // in the file
	Damage   bool
	Message  string
}

// PreparedXA is a transaction that was prepared and, within the files given, never completed.
// Its events are not in any stream: they enter the log when it commits.
type PreparedXA struct {
	XID      string // X'gtrid',X'bqual',format
	Position int64
}

// Result is the outcome for one file: a stream, a FormatError, or a file's own read error.
type Result struct {
	Stream *Stream
	Err    error
}

// Open maps a set of files, given in any order, and returns a result for each.
// It tells advance how many more bytes were read, and fails only with its error.
func Open(files []File, advance func(n int64) error) ([]Result, error) {
	s := &set{
		files:    map[uint64][]*file{},
		blocks:   piece.NewCache[blockKey, *block](cachedBlocks),
		segments: piece.NewCache[*segment, *content](cachedSegments),
	}
	shared := &history{advance: advance, prepared: map[string]pendingXA{}}
	results := make([]Result, len(files))
	var opened []*Result
	for i, f := range files {
		file, err := openFile(f)
		if err != nil {
			results[i].Err = err
			continue
		}
		s.files[file.number] = append(s.files[file.number], file)
		shared.size += f.Size
		results[i].Stream = &Stream{Number: file.number, set: s, file: file}
		opened = append(opened, &results[i])
	}
	slices.SortStableFunc(opened, func(a, b *Result) int { return cmp.Compare(a.Stream.Number, b.Stream.Number) })
	for _, r := range opened {
		if err := scan(r.Stream, shared); err != nil {
			*r = Result{Err: err}
		}
		if shared.aborted != nil {
			return nil, shared.aborted
		}
	}
	shared.listPrepared()
	return results, nil
}

// history is what the scans of a set's files share.
type history struct {
	advance  func(n int64) error
	aborted  error
	size     int64
	prepared map[string]pendingXA
}

type pendingXA struct {
	PreparedXA
	stream *Stream
	offset int64
}

func (h *history) listPrepared() {
	byPosition := func(a, b pendingXA) int { return cmp.Compare(a.Position, b.Position) }
	for _, xa := range slices.SortedFunc(maps.Values(h.prepared), byPosition) {
		xa.stream.Prepared = append(xa.stream.Prepared, xa.PreparedXA)
		xa.stream.report(Problem{Offset: xa.offset, Position: xa.Position, Message: "XA transaction " + xa.XID +
			" is prepared here and not completed in these files. An .ibb log lists its changes only once it commits."})
	}
}
