package replay

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"binlens/core/decode"
	"binlens/core/dml"
	"binlens/core/event"
	"binlens/core/filter"
	"binlens/core/sqltext"
)

// generatedSQL fails with a message of its own: autocommit takes no other text than ON and OFF.
const generatedSQL = "SET @generated = %s;\n" +
	"SET autocommit = IF(@generated IS NULL, 'ON', CONCAT('%s.', @generated, ' is a generated column: write the script again with a schema dump'));\n"

func assignedIn(tables *map[sqltext.TableName]*dml.Assigned, name sqltext.TableName) *dml.Assigned {
	if *tables == nil {
		*tables = map[sqltext.TableName]*dml.Assigned{}
	}
	if (*tables)[name] == nil {
		(*tables)[name] = &dml.Assigned{}
	}
	return (*tables)[name]
}

// addAssigned notes the columns that an event's statements assign.
func (w *writer) addAssigned(e *decode.Event, t *dml.Table, picked filter.Rows) {
	columns, it := assignedIn(&w.Assigned, sqltext.TableName{DB: t.DB, Name: t.Name}), &w.script.rows
	if e.Op == event.Insert {
		columns.AddInserted(t, e.Rows.After)
	}
	if e.Op != event.Update || columns.HasAll(t) {
		return
	}
	it.Reset(e.Table, &e.Rows)
	for i := 0; it.Next(); i++ {
		if picked.Has(i) {
			columns.AddUpdated(t, it.Row.Before, it.Row.After)
		}
	}
}

func (p *Plan) undefinedTables() []sqltext.TableName {
	return slices.SortedFunc(maps.Keys(p.assigned), func(a, b sqltext.TableName) int { return cmp.Compare(a.String(), b.String()) })
}

// appendGeneratedChecks stops a script at its start that the server would otherwise stop half way.
func (p *Plan) appendGeneratedChecks(dst []byte) []byte {
	for _, name := range p.undefinedTables() {
		if columns := *p.assigned[name]; len(columns) > 0 {
			dst = fmt.Appendf(dst, generatedSQL, columns.AppendGenerated(nil, name.DB, name.Name), dml.AppendInert(nil, []byte(name.String())))
		}
	}
	return dst
}
