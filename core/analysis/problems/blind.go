package problems

import (
	"context"
	"slices"
	"strings"

	"binlens/core/analysis/caveats"
	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/filter/term"
	"binlens/core/format"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/rows"
)

const (
	// MaxReasons is how many different reasons for unknown schemas are listed.
	MaxReasons = 200
	// named is how many tables or files one blind spot names.
	named = 8
)

// blindSpots lists what the logs cannot tell even where they are sound.
func blindSpots(ctx context.Context, log *index.Log) ([]model.Concern, error) {
	writes, err := statementWrites(ctx, log)
	if err != nil {
		return nil, err
	}
	spots := slices.Concat(unknownSchemas(log), writes, partialImages(log), uncommitted(log), unchecked(log))
	for i := range spots {
		spots[i].Severity, spots[i].BlindSpot = model.Note, true
	}
	return spots, locate(ctx, log, spots)
}

func blindSpot(seq int64, label, message, selection string) model.Concern {
	return model.Concern{Spot: model.Spot{Seq: seq}, Label: label, Message: message, Filter: selection}
}

func list(names []string) string {
	return format.Some(names[:min(len(names), named)], len(names))
}

// tableGroup is the tables that share a blind spot.
type tableGroup struct {
	first        int64 // the first event that it affects
	last         *index.Table
	names, terms []string
}

func (g *tableGroup) add(t *index.Table, seq int64) {
	if g.last == nil || seq < g.first {
		g.first = seq
	}
	if g.last != t {
		g.last, g.names, g.terms = t, append(g.names, t.DB+"."+t.Name), append(g.terms, term.Table(t.DB, t.Name))
	}
}

// concern puts the tables' names between two texts.
func (g *tableGroup) concern(label, before, after string) model.Concern {
	c := blindSpot(g.first, label, before+list(g.names)+after, "")
	if len(g.terms) <= named {
		c.Filter = strings.Join(g.terms, " or ")
	}
	return c
}

// unknownSchemas groups the tables without column names by the reason.
func unknownSchemas(log *index.Log) (concerns []model.Concern) {
	groups, reasons := map[string]*tableGroup{}, []string{}
	for i := range log.Tables {
		for _, shape := range log.Tables[i].Shapes {
			for _, seq := range []int64{shape.First, shape.Last} {
				// A table map that cannot be read is listed as damage.
				t, err := log.Definition(shape, seq)
				if err != nil || t.NamesFrom != rows.NoNames {
					continue
				}
				reason := t.Note
				if groups[reason] == nil && len(reasons) >= MaxReasons {
					reason = "The detail of each rows event says why."
				}
				if groups[reason] == nil {
					groups[reason], reasons = &tableGroup{}, append(reasons, reason)
				}
				groups[reason].add(&log.Tables[i], seq)
			}
		}
	}
	for _, reason := range reasons {
		c := groups[reason].concern("Unknown schema", "Column names and keys are unknown for ", ". "+reason)
		c.NeedsFile = true
		concerns = append(concerns, c)
	}
	return concerns
}

func partialImages(log *index.Log) []model.Concern {
	var g tableGroup
	for i := range log.Tables {
		for _, shape := range log.Tables[i].Shapes {
			if shape.Partial >= 0 {
				g.add(&log.Tables[i], shape.Partial)
			}
		}
	}
	if g.last == nil {
		return nil
	}
	return []model.Concern{g.concern("Partial images", "Row images of ",
		" leave out columns (binlog_row_image is not FULL). Those values cannot be searched or restored.")}
}

func statementWrites(ctx context.Context, log *index.Log) ([]model.Concern, error) {
	found, err := caveats.Of(log, filter.Spec{}, model.CaveatStatements)
	if len(found) == 0 {
		return nil, err
	}
	blocks, writes := log.BlocksWhere(func(b *index.Block) bool { return b.Writes > 0 }), 0
	for _, n := range blocks {
		writes += log.Blocks[n].Writes
	}
	c := blindSpot(model.NoEvent, "Statement writes", "The logs hold "+format.Plural(writes, "write")+
		" as SQL text, without the rows. Row counts, row history and undo cannot see what changed.", found[0].Filter)
	err = log.Part(blocks[0]).Walk(ctx, func(e *decode.Event) error {
		if !e.IsQuery() || !e.Verb.IsWrite() {
			return nil
		}
		c.Seq = e.Seq
		return index.ErrStop
	})
	return []model.Concern{c}, err
}

func unended(f decode.Fate) bool {
	return f.Outcome != model.Committed && f.Outcome != model.RolledBack
}

func uncommitted(log *index.Log) (concerns []model.Concern) {
	add := func(fates []decode.Fate, outcome model.Outcome, noun, rest string) {
		fates = slices.DeleteFunc(slices.Clone(fates), func(f decode.Fate) bool { return f.Outcome != outcome })
		if len(fates) > 0 {
			message := "The logs hold " + format.Plural(len(fates), noun) + " " + rest + ". Counts include those changes."
			concerns = append(concerns, blindSpot(fates[0].From, "Uncommitted", message, term.Status(outcome.String())))
		}
	}
	all := log.Catalog.Unsettled
	add(all, model.Unfinished, "transaction", "with no end")
	add(all, model.Prepared, "XA transaction", "prepared and never decided")
	add(all, model.OutcomeUnknown, "transaction", "whose outcome they do not show")
	add(all, model.RolledBack, "transaction", "rolled back, except for changes to tables without transactions")
	add(log.Catalog.Undone, model.RolledBack, "rollback", "to a savepoint")
	return concerns
}

func unchecked(log *index.Log) []model.Concern {
	var names []string
	first := int64(model.NoEvent)
	for i := range log.Files {
		if f := &log.Files[i]; !checked(f) {
			if names = append(names, f.Name); first == model.NoEvent {
				first = f.FirstSeq
			}
		}
	}
	if names == nil {
		return nil
	}
	return []model.Concern{blindSpot(first, "No checksums", "There are no checksums in "+list(names)+", so a changed value cannot be detected.", "")}
}
