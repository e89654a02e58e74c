package history

import (
	"context"
	"encoding/binary"
	"hash"
	"hash/fnv"

	"binlens/core/decode"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/pool"
	"binlens/core/rowkey"
	"binlens/core/sqltext"
	"binlens/core/value"
)

// key is a 64-bit digest of a lineage and the values that identify a row in it.
type key uint64

// noKey stands for the image that an insert or a delete lacks.
const noKey key = 0

// search is what one pass looks for.
type search struct {
	Periods []period
	Typed   []literal
	Keys    []key
	// Clues are, in a first pass for one key, its values: empty where unsure.
	Clues []literal
	Moves bool // also list the key changes of all other rows
}

// period is a stretch of events in which a table has one name and definition.
type period struct {
	Table           sqltext.TableName
	From, To        int64
	Lineage         int
	Identity, Typed []column
	Unique          bool
	AsText          bool // an ALTER may change how the identity is stored
}

// hit is a change to a row that has a wanted key.
type hit struct {
	Seq, Txn      int64
	Before, After key
	// Found and Left are digests of the whole row before and after; 0 if it is not all logged.
	Found, Left uint32
	// Logged is equal for changes that log the same columns of the same table map.
	Logged                  uint32
	Time                    uint32
	Row, Period             int32
	Outcome                 model.Outcome
	BeforeAsked, AfterAsked bool // the image holds the typed values
}

type move struct{ From, To key }

// stretch counts events of one kind, and knows the first and the last.
type stretch struct{ Count, First, Last int64 }

func (s *stretch) add(o stretch) {
	if s.Count == 0 {
		s.First = o.First
	}
	if o.Count > 0 {
		s.Count, s.Last = s.Count+o.Count, o.Last
	}
}

func (s *stretch) note(seq int64) { s.add(stretch{1, seq, seq}) }

// findings are the result of a pass.
type findings struct {
	Hits  []hit
	Moves []move
	Cut   bool // at MaxChanges

	Writes    stretch // statements that write the table
	Calls     stretch // statements that may write any table
	Unmatched stretch // rows whose identity is not logged, or not there
	Rekeyed   bool    // in some period the identity is not a key
}

func job() index.Job[search, findings] {
	return index.Job[search, findings]{Name: "history", Run: scan}
}

// Jobs lists the work that an engine can do for another one's row history.
func Jobs() []pool.Servable[decode.Catalog] { return []pool.Servable[decode.Catalog]{job().Task()} }

func (s search) run(ctx context.Context, log *index.Log, blocks []int) (all findings, err error) {
	err = job().Each(ctx, log, blocks, s, func(part findings, _ int) error {
		room := MaxChanges - len(all.Hits)
		all.Hits = append(all.Hits, part.Hits[:min(len(part.Hits), room)]...)
		all.Moves = append(all.Moves, part.Moves[:min(len(part.Moves), MaxMoves-len(all.Moves))]...)
		all.Writes.add(part.Writes)
		all.Calls.add(part.Calls)
		all.Unmatched.add(part.Unmatched)
		all.Rekeyed = all.Rekeyed || part.Rekeyed
		if all.Cut = part.Cut || len(part.Hits) > room; all.Cut {
			return index.ErrStop
		}
		return nil
	})
	return all, err
}

// askedKeys returns the keys of the images that hold the typed values.
func (f *findings) askedKeys() (keys []key) {
	seen := map[key]bool{}
	add := func(k key, asked bool) {
		if asked && !seen[k] {
			seen[k], keys = true, append(keys, k)
		}
	}
	for i := range f.Hits {
		add(f.Hits[i].Before, f.Hits[i].BeforeAsked)
		add(f.Hits[i].After, f.Hits[i].AfterAsked)
	}
	return keys
}

// hasher makes digests that are the same in every worker.
type hasher struct {
	hash hash.Hash64
	buf  []byte
}

func newHasher() *hasher { return &hasher{hash: fnv.New64a()} }

func (h *hasher) sum(b []byte) uint64 {
	h.buf = b
	h.hash.Reset()
	_, _ = h.hash.Write(b) // a hash never fails
	return max(h.hash.Sum64(), 1)
}

func (h *hasher) key(p *period, columns rowkey.Key, image []value.Value) key {
	b := binary.AppendUvarint(h.buf[:0], uint64(p.Lineage))
	if !p.AsText {
		return key(h.sum(columns.Append(b, image)))
	}
	for _, i := range columns {
		b, _ = image[i].AppendBareText(b)
		b = append(b, 0xff, byte(image[i].State)) // text is UTF-8, which has no such byte
	}
	return key(h.sum(b))
}

// row returns a digest of some columns, or 0 if the image lacks one.
func (h *hasher) row(columns rowkey.Key, image []value.Value) uint32 {
	if image == nil || !columns.In(image) {
		return 0
	}
	return uint32(h.sum(columns.Append(h.buf[:0], image))) | 1
}
