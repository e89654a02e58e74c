package history

import (
	"slices"
	"strings"

	"binlens/core/ddl"
	"binlens/core/model"
	"binlens/core/schema"
	"binlens/core/value"
)

// sources returns, in order, the steps that the state after so many comes from:
// of the committed changes that log the same columns, only the last.
func (r *report) sources(moment int) (sources []int) {
	type form struct {
		period int32
		logged uint32
	}
	seen := map[form]bool{}
	for i, s := range slices.Backward(r.steps[:moment]) {
		if h := s.hit; h != nil && s.changesRow() && !seen[form{h.Period, h.Logged}] {
			seen[form{h.Period, h.Logged}], sources = true, append(sources, i)
			if h.Left != 0 {
				break // it logs the whole row
			}
		}
	}
	if len(sources) == 0 {
		return []int{0} // whose before image tells
	}
	slices.Reverse(sources)
	return sources
}

func (r *report) state(moment int, sources []int) *model.RowState {
	state := &model.RowState{After: moment, Fate: model.RowExists}
	first := r.steps[0].hit
	for i := sources[0]; i < max(moment, 1); i++ {
		switch s := r.steps[i]; {
		case s.mark != nil && s.mark.wipes():
			state.Fate = model.RowWiped
		case s.mark != nil:
			state.Columns = r.altered(state.Columns, s.mark)
		case !slices.Contains(sources, i):
		case i < moment && s.changesRow():
			if state.Columns = apply(state.Columns, r.read[i], latest); s.hit.After == noKey {
				state.Fate = model.RowDeleted
			}
		case first.Before == noKey:
			return &model.RowState{After: moment, Fate: model.RowUnborn}
		default:
			state.Columns = apply(nil, r.read[i], func(c model.ColumnChange) *model.Value { return c.Before })
		}
	}
	if r.life.fate == model.RowVanished && moment == len(r.steps) && r.Step == 0 && r.Moment == "" {
		state.Fate = model.RowVanished
	}
	state.Doubts = r.doubts(state)
	return state
}

// apply returns the columns of a change, with the values that it logs and else those known before.
func apply(known []model.StateColumn, s *model.HistoryStep, image func(model.ColumnChange) *model.Value) []model.StateColumn {
	columns := make([]model.StateColumn, len(s.Change.Columns))
	for i, c := range s.Change.Columns {
		if columns[i] = carried(known, c.Name); len(known) != len(columns) && strings.HasPrefix(c.Name, "@") {
			columns[i] = model.StateColumn{Name: c.Name}
		}
		switch columns[i].Key = c.Key; {
		case image(c).State == model.ValueNotLogged:
		case image(c).Kind == model.KindJSONDiff:
			columns[i].Value, columns[i].Step = nil, s.Number
		default:
			columns[i].Value, columns[i].Step = image(c), s.Number
		}
	}
	return columns
}

func carried(known []model.StateColumn, name string) model.StateColumn {
	column := model.StateColumn{}
	if i := slices.IndexFunc(known, func(c model.StateColumn) bool { return strings.EqualFold(c.Name, name) }); i >= 0 {
		column = known[i]
	}
	column.Name = name
	return column
}

// altered carries a row through an ALTER TABLE. The log does not hold what the
// statement put in the columns that it added or converted.
func (r *report) altered(known []model.StateColumn, m *mark) (columns []model.StateColumn) {
	c := m.period.Changes
	if c == nil && !m.period.Unreadable {
		return known
	}
	before, after := r.definitions(m.period)
	for _, column := range known {
		old := column.Name
		unnamed := strings.HasPrefix(old, "@")
		if c != nil {
			column.Name = nameAfter(c, old)
		}
		if c == nil || unnamed && disturbs(c) || converts(c, old) && !keeps(declared(before, old), declared(after, column.Name)) {
			column.Value, column.Step = nil, 0
		}
		if column.Name != "" {
			columns = append(columns, column)
		}
	}
	if len(after) == 0 || len(known) > 0 && strings.HasPrefix(known[0].Name, "@") {
		return append(columns, added(c)...)
	}
	var ordered []model.StateColumn
	for i := range after {
		if !after[i].Hidden {
			ordered = append(ordered, carried(columns, after[i].Name))
		}
	}
	return ordered
}

func added(c *ddl.Changes) (columns []model.StateColumn) {
	if c == nil {
		return nil
	}
	for _, r := range renames(c) {
		if r.From == "" {
			columns = append(columns, model.StateColumn{Name: r.To})
		}
	}
	return columns
}

// disturbs reports whether changes may move or convert a column whose name is unknown.
func disturbs(c *ddl.Changes) bool {
	return reorders(c) || slices.ContainsFunc(c.Columns, func(column ddl.ColumnChange) bool { return column.Old != "" })
}

// definitions returns the declared columns before and from the start of a period; nil where unknown.
func (r *report) definitions(p *schema.Period) (before, after []value.Column) {
	for _, v := range r.log.Catalog.Schema(r.life.lineage.server).Versions(p.Name.DB, p.Name.Name) {
		if v.To == p.From {
			before = v.Columns
		} else if v.From == p.From {
			after = v.Columns
		}
	}
	return before, after
}

func declared(columns []value.Column, name string) *value.Column {
	if i := slices.IndexFunc(columns, func(c value.Column) bool { return strings.EqualFold(c.Name, name) }); i >= 0 {
		return &columns[i]
	}
	return nil
}

// keeps reports whether redefining a column is sure to leave its values alone.
func keeps(before, after *value.Column) bool {
	return before != nil && after != nil && before.Declared != "" && before.Declared == after.Declared && before.Sign == after.Sign &&
		before.Charset == after.Charset && (after.Nullable || !before.Nullable) && !after.Generated
}
