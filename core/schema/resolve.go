package schema

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"binlens/core/rows"
	"binlens/core/schema/tabledef"
	"binlens/core/sqltext"
	"binlens/core/value"
)

// Resolve returns a logged table with the definition in force at an event
// applied, if one is known and agrees with it. Either way Note says which or why
// not. The answer holds for every event with from <= Seq < to.
func (h *History) Resolve(t *rows.Table, seq int64) (resolved *rows.Table, from, to int64) {
	name := sqltext.TableName{DB: t.DB, Name: t.Name}
	v := h.at(name, seq)
	m, origin, note := h.choose(v, t)
	if m == nil {
		m = undefined(t)
		m.markGenerated(v)
	}
	resolved = m.apply(t)
	if t.NamesFrom == rows.FromTableMap {
		origin, note = rows.FromTableMap, "Names are from the table map."
	}
	resolved.NamesFrom, resolved.Note = origin, strings.TrimSpace(note+" "+t.Note)
	holds := span{v.from(), v.to()}
	resolved.Triggers, resolved.Cascades = h.linksOf(name, seq, &holds)
	return resolved, holds.from, holds.to
}

// choose prefers the log's own definition to a dump's.
func (h *History) choose(v *version, t *rows.Table) (m *match, origin rows.Origin, note string) {
	// A server that ignores case logs names in lower case, so this one does not.
	if t.Name != v.name.Name && t.Name != strings.ToLower(t.Name) {
		return nil, rows.NoNames, h.whyUnknown(&version{})
	}
	logged, logErr := matchLogged(v.def, t)
	dumped, source, dumpErr := matchReadings(v.readings, t)
	switch {
	case logged != nil && (v.known() || t.NamesFrom == rows.FromTableMap):
		logged.borrow(dumped)
		return logged, rows.FromLog, logNote(v)
	case dumped != nil && (logged == nil || dumped.meet(logged)):
		return dumped, rows.FromDump, h.dumpNote(source)
	case dumped != nil:
		note = "the dump " + source.dump.Name + " differs from the DDL in the log, and " + v.doubt + ". Add the missing logs"
	case dumpErr != nil:
		note = dumpErr.Error() + ". " + bringDump
	case v.known():
		note = "the definition from " + v.begin.mention() + " does not agree with the table map: " + logErr.Error() + ". " + bringDump
	default:
		return nil, rows.NoNames, h.whyUnknown(v)
	}
	return nil, rows.NoNames, sentence(note)
}

// matchLogged allows for the key that MySQL can add to a table unasked. A dump gets no
// such allowance: a key added after the dump was taken would look the same.
func matchLogged(def *tabledef.Table, t *rows.Table) (*match, error) {
	if def == nil {
		return nil, nil
	}
	m, err := matchAny([]*tabledef.Table{def}, t)
	if err != nil && !t.MariaDB {
		if with := def.WithRowID(); with != nil {
			if m, rowIDErr := matchAny([]*tabledef.Table{with}, t); rowIDErr == nil {
				return m, nil
			}
		}
	}
	return m, err
}

// matchReadings returns what the dumps that agree with a table map have in common, and the first of them.
func matchReadings(readings []reading, t *rows.Table) (common *match, source *entry, err error) {
	for _, r := range readings {
		m, mismatch := matchAny(r.defs, t)
		name := r.entry.dump.Name
		switch {
		case errors.Is(mismatch, errAmbiguous):
			err = errors.New("the dump " + name + " may have been taken before or after a change to this table in the logs, so it does not tell which column is which")
		case mismatch != nil:
			err = cmp.Or(err, errors.New("the definition in "+name+" does not agree with the table map: "+mismatch.Error()))
		case common == nil:
			common, source = m, r.entry
		case !common.meet(m):
			return nil, nil, errors.New("the definitions in " + source.dump.Name + " and " + name + " both fit, but name the columns differently")
		}
	}
	if common != nil {
		return common, source, nil
	}
	return nil, nil, err
}

// undefined marks the columns that a server added, going by the names in the table map.
func undefined(t *rows.Table) *match {
	m := &match{columns: slices.Clone(t.Columns)}
	for i := range m.columns {
		col := &m.columns[i]
		if t.MariaDB && strings.HasPrefix(col.Name, tabledef.HashPrefix) && col.Type == value.TypeLongLong ||
			!t.MariaDB && strings.HasPrefix(col.Name, tabledef.FunctionPrefix) {
			col.Hidden, col.Invisible, col.Generated = true, true, true
		}
		if t.MariaDB && i > 0 && isPeriod(&m.columns[i-1], tabledef.RowStartName) && isPeriod(col, tabledef.RowEndName) {
			m.columns[i-1].RowStart, col.RowEnd, m.versioned = true, true, true
		}
	}
	return m
}

func isPeriod(col *value.Column, name string) bool {
	return col.Name == name && col.Type == value.TypeTimestamp2 && col.Scale == 6 && !col.Nullable
}
