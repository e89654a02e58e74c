package overview

import (
	"binlens/core/filter/term"
	"binlens/core/format"
	"binlens/ui/kit"
	"binlens/ui/state"
)

// hotColumns lays out a ranking of something in a table.
func hotColumns(what, counted string) []kit.Column {
	return []kit.Column{
		{Title: "Table", Class: "mono", Width: "minmax(0,1fr)"}, {Title: what, Class: "mono", Width: "minmax(0,1fr)"}, {Title: counted, Class: "num", Width: "minmax(0,1fr)"},
	}
}

func (c *View) hotRows() (rows []kit.Row) {
	hot := c.hotspots.Value.Rows
	for _, r := range hot {
		history := func() { c.App.Show(state.HistoryView, term.Row(r.Seq, r.Row)) }
		rows = append(rows, kit.Row{Do: history, Cells: []kit.Cell{
			c.tableCell(r.DB, r.Table), {Text: format.Line(r.Key, statementRunes)},
			{Text: format.Count(r.Changes), Bar: format.Share(r.Changes, hot[0].Changes), Help: "Show the row's history", Do: history},
		}})
	}
	return rows
}

func (c *View) changedColumns() (rows []kit.Row) {
	hot := c.hotspots.Value.Columns
	for _, h := range hot {
		rows = append(rows, kit.Row{Cells: []kit.Cell{
			c.tableCell(h.DB, h.Table), {Text: format.Line(h.Column, nameRunes)},
			c.figure(format.Count(h.Changes), h.Changes, hot[0].Changes, kit.Neutral, h.Filter),
		}})
	}
	return rows
}

func shapeColumns() []kit.Column {
	return []kit.Column{
		{Title: "Statement", Class: "mono", Width: "minmax(0,1fr)"}, {Title: "Runs", Class: "num", Width: "140px"},
		{Title: "Rows", Class: "num", Width: "140px"}, {Title: "Size", Class: "num", Help: "Of its rows, or of the statement if it was logged without them"},
	}
}

func (c *View) shapes() (rows []kit.Row) {
	hot, mostRows := c.hotspots.Value.Statements, int64(0)
	for _, s := range hot {
		mostRows = max(mostRows, s.Rows)
	}
	for _, s := range hot {
		changed := kit.Cell{Text: "not logged", Class: "absent"}
		if s.Rows > 0 {
			changed = c.figure(format.Count(s.Rows), s.Rows, mostRows, kit.Neutral, s.Filter)
		}
		rows = append(rows, kit.Row{Cells: []kit.Cell{
			{Text: format.Line(s.Shape, statementRunes), Help: s.Shape, Filter: s.Filter},
			c.figure(format.Count(s.Runs), s.Runs, hot[0].Runs, kit.Neutral, s.Filter), changed, {Text: format.Size(s.Bytes)},
		}})
	}
	return rows
}

func (c *View) rowsNote() string {
	h := &c.hotspots.Value
	return approximate(h.RowsMargin, "row") + kit.When(h.Unkeyed > 0, "Leaves out "+format.Plural(h.Unkeyed, "change")+" to tables without a known key.")
}

func (c *View) shapesNote() string {
	h := &c.hotspots.Value
	return approximate(h.StatementsMargin, "statement") + kit.When(h.Unexplained > 0, "No statement was logged for "+format.Plural(h.Unexplained, "row")+
		". Servers log them with binlog_rows_query_log_events (MySQL) or binlog_annotate_row_events (MariaDB).")
}

func approximate(margin int64, what string) string {
	n := format.Count(margin)
	return kit.When(margin > 0, "Approximate: a count may be short by up to "+n+", and a "+what+" counted no more than that may be missing. ")
}
