package filter

import (
	"binlens/core/decode"
	"binlens/core/filter/compare"
	"binlens/core/index"
	"binlens/core/rows"
)

// verdict is a compare.Truth for all the rows of an event, or byRow.
type verdict uint8

const (
	no      = verdict(compare.No)
	unknown = verdict(compare.Unknown)
	yes     = verdict(compare.Yes)
	byRow   = yes + 1 // the rows must be read
)

func is(b bool) verdict { return verdict(compare.Is(b)) }

// node is a compiled part of a filter.
type node interface {
	// block says yes or no only if the summary shows that for everything in the block.
	block(log *index.Log, b *index.Block) verdict
	event(e *decode.Event) verdict
	// row judges a row of the event for which event has just returned byRow.
	row(r *rows.Row, number int) compare.Truth
}

// eventTest is a node that never looks at rows.
type eventTest struct {
	ofBlock func(log *index.Log, b *index.Block) verdict // nil if summaries do not tell
	ofEvent func(e *decode.Event) verdict
}

func (t *eventTest) block(log *index.Log, b *index.Block) verdict {
	if t.ofBlock == nil {
		return unknown
	}
	return t.ofBlock(log, b)
}

func (t *eventTest) event(e *decode.Event) verdict  { return t.ofEvent(e) }
func (*eventTest) row(*rows.Row, int) compare.Truth { return compare.Unknown }

// possible is the verdict on a block that may or cannot hold a match.
func possible(may bool) verdict { return min(is(may), unknown) }

// junction is "and" or "or".
type junction struct {
	parts   []node
	decides verdict // the verdict of one part that settles it: no for "and"

	pending []node  // the parts that need the rows of the event
	others  verdict // of the rest
}

func allOf(parts ...node) node { return join(no, parts) }

func anyOf(parts ...node) node {
	if joined, ok := joinOps(parts); ok {
		return joined
	}
	return join(yes, parts)
}

func join(decides verdict, parts []node) node {
	if len(parts) == 1 {
		return parts[0]
	}
	return &junction{parts: parts, decides: decides}
}

func (j *junction) block(log *index.Log, b *index.Block) verdict {
	result := yes - j.decides
	for _, part := range j.parts {
		if v := part.block(log, b); v == j.decides {
			return v
		} else if v == unknown {
			result = unknown
		}
	}
	return result
}

func (j *junction) event(e *decode.Event) verdict {
	j.pending, j.others = j.pending[:0], yes-j.decides
	for _, part := range j.parts {
		switch v := part.event(e); v {
		case j.decides:
			return v
		case unknown:
			j.others = unknown
		case byRow:
			j.pending = append(j.pending, part)
		}
	}
	if len(j.pending) > 0 {
		return byRow
	}
	return j.others
}

func (j *junction) row(r *rows.Row, number int) compare.Truth {
	result := compare.Truth(j.others)
	for _, part := range j.pending {
		if t := part.row(r, number); verdict(t) == j.decides {
			return t
		} else if t == compare.Unknown {
			result = t
		}
	}
	return result
}

// mapping is "not" or "maybe": it gives each verdict of its part another.
type mapping struct {
	part node
	to   [byRow + 1]verdict
}

func not(part node) node   { return &mapping{part, [...]verdict{yes, unknown, no, byRow}} }
func maybe(part node) node { return &mapping{part, [...]verdict{no, yes, yes, byRow}} }

func (m *mapping) block(log *index.Log, b *index.Block) verdict {
	if v := m.part.block(log, b); v != unknown {
		return m.to[v]
	}
	return unknown
}

func (m *mapping) event(e *decode.Event) verdict { return m.to[m.part.event(e)] }

func (m *mapping) row(r *rows.Row, number int) compare.Truth {
	return compare.Truth(m.to[m.part.row(r, number)])
}
