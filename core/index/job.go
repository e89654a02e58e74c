package index

import (
	"cmp"
	"context"
	"slices"

	"binlens/core/decode"
	"binlens/core/pool"
)

const (
	// These are about 6 and 36 MB of events.
	minPartBlocks, maxPartBlocks = 16, 96
	// A part takes no more than this share of what is left, so that the workers finish together.
	// It does not follow their number, on which no result may depend.
	lastParts = 8
	// Every worker has to unpack all of a compressed transaction for itself, so
	// in a large one more than a few cost memory and gain little.
	largePayloadBytes = 32 << 20
	largePayloadHeld  = 3
)

// PartBlocks and MaxHeld for a job that writes text, which is several times the
// size of its events: a part is up to about 2 MB.
const (
	TextPartBlocks = 1
	TextMaxHeld    = 12
)

// Job is work on blocks that any worker can do: a search, a tally, an export.
// P and R travel by gob. In a browser it runs in parallel once its Task is
// registered with the session.
type Job[P, R any] struct {
	Name string
	// PartBlocks is how many blocks one call gets. 0 suits small results.
	PartBlocks int
	// MaxHeld and Bulk are for a job with large results; see pool.Task.
	MaxHeld int
	Bulk    func(*R) *[]byte
	Run     func(ctx context.Context, part *Part, params P) (R, error)
}

type work[P any] struct {
	Spans  []Span
	Params P
}

func (j Job[P, R]) task() pool.Task[decode.Catalog, work[P], R] {
	run := func(ctx context.Context, catalog *decode.Catalog, w work[P]) (R, error) {
		return j.Run(ctx, &Part{Spans: w.Spans, Catalog: catalog}, w.Params)
	}
	return pool.Task[decode.Catalog, work[P], R]{Name: j.Name, MaxHeld: j.MaxHeld, Bulk: j.Bulk, Run: run}
}

// Task returns the job for a pool.Server to offer.
func (j Job[P, R]) Task() pool.Servable[decode.Catalog] { return j.task() }

// parts starts small, for quick first results, and grows, since a browser is slow to start each read.
func (j Job[P, R]) parts(blocks []int) [][]int {
	parts := [][]int{blocks[:1]}
	for done := 1; done < len(blocks); {
		left := len(blocks) - done
		size := min(cmp.Or(j.PartBlocks, max(min(2*done, left/lastParts, maxPartBlocks), minPartBlocks)), left)
		parts, done = append(parts, blocks[done:done+size]), done+size
	}
	return parts
}

// Each runs the job over the blocks, which may be in any order, a part at a
// time on every worker. It passes the results to use in that order, with the
// number of blocks done. The first part is one block, so that it is quick.
// Use may return ErrStop.
func (j Job[P, R]) Each(ctx context.Context, l *Log, blocks []int, params P, use func(result R, done int) error) error {
	if len(blocks) == 0 {
		return nil
	}
	if slices.ContainsFunc(blocks, func(n int) bool { return l.Blocks[n].Start.Point.Inner > largePayloadBytes }) {
		j.MaxHeld = largePayloadHeld
	}
	parts := j.parts(blocks)
	reader := feeder{log: l, blocks: blocks}
	piece := func(i int) pool.Piece[work[P]] {
		spans := l.spans(parts[i])
		if size := j.PartBlocks; i > 0 && size > 0 && size*blockBytes <= maxFedBytes {
			reader.feed(spans, 1+(i-1)*size)
		}
		local := slices.ContainsFunc(parts[i], func(n int) bool { return !l.Files[l.Blocks[n].Start.File].Log.Portable })
		return pool.Piece[work[P]]{Params: work[P]{spans, params}, Local: local}
	}
	done, gauge := 0, GaugeOf(ctx)
	return unlessStop(j.task().Map(ctx, l.workers, len(parts), piece, func(i int, result R) error {
		done += len(parts[i])
		gauge.Set(int64(done), int64(len(blocks)))
		return use(result, done)
	}))
}
