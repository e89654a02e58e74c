// Package overview answers "what happened here?": servers, a timeline, the
// busiest tables, DDL, and the statements that changed or destroyed the most.
// Without a filter it needs only the index and the blocks that hold a callout.
package overview

import (
	"context"

	"binlens/core/analysis/tally"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/schema"
	"binlens/core/show"
	"binlens/core/sqltext"
)

// Options say what an overview lists.
type Options struct {
	Show show.Options
	// TablesBy is a measure that tally.Rank takes.
	TablesBy string
	Limit    int // the most tables and DDL statements; 0 lists all
}

// Overview describes the activity.
func (a *Activity) Overview(ctx context.Context, o Options) (model.Overview, error) {
	view := model.Overview{
		First: int64(a.timeline.First), Last: int64(a.timeline.Last), Bucket: a.total, Timeline: a.Timeline(),
		Tables: tally.Rank(a.tables, o.TablesBy), TableCount: len(a.tables), DDL: []model.DDL{}, DDLCount: len(a.ddl),
	}
	ddl := a.ddl
	if o.Limit > 0 {
		view.Tables, ddl = view.Tables[:min(len(view.Tables), o.Limit)], ddl[max(len(ddl)-o.Limit, 0):]
	}
	for _, s := range ddl {
		view.DDL = append(view.DDL, describeDDL(s, o.Show))
	}
	var err error
	if view.Callouts, view.MoreCallouts, err = a.callouts(ctx, o.Show); err != nil {
		return view, err
	}
	view.Servers, err = servers(ctx, a.log)
	return view, err
}

func describeDDL(s *schema.Statement, o show.Options) model.DDL {
	ddl := model.DDL{Seq: s.Seq, Time: int64(s.Time), DB: s.DB, SQL: statementText(s.SQL, o)}
	if tables := sqltext.Tables([]byte(s.SQL), s.DB); len(tables) > 0 {
		ddl.DB, ddl.Table = tables[0].DB, tables[0].Name
	}
	return ddl
}

func statementText(sql string, o show.Options) string {
	return show.StatementLine(o.Statement([]byte(sql), len(sql), nil))
}

// loggedDDL lists the DDL of every server, in log order.
func loggedDDL(log *index.Log) (ddl []*schema.Statement) {
	for _, statements := range log.Catalog.Statements {
		for i := range statements {
			if !statements[i].Gap {
				ddl = append(ddl, &statements[i])
			}
		}
	}
	return ddl
}
