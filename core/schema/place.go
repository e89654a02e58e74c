package schema

import (
	"math"
	"slices"

	"binlens/core/schema/tabledef"
	"binlens/core/sqltext"
)

// reading is what a dumped table says about a version: one definition for each
// group of moments at which the dump can have been taken.
type reading struct {
	entry *entry
	defs  []*tabledef.Table
}

// place puts every dump's tables among the versions.
func (b *builder) place(dumps []*contents) {
	p := placer{History: b.History, byName: make(map[string][]sqltext.TableName)}
	for key := range b.timelines {
		p.byName[key.Name] = append(p.byName[key.Name], key)
	}
	for _, c := range dumps {
		p.placeDump(c)
	}
}

// placer finds where in the logs each dump can have been taken.
type placer struct {
	*History
	byName map[string][]sqltext.TableName // keys, by their table's name
}

// keysFor returns the timelines that an entry may describe. One that names no
// database yields to any that does.
func (p *placer) keysFor(e *entry) []sqltext.TableName {
	key := p.key(e.name)
	if key.DB != "" {
		return []sqltext.TableName{key}
	}
	return slices.DeleteFunc(slices.Clone(p.byName[key.Name]), func(k sqltext.TableName) bool { return k.DB != "" && p.dumped[k] != nil })
}

func (p *placer) placeDump(c *contents) {
	var trials []*trial
	whole := span{math.MinInt64, math.MaxInt64}
	common := whole
	for _, e := range c.entries {
		for _, key := range p.keysFor(e) {
			t := p.try(e, key)
			if t == nil {
				continue
			}
			if trials = append(trials, t); e.name.DB != "" {
				common.from = max(common.from, t.anchors[0].version.from())
				common.to = min(common.to, t.anchors[len(t.anchors)-1].version.to())
			}
		}
	}
	// A dump tool reads all tables at about one moment, so each dates the others.
	if !c.Snapshot || common.from >= common.to {
		common = whole
	}
	for _, t := range trials {
		t.record(common)
	}
}

// try returns the versions that an entry can be, or nil if there is none. If
// it fits none, something has changed unseen, and a second try allows for that.
func (p *placer) try(e *entry, key sqltext.TableName) *trial {
	if e.def == nil {
		return nil
	}
	for _, lenient := range []bool{false, true} {
		t := &trial{placer: p, entry: e, table: key, lenient: lenient, visited: make(map[visit][]*state)}
		for _, v := range p.timelines[key] {
			if v.absent || v.from() == v.to() || !e.dump.canFallIn(v) {
				continue
			}
			if anchor := t.explore(v); !anchor.refuted {
				t.anchors = append(t.anchors, anchor)
			}
		}
		if t.anchors != nil {
			return t
		}
	}
	return nil
}
