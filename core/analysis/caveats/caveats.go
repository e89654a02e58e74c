// Package caveats says in a few sentences what keeps an answer about the open
// logs from being the whole truth. It reads only the index, so under a filter it
// speaks of the blocks that may match: it can warn needlessly, but misses nothing.
package caveats

import (
	"cmp"
	"slices"
	"strings"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/filter/term"
	"binlens/core/format"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/rows"
)

// StatementWrites is the filter for the writes that were logged without their rows.
const StatementWrites = "type:Query,Execute_load_query op:insert,update,delete"

// namedTables is how many tables a caveat names.
const namedTables = 3

// scope is the part of a history that a filter may select.
type scope struct {
	log    *index.Log
	blocks []int
	tables []*index.Table
}

// Of returns the caveats of the given kinds, or of all if none is given, for
// an answer under a filter. The worst comes first.
func Of(log *index.Log, spec filter.Spec, kinds ...model.CaveatKind) ([]model.Caveat, error) {
	m, err := spec.Compile()
	if err != nil {
		return nil, err
	}
	s := scope{log: log, blocks: m.Blocks(log)}
	s.findTables(m)
	found := []model.Caveat{}
	for _, c := range []model.Caveat{s.damage(), s.servers(), s.statements(), s.uncommitted(), s.schema(), s.partial()} {
		if c.Kind != "" && (len(kinds) == 0 || slices.Contains(kinds, c.Kind)) {
			found = append(found, c)
		}
	}
	return found, nil
}

// findTables asks of each table whether a block that held only its rows could match.
func (s *scope) findTables(m *filter.Matcher) {
	seen := make([]bool, len(s.log.Tables))
	alone := *s.log
	alone.Blocks = make([]index.Block, 1)
	for _, n := range s.blocks {
		b := &alone.Blocks[0]
		*b = s.log.Blocks[n]
		b.Writes, b.DDL, b.Damaged = 0, 0, false
		for _, count := range s.log.Blocks[n].Tables {
			if seen[count.Table] {
				continue
			}
			if b.Tables = []index.TableCount{count}; len(m.Blocks(&alone)) > 0 {
				seen[count.Table], s.tables = true, append(s.tables, &s.log.Tables[count.Table])
			}
		}
	}
}

// damage ignores the filter, since what is lost could have matched any.
func (s *scope) damage() model.Caveat {
	switch {
	case !s.log.Complete:
		return model.Caveat{Kind: model.CaveatDamage, Label: "Not fully read", Text: "The logs have not been read to their end."}
	case s.log.Damaged():
		return model.Caveat{Kind: model.CaveatDamage, Label: "Damage or gaps", Text: "Parts of the logs are damaged or missing, and what they held is left out."}
	}
	return model.Caveat{}
}

func (s *scope) servers() model.Caveat {
	server := func(block int) int { return s.log.Files[s.log.Blocks[block].Start.File].Server }
	if len(s.blocks) == 0 || server(s.blocks[0]) == server(s.blocks[len(s.blocks)-1]) {
		return model.Caveat{}
	}
	return model.Caveat{Kind: model.CaveatServers, Label: "Several servers", Text: "The logs come from several servers. A change that two of them logged appears twice."}
}

func (s *scope) statements() model.Caveat {
	if !slices.ContainsFunc(s.blocks, func(n int) bool { return s.log.Blocks[n].Writes > 0 }) {
		return model.Caveat{}
	}
	return model.Caveat{
		Kind: model.CaveatStatements, Label: "Statement-format writes", Filter: StatementWrites,
		Text: "Some writes were logged as statements. The log does not hold the rows that they changed.",
	}
}

func (s *scope) uncommitted() model.Caveat {
	inScope := func(f decode.Fate) bool {
		i, _ := slices.BinarySearch(s.blocks, s.log.BlockOf(f.From))
		return f.Outcome != model.Committed && i < len(s.blocks) && s.log.Blocks[s.blocks[i]].Start.Seq < f.To
	}
	if !slices.ContainsFunc(s.log.Catalog.Unsettled, inScope) && !slices.ContainsFunc(s.log.Catalog.Undone, inScope) {
		return model.Caveat{}
	}
	return model.Caveat{
		Kind: model.CaveatUncommitted, Label: "Uncommitted changes", Filter: "status:rolled-back,prepared,unfinished,unknown",
		Text: "Some logged changes were rolled back or have no commit in these logs. Counts include them.",
	}
}

func (s *scope) schema() model.Caveat {
	unnamed := func(shape index.Shape, seq int64) bool {
		t, err := s.log.Definition(shape, seq)
		return err != nil || t.NamesFrom == rows.NoNames
	}
	return s.aboutTables(
		model.Caveat{Kind: model.CaveatSchema, Label: "Unknown schemas"},
		"Column names and keys are unknown for ", ". Add a schema dump to supply them.",
		func(shape index.Shape) bool { return unnamed(shape, shape.First) || unnamed(shape, shape.Last) })
}

func (s *scope) partial() model.Caveat {
	return s.aboutTables(
		model.Caveat{Kind: model.CaveatPartial, Label: "Partial row images"},
		"Some row images of ", " leave out columns.",
		func(shape index.Shape) bool { return shape.Partial >= 0 })
}

// aboutTables completes a caveat with the tables that have an affected shape.
func (s *scope) aboutTables(c model.Caveat, before, after string, affected func(index.Shape) bool) model.Caveat {
	tables := slices.DeleteFunc(slices.Clone(s.tables), func(t *index.Table) bool { return !slices.ContainsFunc(t.Shapes, affected) })
	if len(tables) == 0 {
		return model.Caveat{}
	}
	slices.SortStableFunc(tables, func(a, b *index.Table) int { return cmp.Compare(b.Bytes, a.Bytes) })
	var names, terms []string
	for _, t := range tables[:min(len(tables), namedTables)] {
		names, terms = append(names, t.DB+"."+t.Name), append(terms, term.Table(t.DB, t.Name))
	}
	if len(names) == len(tables) {
		c.Filter = strings.Join(terms, " or ")
	}
	c.Text = before + format.Some(names, len(tables)) + after
	return c
}
