package schema

import (
	"errors"
	"math"
	"slices"

	"binlens/core/schema/tabledef"
	"binlens/core/sqltext"
)

// maxReadings limits the definitions that one dumped table may give one version.
// Past it the version is unknown, which keeps the work linear.
const maxReadings = 16

// reading is what a dumped table says about a version: one definition for each
// group of moments at which the dump can have been taken.
type reading struct {
	entry *entry
	defs  []*tabledef.Table
}

func (p *placer) placeDump(c *contents) {
	var trials []*trial
	whole := span{math.MinInt64, math.MaxInt64}
	common := whole
	for _, e := range c.entries {
		for _, key := range p.keysFor(e) {
			if t := p.try(e, key); t != nil {
				trials = append(trials, t)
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
			if anchor := t.explore(v, e.def, earlier|later); anchor != nil {
				t.anchors = append(t.anchors, anchor)
			}
		}
		if t.anchors != nil {
			return t
		}
	}
	return nil
}

// trial carries one dumped definition from each version that it may be to the versions around it.
type trial struct {
	*placer
	entry   *entry
	table   sqltext.TableName // key of the timeline
	lenient bool              // the log's own definitions, and what lies before a gap, refute nothing
	visited map[visit][]*state
	order   []*state // each after those that it leads to
	anchors []*state // in log order
}

type direction uint8

const (
	earlier direction = 1 << iota
	later
)

type visit struct {
	*version
	direction
}

// state is a definition supposed for a version. Placements that come to the same state share it.
type state struct {
	version *version
	def     *tabledef.Table
	next    []*state
	refuted bool
	anchors int // how many placements lead here
}

// explore supposes that v is def, and follows the DDL from there. It returns nil if that leads to a contradiction.
func (t *trial) explore(v *version, def *tabledef.Table, way direction) *state {
	seen := t.visited[visit{v, way}]
	i := slices.IndexFunc(seen, func(s *state) bool { return s.def.Equal(def) })
	if i < 0 {
		if len(seen) == maxReadings {
			return &state{} // neither refuted nor recorded
		}
		s := &state{version: v, def: def}
		i, seen = len(seen), append(seen, s)
		t.visited[visit{v, way}] = seen
		s.refuted = v.known() && !t.lenient && !def.MayBe(v.def) ||
			way&earlier != 0 && !t.backwards(s) || way&later != 0 && !t.forwards(s)
		t.order = append(t.order, s)
	}
	if seen[i].refuted {
		return nil
	}
	return seen[i]
}

func (t *trial) lead(s *state, v *version, def *tabledef.Table, way direction) bool {
	next := t.explore(v, def, way)
	if next != nil {
		s.next = append(s.next, next)
	}
	return next != nil
}

func (t *trial) forwards(s *state) bool {
	for _, child := range s.version.children {
		key := t.key(child.name)
		if child.absent || child.begin == nil || child.step.copied && key != t.table && t.listed[key] {
			continue // gone, temporary, or with an entry of its own
		}
		def, err := s.def, error(nil)
		if child.step.changes != nil {
			def, err = def.Alter(child.step.changes, child.step.env)
		}
		if err != nil || !t.lead(s, child, def, later) {
			return false
		}
	}
	return true
}

func (t *trial) backwards(s *state) bool {
	v := s.version
	// A copy speaks for its model only when it went on to take the model's name.
	if v.parent == nil || v.step.copied && t.key(v.parent.name) != t.table {
		return true
	}
	def, err := s.def, error(nil)
	if v.step.changes != nil {
		def, err = def.Revert(v.step.changes, v.step.env)
	}
	if err != nil {
		return errors.Is(err, tabledef.ErrIrreversible)
	}
	return t.lead(s, v.parent, def, earlier) || t.lenient && v.begin != nil && v.begin.Gap
}

// record gives a reading to each version that every placement within the span reaches.
func (t *trial) record(within span) {
	anchors := slices.DeleteFunc(slices.Clone(t.anchors), func(s *state) bool {
		return s.version.to() <= within.from || s.version.from() >= within.to
	})
	if len(anchors) == 0 {
		anchors = t.anchors
	}
	for _, s := range anchors {
		s.anchors++
	}
	reached := make(map[*version]int)
	defs := make(map[*version][]*tabledef.Table)
	for _, s := range slices.Backward(t.order) {
		for _, next := range s.next {
			next.anchors += s.anchors
		}
		if s.anchors > 0 && !slices.ContainsFunc(defs[s.version], s.def.Equal) {
			defs[s.version] = append(defs[s.version], s.def)
		}
		reached[s.version] += s.anchors
	}
	for v, n := range reached {
		if n == len(anchors) {
			v.readings = append(v.readings, reading{t.entry, defs[v]})
		}
	}
}
