package schema

import (
	"errors"
	"slices"

	"binlens/core/ddl"
	"binlens/core/schema/tabledef"
	"binlens/core/sqltext"
)

// maxReadings limits the definitions that one dumped table may give one version.
// Past it the version is unknown, which keeps the work linear.
const maxReadings = 16

// maxHashAge limits the statements that followsHashKey looks back over, for the same reason.
const maxHashAge = 16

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
	version *version
	way     direction
}

// state is a definition supposed for a version. Placements that come to the same state share it.
type state struct {
	visit
	def               *tabledef.Table
	next              []*state
	expanded, settled bool
	refuted           bool // it leads to a contradiction
	anchors           int  // how many placements lead here
}

// explore supposes that the dump shows v, and follows the DDL both ways from there.
// It keeps its own stack: a table can have more versions than WebAssembly allows nested calls.
func (t *trial) explore(v *version) *state {
	anchor := t.state(v, t.entry.def, earlier|later)
	for stack := []*state{anchor}; len(stack) > 0; {
		s := stack[len(stack)-1]
		if s.expanded {
			t.settle(s)
			stack = stack[:len(stack)-1]
			continue
		}
		s.expanded = true
		s.refuted = s.version.known() && !t.lenient && !s.def.MayBe(s.version.def) ||
			s.way&earlier != 0 && !t.backwards(s) || s.way&later != 0 && !t.forwards(s)
		if !s.refuted {
			stack = append(stack, s.next...)
		}
	}
	return anchor
}

func (t *trial) state(v *version, def *tabledef.Table, way direction) *state {
	at := visit{v, way}
	seen := t.visited[at]
	if i := slices.IndexFunc(seen, func(s *state) bool { return s.def.Equal(def) }); i >= 0 {
		return seen[i]
	}
	if len(seen) == maxReadings {
		return &state{expanded: true, settled: true} // neither refuted nor recorded
	}
	s := &state{visit: at, def: def}
	t.visited[at] = append(seen, s)
	return s
}

// settle draws the conclusion for a state whose successors are settled.
func (t *trial) settle(s *state) {
	if s.settled {
		return
	}
	if begin := s.version.begin; t.lenient && begin != nil && begin.Gap {
		s.next = slices.DeleteFunc(s.next, func(n *state) bool { return n.refuted && n.way == earlier })
	}
	s.settled, s.refuted = true, s.refuted || slices.ContainsFunc(s.next, func(n *state) bool { return n.refuted })
	t.order = append(t.order, s)
}

// forwards leads s to the versions that come from its own, and reports false if a statement does not fit.
func (t *trial) forwards(s *state) bool {
	for _, child := range s.version.children {
		key := t.key(child.name)
		if child.begin == nil || child.step.copied && key != t.table && t.dumped[key] != nil {
			continue // temporary, or with an entry of its own
		}
		def, err := s.def, error(nil)
		if child.step.changes != nil {
			def, err = def.Alter(child.step.changes, child.step.env)
		}
		if err != nil {
			return false
		}
		if !child.absent {
			s.next = append(s.next, t.state(child, def, later))
		}
	}
	return true
}

// backwards leads s to the version that its own comes from, and reports false if the statement does not fit.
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
	if v.step.changes != nil && v.step.env.MariaDB && v.parent.followsHashKey() {
		def.AllowHashes()
	}
	s.next = append(s.next, t.state(v.parent, def, earlier))
	return true
}

// followsHashKey reports whether one of the last statements added a key USING HASH. MariaDB
// logs a hidden column for it until the next rebuild, after which a dump shows no trace of that.
func (v *version) followsHashKey() bool {
	for n := 0; n < maxHashAge && v != nil; n, v = n+1, v.parent {
		if c := v.step.changes; c != nil && slices.ContainsFunc(c.Keys, func(k ddl.Key) bool { return k.Hash }) {
			return true
		}
	}
	return false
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
