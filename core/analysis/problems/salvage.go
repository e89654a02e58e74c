package problems

import (
	"context"
	"slices"

	"binlens/core/decode"
	"binlens/core/filter/term"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/source"
)

// MaxStretches is how many unusable parts of one file are listed. The counts are exact.
const MaxStretches = 100

// damaged reports whether some bytes of the file cannot be read.
func damaged(log *index.Log, f *index.File) bool {
	return slices.ContainsFunc(log.Blocks[f.FirstBlock:f.EndBlock], func(b index.Block) bool { return b.Damaged }) ||
		slices.ContainsFunc(f.Log.Problems, func(p source.Problem) bool { return p.Damage })
}

// salvage says what is left of each file that is cut or damaged.
func salvage(ctx context.Context, log *index.Log) (all []model.Salvage, err error) {
	unfinished := map[int]bool{} // the blocks in which such a transaction has its last event
	for _, fate := range log.Catalog.Unsettled {
		if fate.Outcome == model.Unfinished {
			unfinished[log.BlockOf(fate.To-1)] = true
		}
	}
	for i := range log.Files {
		f := &log.Files[i]
		s := salvager{Salvage: model.Salvage{File: f.Name, Size: f.Log.Size}, log: log, file: f, seen: -1}
		for n := f.FirstBlock; n < f.EndBlock; n++ {
			s.Whole += int64(log.Blocks[n].Txns)
			// A replica fetches an unfinished transaction again, so a relay log loses nothing by one.
			if log.Blocks[n].Damaged || unfinished[n] && !f.Relay {
				if err := s.read(ctx, n); err != nil {
					return nil, err
				}
			}
		}
		if s.Broken > 0 || damaged(log, f) {
			all = append(all, s.finish())
		}
	}
	return all, nil
}

// salvager finds the unusable parts of one file.
type salvager struct {
	model.Salvage
	log     *index.Log
	file    *index.File
	seen    int64    // the last broken transaction
	exclude []string // the broken ones that committed
}

func (s *salvager) read(ctx context.Context, block int) error {
	part := s.log.Part(block)
	open := part.Spans[0].Open
	return part.Walk(ctx, func(e *decode.Event) error {
		end := e.Offset + e.Length
		if e.Gap {
			s.Unreadable += e.Length
			s.mark(model.Stretch{Seq: e.Seq, From: e.Offset, To: end})
		}
		t := e.Txn
		if t == nil || t.File != s.file.Index || !t.Damaged && t.Outcome != model.Unfinished {
			return nil
		}
		if t.Seq != s.seen {
			s.seen, s.Broken = t.Seq, s.Broken+1
			if t.Outcome == model.Committed && len(s.exclude) < MaxStretches {
				s.exclude = append(s.exclude, term.Not(term.Txn(t.Seq)))
			}
		}
		if open != nil && open.Seq == t.Seq {
			end = max(end, min(t.Offset+open.Bytes, s.Size))
		}
		s.mark(model.Stretch{Seq: e.Seq, From: t.Offset, To: end})
		return nil
	})
}

// mark adds a stretch, joined to the last if they touch.
func (s *salvager) mark(next model.Stretch) {
	if n := len(s.Stretches); n > 0 && next.From <= s.Stretches[n-1].To {
		last := &s.Stretches[n-1]
		last.From, last.To = min(last.From, next.From), max(last.To, next.To)
	} else if n < MaxStretches {
		s.Stretches = append(s.Stretches, next)
	}
}

func (s *salvager) finish() model.Salvage {
	s.Whole -= s.Broken
	// Two files can have one name.
	selection := []string{term.Events(s.file.FirstSeq, s.file.EndSeq-1), term.Not(term.Status(model.Unfinished.String()))}
	s.Filter = term.And(append(selection, s.exclude...)...)
	return s.Salvage
}
