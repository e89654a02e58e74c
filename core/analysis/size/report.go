package size

import (
	"cmp"
	"fmt"
	"slices"

	"binlens/core/event"
	"binlens/core/filter/term"
	"binlens/core/model"
)

// Report returns the totals, with at most so many tables and columns.
func (t *Tally) Report(limit int) model.SizeReport {
	r := model.SizeReport{Stored: t.Stored, Kinds: t.kinds(), Tables: []model.SizeTable{}, Batching: t.batching(), TableCount: len(t.Tables)}
	for _, kind := range r.Kinds {
		r.Bytes += kind.Bytes
	}
	r.Minimal, r.NoBlob = exactly(r.Bytes), exactly(r.Bytes)
	tables := slices.Clone(t.Tables)
	slices.SortStableFunc(tables, func(a, b *table) int { return cmp.Compare(b.Bytes, a.Bytes) })
	for i, table := range tables {
		if r.Minimal, r.NoBlob = sum(r.Minimal, table.Minimal), sum(r.NoBlob, table.NoBlob); i < limit {
			r.Tables = append(r.Tables, table.report())
		}
	}
	columns := columnsOf(tables)
	r.Columns, r.ColumnCount, r.Timeline = columns[:min(len(columns), limit)], len(columns), t.timeline(tables)
	if t.MariaDB || t.Fragments.Fragments > 0 {
		r.Fragments = &t.Fragments
	}
	return r
}

func exactly(bytes int64) model.SizeEstimate { return model.SizeEstimate{Bytes: bytes, AtMost: bytes} }

func (t *Tally) kinds() []model.SizeKind {
	kinds := []model.SizeKind{}
	for i, c := range t.Types {
		name := event.Type(i).String()
		kind := model.SizeKind{Name: name, Events: c.Events, Bytes: c.Bytes, Filter: term.Type(name)}
		if !event.Type(i).Known() || i == 0 {
			kind.Filter = term.Status("damaged")
		}
		if i == 0 {
			kind.Name = "Unreadable bytes"
		}
		if c.Bytes > 0 {
			kinds = append(kinds, kind)
		}
	}
	slices.SortStableFunc(kinds, func(a, b model.SizeKind) int { return cmp.Compare(b.Bytes, a.Bytes) })
	return kinds
}

func (t *Tally) batching() model.Batching {
	b := t.Batching
	for length, c := range t.Sizes {
		if c.Events > 0 {
			from := int64(1) << (length - 1)
			sized := fmt.Sprintf("op:insert,update,delete not type:Query %s size:<%d", term.AtLeast(from), 2*from)
			b.Sizes = append(b.Sizes, model.SizeClass{From: from, Events: c.Events, Bytes: c.Bytes, Filter: sized})
		}
	}
	return b
}

func (t *table) title() string { return t.Name.DB + "." + t.Name.Name }

func (t *table) report() model.SizeTable {
	r := model.SizeTable{
		Name: t.title(), Filter: term.Table(t.Name.DB, t.Name.Name), Rows: t.Rows, Bytes: t.Bytes, Before: t.Before, After: t.After,
		Minimal: sum(exactly(t.Bytes), t.Minimal), NoBlob: sum(exactly(t.Bytes), t.NoBlob),
	}
	flag := func(when, warn bool, label, text string) {
		if when {
			r.Flags = append(r.Flags, model.SizeFlag{Label: label, Text: text, Warn: warn})
		}
	}
	const slight = 20 // a saving of one part in so many
	flag(t.Traits&keyless != 0, true, "no key",
		"Without a key, before images stay whole, and on MariaDB after images too. A replica searches the table for each row. Add a primary key first.")
	flag(t.Traits&keyUnknown != 0, true, "key unknown",
		"The estimate takes the first column for the key, and the upper figure takes there to be none. Add a schema dump to settle it.")
	flag(t.Traits&alreadyPartial != 0, false, "already partial", "Some row images leave out columns already. The estimates only take away from what is logged.")
	flag(t.Traits&(keyless|alreadyPartial|asStatements) == 0 && t.Rows > 0 && -t.Minimal.Bytes*slight < t.Bytes, true, "saves little", "MINIMAL saves less than 5%, since nearly every value is assigned.")
	flag(t.Traits&asStatements != 0, false, "statements", "Some writes are logged as statements. Their bytes are counted, and their rows are unknown.")
	flag(t.Traits&assignedUnknown != 0, false, "rough",
		"The logs do not tell which columns some statements assigned. The estimate takes those that changed, and the upper figure all of them.")
	return r
}

func columnsOf(tables []*table) []model.SizeColumn {
	columns := []model.SizeColumn{}
	for _, t := range tables {
		title, selected := t.title(), term.Table(t.Name.DB, t.Name.Name)
		for _, c := range t.Columns {
			if c.Bytes > 0 {
				columns = append(columns, model.SizeColumn{Table: title, Name: c.Name, Type: c.Type, Filter: selected, Bytes: c.Bytes, Unchanged: c.Unchanged})
			}
		}
	}
	slices.SortStableFunc(columns, func(a, b model.SizeColumn) int { return cmp.Compare(b.Bytes, a.Bytes) })
	return columns
}
