package overview

import (
	"slices"
	"sort"

	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/rows"
	"binlens/core/show"
	"binlens/core/sqltext"
)

// MaxDefinitions is how many of a table's latest definitions on one server are listed.
const MaxDefinitions = 100

// Definitions lists what a table looked like over time, in log order.
func Definitions(log *index.Log, db, table string, o show.Options) ([]model.Definition, error) {
	all := []model.Definition{}
	for n, server := range log.Servers {
		definitions := declared(log, n, db, table, o)
		if !slices.ContainsFunc(definitions, func(d model.Definition) bool { return len(d.Columns) > 0 }) {
			mapped, err := logged(log, n, db, table, o)
			if err != nil {
				return nil, err
			}
			definitions = append(definitions, mapped...)
			sort.SliceStable(definitions, func(i, j int) bool { return definitions[i].Seq < definitions[j].Seq })
		}
		var before []model.DefinedColumn
		for i := range definitions {
			d := &definitions[i]
			d.Server = server.ID
			before, d.Columns = d.Columns, compare(before, d.Columns)
		}
		all = append(all, definitions[max(len(definitions)-MaxDefinitions, 0):]...)
	}
	return all, nil
}

// declared returns the definitions that DDL and dumps give.
func declared(log *index.Log, server int, db, table string, o show.Options) (definitions []model.Definition) {
	history := log.Catalog.Schema(server)
	if history == nil {
		return nil
	}
	for _, v := range history.Versions(db, table) {
		if len(definitions) == 0 && len(v.Columns) == 0 && !namesTable(v.SQL, db) {
			continue // such as the creation of its database
		}
		if v.Dropped {
			v.Note = ""
		}
		definitions = append(definitions, model.Definition{
			Seq: max(v.From, model.NoEvent), Time: int64(v.Time), SQL: statementText(v.SQL, o), Dropped: v.Dropped, Note: v.Note,
			Columns: columns(&rows.Table{DB: db, Name: table, Columns: v.Columns, Key: v.Key}, o),
		})
	}
	return definitions
}

func namesTable(sql, db string) bool {
	return slices.ContainsFunc(sqltext.Tables([]byte(sql), db), func(t sqltext.TableName) bool { return t.Name != "" })
}

// logged returns what the table's distinct table maps tell.
func logged(log *index.Log, server int, db, table string, o show.Options) (definitions []model.Definition, err error) {
	i := slices.IndexFunc(log.Tables, func(t index.Table) bool { return t.DB == db && t.Name == table })
	if i < 0 {
		return nil, nil
	}
	for _, shape := range log.Tables[i].Shapes {
		if log.Files[shape.File].Server != server {
			continue
		}
		t, err := log.Definition(shape, shape.First)
		if err != nil {
			return nil, err
		}
		definitions = append(definitions, model.Definition{Seq: shape.First, Note: t.Note, Columns: columns(t, o)})
	}
	return definitions, nil
}

func columns(t *rows.Table, o show.Options) (defined []model.DefinedColumn) {
	for i := range t.Columns {
		if !t.Columns[i].Hidden {
			defined = append(defined, model.DefinedColumn{Name: t.ColumnName(i), Type: o.TypeName(t, i), Key: slices.Contains(t.Key, i)})
		}
	}
	return defined
}

// compare returns the columns marked with how they differ from those before, and then the removed ones.
func compare(before, after []model.DefinedColumn) []model.DefinedColumn {
	if len(before) == 0 || len(after) == 0 {
		return after
	}
	left := map[string]model.DefinedColumn{}
	for _, c := range before {
		left[c.Name] = c
	}
	var marked []model.DefinedColumn
	for _, c := range after {
		if old, known := left[c.Name]; !known {
			c.Change = "added"
		} else if old != c {
			c.Change = "changed"
		}
		delete(left, c.Name)
		marked = append(marked, c)
	}
	for _, c := range before {
		if _, removed := left[c.Name]; removed {
			c.Change = "removed"
			marked = append(marked, c)
		}
	}
	return marked
}
