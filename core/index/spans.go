package index

import (
	"binlens/core/decode"
	"binlens/core/pool"
	"binlens/core/stream"
)

const (
	// The first range is small, so that the first rows are there at once.
	firstRangeBytes = 128 << 10
	// A browser takes as long to start reading a range as to deliver some MB of it.
	// So the others are large, and shrink towards the end for the workers to finish together.
	minRangeBytes, maxRangeBytes = 3 << 20, 48 << 20
	// For the same reason small files are read together, up to so much at a time.
	batchBytes, batchFiles = 8 << 20, 64

	// Another worker would take longer to start on this little than this one to scan it.
	localBytes = 256 << 10
)

// span is a range of one file.
type span struct {
	file     int
	from, to int64
}

// batches cuts the files into what a worker scans at a time: one span, or several small files.
func (b *builder) batches(workers int) [][]span {
	var batches [][]span
	left, room := b.total, int64(0)
	for i, f := range b.files {
		for from := f.Log.Start; ; {
			size := b.options.RangeBytes
			if size == 0 && len(batches) == 0 {
				size = firstRangeBytes
			} else if size == 0 {
				size = min(max(left/int64(2*workers), minRangeBytes), maxRangeBytes)
			}
			to := min(from+size, f.Log.Size)
			last := len(batches) - 1
			switch whole := from == f.Log.Start && to == f.Log.Size && f.Log.Portable; {
			case whole && room > 0 && to <= room && len(batches[last]) < batchFiles:
				batches[last], room = append(batches[last], span{i, from, to}), room-to
			case whole:
				batches, room = append(batches, []span{{i, from, to}}), min(size, batchBytes)-to
			default:
				batches, room = append(batches, []span{{i, from, to}}), 0
			}
			left -= to - from
			if from = to; to == f.Log.Size {
				break
			}
		}
	}
	return batches
}

// guess plans the scan of a batch, assuming that each file goes on as it starts.
func (b *builder) guess(batch []span) (piece pool.Piece[[]scanRange]) {
	var bytes int64
	for _, s := range batch {
		f := b.files[s.file]
		r := scanRange{From: decode.Mark{File: s.file, Point: stream.Start(f.Log), SourceFile: inheritedSource}, Until: s.to, Rankings: b.rankings.floors()}
		if s.from > f.Log.Start {
			r.Guess = true
			r.From.Point = stream.Point{Offset: s.from, Format: f.Format, Context: f.context}
			if f.Format == nil || !f.readable {
				r.Until = s.from
			}
		}
		piece.Params, piece.Local, bytes = append(piece.Params, r), piece.Local || !f.Log.Portable, bytes+f.Log.Size
	}
	piece.Local = piece.Local || bytes <= localBytes && b.options.RangeBytes == 0
	return piece
}
