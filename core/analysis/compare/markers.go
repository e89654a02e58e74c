package compare

import (
	"bytes"
	"context"
	"fmt"
	"hash/fnv"

	"binlens/core/decode"
	"binlens/core/index"
	"binlens/core/pool"
)

const (
	// MaxMarkers is the most Pseudo-GTID markers in one server's logs: twelve days at one a second.
	MaxMarkers = 1 << 20
	// MaxMarkerBytes is the longest statement that can be a marker.
	MaxMarkerBytes = 1 << 10
)

// marker is a statement that matches the pattern.
type marker struct {
	Text uint64 // a hash
	Txn  int64
}

func markerJob() index.Job[string, []marker] {
	run := func(ctx context.Context, part *index.Part, pattern string) (found []marker, err error) {
		pieces := bytes.Split(bytes.ToLower([]byte(pattern)), []byte("*"))
		err = part.Walk(ctx, func(e *decode.Event) error {
			if sql := e.Query.SQL; e.IsQuery() && (e.Verb.IsDDL() || e.Verb.IsWrite()) && len(sql) <= MaxMarkerBytes && holds(bytes.ToLower(sql), pieces) {
				h := fnv.New64a()
				_, _ = h.Write(sql) // it never fails
				found = append(found, marker{h.Sum64(), e.Txn.Seq})
			}
			return nil
		})
		return found, err
	}
	return index.Job[string, []marker]{Name: "markers", Run: run}
}

// Jobs lists the work that an engine can do for another one's comparison.
func Jobs() []pool.Servable[decode.Catalog] {
	return []pool.Servable[decode.Catalog]{markerJob().Task()}
}

// holds reports whether text has all the pieces, in order.
func holds(text []byte, pieces [][]byte) bool {
	for _, piece := range pieces {
		_, rest, found := bytes.Cut(text, piece)
		if !found {
			return false
		}
		text = rest
	}
	return true
}

func (p *Pair) markers(ctx context.Context, side int) (all []marker, err error) {
	var blocks []int
	for _, n := range p.log.BlocksBetween(p.from[side], p.to[side]) {
		if b := &p.log.Blocks[n]; b.DDL+b.Writes > 0 {
			blocks = append(blocks, n)
		}
	}
	err = markerJob().Each(ctx, p.log, blocks, p.pattern, func(found []marker, _ int) error {
		if all = append(all, found...); len(all) > MaxMarkers {
			return fmt.Errorf("more than %d statements match the marker pattern; make it narrower", MaxMarkers)
		}
		return nil
	})
	return all, err
}

// findAnchors pairs the markers that each server has exactly once, and in the same order.
func (p *Pair) findAnchors(ctx context.Context) error {
	const repeated = -1
	var lists [2][]marker
	var places [2]map[uint64]int64
	for side := range lists {
		var err error
		if lists[side], err = p.markers(ctx, side); err != nil {
			return err
		}
		places[side] = map[uint64]int64{}
		for _, m := range lists[side] {
			if _, seen := places[side][m.Text]; seen {
				m.Txn = repeated
			}
			places[side][m.Text] = m.Txn
		}
	}
	last := [2]int64{-1, -1}
	for _, m := range lists[0] {
		b, shared := places[1][m.Text]
		if a := places[0][m.Text]; shared && a > last[0] && b > last[1] {
			last = [2]int64{a, b}
			p.anchors = append(p.anchors, last)
		}
	}
	return nil
}
