package export

import (
	"context"
	"slices"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/rows"
	"binlens/core/sqltext"
)

// Tables lists the tables that have selected rows, in order of appearance.
func Tables(ctx context.Context, log *index.Log, opts Options) (tables []model.ExportTable, err error) {
	blocks, err := opts.Filter.Blocks(log)
	if err != nil {
		return nil, err
	}
	known := map[sqltext.TableName]int{}
	err = tablesJob().Each(ctx, log, blocks, opts, func(versions []model.ExportTable, _ int) error {
		for _, v := range versions {
			name := sqltext.TableName{DB: v.DB, Name: v.Name}
			i, seen := known[name]
			if !seen {
				known[name], tables = len(tables), append(tables, v)
				continue
			}
			t := &tables[i]
			if t.Rows += v.Rows; !slices.Equal(t.Columns, v.Columns) {
				t.Columns = append(t.Columns, slices.DeleteFunc(v.Columns, func(c string) bool { return slices.Contains(t.Columns, c) })...)
			}
		}
		return nil
	})
	return tables, err
}

// tablesJob lists each version of a table on its own.
func tablesJob() index.Job[Options, []model.ExportTable] {
	run := func(ctx context.Context, part *index.Part, opts Options) (versions []model.ExportTable, err error) {
		known := map[*rows.Table]int{}
		err = opts.Filter.Walk(ctx, part, func(e *decode.Event, picked filter.Rows) error {
			if picked.Count == 0 {
				return nil
			}
			i, seen := known[e.Table]
			if !seen {
				i, known[e.Table] = len(versions), len(versions)
				versions = append(versions, model.ExportTable{DB: e.Table.DB, Name: e.Table.Name, Columns: columnNames(e.Table)})
			}
			versions[i].Rows += int64(picked.Count)
			return nil
		})
		return versions, err
	}
	return index.Job[Options, []model.ExportTable]{Name: "export-tables", Run: run}
}

func columnNames(t *rows.Table) (names []string) {
	for i := range t.Columns {
		if !internal(&t.Columns[i]) {
			names = append(names, t.ColumnName(i))
		}
	}
	return names
}
