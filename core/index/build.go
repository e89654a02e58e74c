package index

import (
	"context"
	"slices"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/pool"
	"binlens/core/schema"
	"binlens/core/source"
)

const (
	// MaxFiles is the most logs that one history can have.
	MaxFiles = 20_000

	// inheritedSource stands for a relay log's source file until the range before has told it.
	inheritedSource = "\x00"
)

// Options say where the work is done and what else is known.
type Options struct {
	Workshop *decode.Workshop
	Remotes  []pool.Remote
	InUse    func() bool // see pool.Pool
	Threads  int         // 0 for one on each processor
	Keys     source.Keys
	Dumps    []*schema.Dump
	// RangeBytes is how much of a file one worker scans at a time. 0 is the default.
	RangeBytes int64
	// Progress, if set, is told of each range. It can take a snapshot of what is indexed so far.
	Progress func(done, total int64, snapshot func() *Log)
}

func (o Options) pool(catalog *decode.Catalog) *pool.Pool[decode.Catalog] {
	workers := pool.New(catalog, o.Threads, o.Remotes)
	workers.InUse = o.InUse
	return workers
}

// Skipped is an input that is not part of the history.
type Skipped struct {
	Input   int  // source.Log.Input
	Copy    bool // nothing is lost: another input holds the same
	Message string
}

// Build orders the logs and indexes them. After an error, such as a file that
// cannot be read any more, it still returns what it has indexed.
func Build(ctx context.Context, inputs []Input, opts Options) (*Log, []Skipped, error) {
	if opts.Workshop == nil {
		opts.Workshop = &decode.Workshop{}
	}
	var files []*probed
	var skipped []Skipped
	for _, in := range inputs {
		f, err := probe(ctx, in, opts.Workshop)
		switch {
		case ctx.Err() != nil:
			return newBuilder(nil, opts).snapshot(), nil, ctx.Err()
		case err != nil:
			skipped = append(skipped, Skipped{Input: in.Log.Input, Message: err.Error()})
		case in.Log.Headless && !f.readable:
			skipped = append(skipped, Skipped{Input: in.Log.Input, Message: "This is not a binary log: it does not start like one, " +
				"and no event was found in it. Bring the files that SHOW BINARY LOGS lists."})
		default:
			files = append(files, f)
		}
	}
	chains, copies := order(files)
	skipped = append(skipped, copies...)

	b := newBuilder(chains, opts)
	err := b.run(ctx, nil)
	if err == nil && b.needsDefinitions {
		// MariaDB's old temporal types have no width in the table map, so their
		// rows can be counted only now that the definitions are known.
		defined := b.snapshot().Catalog
		b = newBuilder(chains, opts)
		err = b.run(ctx, defined)
	}
	return b.snapshot(), skipped, err
}

// run scans the ranges side by side, each from a guessed start, and keeps a
// result only if the scan before it ends exactly there with nothing open. With
// definitions to apply, event numbers must be exact, so nothing is guessed.
func (b *builder) run(ctx context.Context, defined *decode.Catalog) error {
	catalog := &decode.Catalog{Files: b.catalogFiles(), Keys: b.options.Keys}
	if defined != nil {
		catalog = defined
	} else {
		b.options.Workshop.Attach(catalog)
	}
	exact := func(until int64) error {
		result, err := scan(ctx, catalog, scanRange{From: b.at, Carry: b.carry, Until: until})
		if err == nil {
			b.merge(result, 0)
		}
		return err
	}
	workers := b.options.pool(catalog)
	batches := b.batches(workers.Size())
	use := func(i int, guessed []*scanned) error {
		for n, s := range batches[i] {
			if err := b.advance(s, guessed[n], exact); err != nil {
				return err
			}
		}
		return nil
	}
	if defined != nil {
		for _, s := range slices.Concat(batches...) {
			if err := b.advance(s, &scanned{Start: -1}, exact); err != nil {
				return err
			}
		}
	} else {
		piece := func(i int) pool.Piece[[]scanRange] { return b.guess(batches[i]) }
		if err := scanTask().Map(ctx, workers, len(batches), piece, use); err != nil {
			return err
		}
	}
	b.complete = true
	return nil
}

// advance indexes up to the end of a span, with its guessed result if that proves right.
func (b *builder) advance(s span, guessed *scanned, exact func(until int64) error) error {
	f := b.files[s.file]
	if s.from == f.Log.Start {
		b.enterFile(s.file)
	}
	if b.at.Point.Offset < guessed.Start {
		if err := exact(guessed.Start); err != nil {
			return err
		}
	}
	if b.confirms(guessed) {
		b.merge(guessed, b.at.Seq)
	}
	for b.at.Point.Offset < s.to {
		if err := exact(s.to); err != nil {
			return err
		}
	}
	if s.to == f.Log.Size {
		b.leaveFile(s.file)
	}
	b.done += s.to - s.from
	if b.options.Progress != nil {
		b.options.Progress(b.done, b.total, b.snapshot)
	}
	return nil
}

func (b *builder) confirms(guessed *scanned) bool {
	if len(guessed.Blocks) == 0 || guessed.Start != b.at.Point.Offset || b.at.Open != nil || b.at.Point.Group != nil {
		return false
	}
	return sameFormat(guessed.Blocks[0].Start.Point.Format, b.at.Point.Format)
}

func sameFormat(a, b *event.Format) bool { return a == b || a != nil && b != nil && *a == *b }

// WithDumps returns the history with other schema dumps applied. It returns nil
// if the logs must be indexed again, because definitions decide their row counts.
func (l *Log) WithDumps(dumps []*schema.Dump) *Log {
	if !l.Complete || l.needsDefinitions {
		return nil
	}
	next, catalog := *l, *l.Catalog
	catalog.Dumps, next.options.Dumps = slices.Clone(dumps), dumps
	next.options.Workshop.Attach(&catalog)
	next.Catalog, next.workers = &catalog, l.options.pool(&catalog)
	return &next
}
