package index

import (
	"cmp"
	"context"
	"slices"

	"binlens/core/decode"
	"binlens/core/gtid"
	"binlens/core/stream"
)

const (
	// overlapSeconds is how long two files must have been written side by side to
	// be of two servers, unless they have one number. Less may be a clock being set.
	overlapSeconds = 600
	// tailBytes is how much of the end of a file is read for its last timestamp.
	tailBytes = 256 << 10
)

// separateTwins splits files that carry one server id among the servers that
// their content shows to have written them. Without such evidence they stay together.
func separateTwins(files []*probed) (chains [][]*probed) {
	if files[0].Log.Paged != nil {
		return [][]*probed{files}
	}
	for _, run := range linkRuns(files) {
		i := slices.IndexFunc(chains, func(chain []*probed) bool {
			return !slices.ContainsFunc(chain, func(a *probed) bool {
				return slices.ContainsFunc(run, func(b *probed) bool { return rivals(a, b) })
			})
		})
		if i < 0 {
			chains = append(chains, run)
		} else {
			chains[i] = append(chains[i], run...)
		}
	}
	return chains
}

// linkRuns puts each file after the one with the number before that fits it best.
func linkRuns(files []*probed) (runs [][]*probed) {
	slices.SortStableFunc(files, func(a, b *probed) int {
		return cmp.Or(cmp.Compare(a.Number, b.Number), cmp.Compare(a.Created, b.Created))
	})
	for len(files) > 0 {
		n := 1
		for n < len(files) && files[n].Number == files[0].Number && files[0].Number >= 0 {
			n++
		}
		var links []link
		for i, run := range runs {
			for _, f := range files[:n] {
				if last := run[len(run)-1]; last.Number >= 0 && f.Number == last.Number+1 {
					links = append(links, link{i, f, misfit(last, f)})
				}
			}
		}
		slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(a.misfit, b.misfit) })
		linked := map[*probed]bool{}
		for _, l := range links {
			if run := runs[l.run]; !linked[l.file] && run[len(run)-1].Number < l.file.Number {
				runs[l.run], linked[l.file] = append(run, l.file), true
			}
		}
		for _, f := range files[:n] {
			if !linked[f] {
				runs = append(runs, []*probed{f})
			}
		}
		files = files[n:]
	}
	return runs
}

type link struct {
	run    int
	file   *probed
	misfit int64
}

// misfit is 0 if b was opened as a ended, by the same program, and knows of a's first transaction.
func misfit(a, b *probed) int64 {
	const contradiction = 1 << 32
	apart := int64(b.Created) - int64(a.lastTime())
	apart = max(apart, -apart)
	if a.Format != nil && b.Format != nil && a.Format.ServerVersion != b.Format.ServerVersion {
		apart += contradiction
	}
	if a.first.GTID.Kind == gtid.MySQL && !b.Previous.Contains(a.first.GTID) {
		apart += contradiction
	}
	return apart
}

// rivals reports whether one server cannot have written both files.
func rivals(a, b *probed) bool {
	if !a.hasTxn || !b.hasTxn || a.Log.Headless || b.Log.Headless {
		return false
	}
	// A damaged copy starts like the original.
	if a.Created == b.Created && (a.first == b.first || a.first.Damaged || b.first.Damaged) {
		return false
	}
	overlap := int64(min(a.lastTime(), b.lastTime())) - int64(max(a.Created, b.Created))
	if a.Number != b.Number || a.Number < 0 {
		return overlap > overlapSeconds
	}
	// After a reset, a number comes again, but later.
	return overlap > 0 || otherUUID(a, b)
}

// otherUUID reports whether MySQL servers with two UUIDs wrote the files, and
// neither knew of the other's work, as it would after a restore or a clone.
func otherUUID(a, b *probed) bool {
	own := func(f *probed) bool {
		return f.first.GTID.Kind == gtid.MySQL && f.first.ServerID == f.ServerID && !f.Relay
	}
	return own(a) && own(b) && a.first.GTID.UUID != b.first.GTID.UUID &&
		!a.Previous.Contains(b.first.GTID) && !b.Previous.Contains(a.first.GTID)
}

// readLastTime returns when a file was last written, as far as its end tells.
func (p *probed) readLastTime(ctx context.Context, catalog *decode.Catalog) uint32 {
	if p.closedAt != 0 || p.Format == nil {
		return max(p.closedAt, p.Created)
	}
	point := stream.Start(p.Log)
	guess := p.Log.Size-p.Log.Start > tailBytes
	if guess {
		point = stream.Point{Offset: p.Log.Size - tailBytes, Format: p.Format, Context: p.context}
	}
	last := max(p.Created, p.first.Start)
	d, err := catalog.Decoder(ctx, decode.Mark{Point: point}, stream.Plan{})
	if err != nil {
		return last // the scan reports it
	}
	defer d.Close()
	for found := !guess || d.Stream().Guess(p.Log.Size); found && d.Next(); {
		last = max(last, d.Event.Time)
	}
	return last
}
