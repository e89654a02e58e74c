package schema

import (
	"slices"
	"strings"

	"binlens/core/ddl"
)

// declaration returns how the last ALTER in the logs defined a column of a
// table that has no definition, or nil. Nothing before a gap counts, since the
// column may have been changed there.
func (v *version) declaration(name string) *ddl.Column {
	for ; v.parent != nil && v.gaps == v.parent.gaps; v = v.parent {
		c := v.step.changes
		if c == nil {
			continue
		}
		for k := range slices.Backward(c.Columns) {
			if change := &c.Columns[k]; strings.EqualFold(change.Name, name) {
				if change.Conditional { // it may have done nothing
					return nil
				}
				return &change.Column
			}
		}
		if i := slices.IndexFunc(c.RenameColumns, func(r ddl.Rename) bool { return strings.EqualFold(r.To, name) }); i >= 0 {
			if name = c.RenameColumns[i].From; c.RenameColumns[i].IfExists {
				return nil
			}
		}
	}
	return nil
}

// markGenerated marks the columns, named by the table map, that the logs show to be generated.
func (m *match) markGenerated(v *version) {
	for i := range m.columns {
		if col := &m.columns[i]; col.Name != "" {
			if def := v.declaration(col.Name); def != nil && def.Generated {
				col.Generated, col.Stored = true, def.Stored
			}
		}
	}
}
