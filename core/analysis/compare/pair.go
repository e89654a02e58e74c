// Package compare finds where the logs of two servers differ, and the position
// on one that matches a position on the other.
//
// Transactions are paired by GTID, or from shared Pseudo-GTID markers onwards
// by content. Content is the rows and statements: table ids, XIDs, timestamps,
// compression and the batching of rows into events do not count.
package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"binlens/core/gtid"
	"binlens/core/index"
	"binlens/core/model"
)

// Options say what is compared, and how.
type Options struct {
	Servers [2]int            // A and B, as indexes into the log's Servers
	Method  model.MatchMethod // empty for GTIDs if any is shared, else markers
	// Marker is text that a Pseudo-GTID statement holds, in any case, with * for
	// anything. Empty is model.DefaultMarker.
	Marker string
}

// Pair is two servers and what ties their logs together.
type Pair struct {
	log      *index.Log
	servers  [2]int
	from, to [2]int64          // their events
	method   model.MatchMethod // empty if nothing does
	gtids    [2]gtid.Set
	pattern  string
	anchors  [][2]int64 // the transactions of the shared markers, in order
	unpaired string     // why there is no method
}

// Servers describes the servers whose logs are open.
func Servers(log *index.Log) []model.ServerLogs {
	all := make([]model.ServerLogs, len(log.Servers))
	for i := range all {
		all[i] = log.Describe(i)
	}
	return all
}

// New prepares two servers for comparison.
func New(ctx context.Context, log *index.Log, o Options) (*Pair, error) {
	if err := o.check(log); err != nil {
		return nil, err
	}
	p := &Pair{log: log, servers: o.Servers, pattern: cmp.Or(o.Marker, model.DefaultMarker)}
	for side, server := range o.Servers {
		p.from[side], p.to[side] = log.SeqRange(server)
		var err error
		if p.gtids[side], err = log.ExactGTIDs(ctx, p.from[side], p.to[side]); err != nil {
			return nil, err
		}
	}
	if o.Method != model.ByMarker && p.gtids[0].Intersects(p.gtids[1]) {
		p.method = model.ByGTID
		return p, nil
	}
	if o.Method == model.ByGTID {
		p.unpaired = "no GTID"
		return p, nil
	}
	err := p.findAnchors(ctx)
	if p.unpaired = fmt.Sprintf("no unique statement that matches %q", p.pattern); o.Method == "" {
		p.unpaired = "no GTID, and " + p.unpaired
	}
	if len(p.anchors) > 0 {
		p.method = model.ByMarker
	}
	return p, err
}

func (o Options) check(log *index.Log) error {
	switch a, b := o.Servers[0], o.Servers[1]; {
	case !log.Complete:
		return errors.New("the logs have not been read to their end")
	case len(log.Servers) < 2:
		return errors.New("all the logs are of one server; add the binary or relay logs of another")
	case a == b || min(a, b) < 0 || max(a, b) >= len(log.Servers):
		return fmt.Errorf("choose two of the %d servers", len(log.Servers))
	case !slices.Contains([]model.MatchMethod{"", model.ByGTID, model.ByMarker}, o.Method):
		return fmt.Errorf("transactions are paired by %s or by %s", model.ByGTID, model.ByMarker)
	}
	return nil
}

func (p *Pair) files(side int) []index.File {
	s := p.log.Servers[p.servers[side]]
	return p.log.Files[s.First:s.End]
}

func (p *Pair) whyUnpaired() string {
	return "These logs share " + p.unpaired + ". Add logs that cover the same time on both servers." +
		" A replica's binary logs hold what it replicated only with log_slave_updates; its relay logs always do."
}

// executedBefore returns the GTIDs that a server had logged before its first open file.
func (p *Pair) executedBefore(side int) gtid.Set {
	sources := slices.Clone(p.files(side)[0].Previous.Sources)
	for i, s := range sources {
		if s.Origin.Kind == gtid.MariaDB { // it lists only the last of each
			sources[i].Intervals = []gtid.Interval{{First: 0, Last: s.Span().Last}}
		}
	}
	return gtid.NewSet(sources)
}
