package index

import (
	"slices"

	"binlens/core/source"
)

const (
	// A browser takes as long to start a read as to deliver about 2 MB of it.
	stretchBytes = 8 << 20
	// A block this large is worth a read of its own.
	maxFedBytes = 2 << 20
)

// feeder reads for a job whose parts are small: many blocks at a time, which
// then travel to the workers with their parts.
type feeder struct {
	log    *Log
	blocks []int // of the job, in its order

	// data is what was read last: a file from an offset on, for the blocks before a place in the job.
	data  []byte
	from  int64
	until int
	last  int // the place that reach found
}

// feed gives bytes to the spans of the blocks from a place in the job on. One that gets none reads for itself.
func (f *feeder) feed(spans []Span, at int) {
	for i := range spans {
		b := &f.log.Blocks[f.blocks[at+i]]
		if at+i >= f.until {
			f.read(at + i)
		}
		if f.data != nil {
			spans[i].Plan.Bytes = f.data[b.Start.Point.Offset-f.from : b.EndOffset-f.from]
		}
	}
}

// read fetches the blocks from a place on, for as long as they are next to each other in either direction.
func (f *feeder) read(at int) {
	first := &f.log.Blocks[f.blocks[at]]
	f.data, f.until = nil, at+1
	file, slowToStart := f.log.Files[first.Start.File].Log.Data.(source.AheadReader)
	if !slowToStart || !f.takes(f.blocks[at]) {
		return
	}
	from, to := first.Start.Point.Offset, first.EndOffset
	// The first blocks are all that a preview reads.
	for limit := min(int64(at)*blockBytes, stretchBytes); f.until < len(f.blocks) && to-from < limit; f.until++ {
		b := &f.log.Blocks[f.blocks[f.until]]
		if b.Start.File != first.Start.File || !f.takes(f.blocks[f.until]) || b.Start.Point.Offset != to && b.EndOffset != from {
			break
		}
		from, to = min(from, b.Start.Point.Offset), max(to, b.EndOffset)
	}
	// After a failure the workers read for themselves, and report it.
	data := make([]byte, to-from)
	if n, _ := file.ReadAhead(data, from, max(to, f.reach(at))); n == len(data) {
		f.data, f.from = data, from
	}
}

// reach returns how far the job goes on forwards without a gap from a place, so that one stream can serve that.
func (f *feeder) reach(at int) int64 {
	blocks := f.log.Blocks
	for f.last = max(f.last, at); f.last+1 < len(f.blocks); f.last++ {
		if n := f.blocks[f.last]; f.blocks[f.last+1] != n+1 || blocks[n+1].Start.File != blocks[n].Start.File {
			break
		}
	}
	return blocks[f.blocks[f.last]].EndOffset
}

// takes leaves out the blocks that share a compressed transaction, since each would get all of it.
func (f *feeder) takes(n int) bool {
	blocks := f.log.Blocks
	return blocks[n].EndOffset-blocks[n].Start.Point.Offset <= maxFedBytes &&
		!slices.ContainsFunc(blocks[n:min(n+2, len(blocks))], func(b Block) bool { return b.Start.Point.Inside })
}
