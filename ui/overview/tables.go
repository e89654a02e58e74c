package overview

import (
	"slices"

	"binlens/core/filter/term"
	"binlens/core/format"
	"binlens/core/model"
	"binlens/ui/kit"
)

// nameRunes is the longest name of a table with its database.
const nameRunes = 129

type ranking struct{ label, by string }

func rankings() []ranking {
	return []ranking{{"Rows", ""}, {"Inserts", "insert"}, {"Updates", "update"}, {"Deletes", "delete"}, {"Bytes", "bytes"}}
}

func (c *View) tableCell(db, table string) kit.Cell {
	name := format.Table(db, table)
	if name == "" {
		return kit.Cell{}
	}
	return kit.Cell{Text: format.Line(name, nameRunes), Help: name, Filter: term.Table(db, table)}
}

// figure is a number, with a bar, that opens the events behind it.
func (c *View) figure(text string, n, most int64, tone kit.Tone, filter string) kit.Cell {
	if n == 0 {
		return kit.Cell{Text: "0", Class: "muted"}
	}
	return kit.Cell{Text: text, Bar: format.Share(n, most), Tone: tone, Do: func() { c.App.ShowEvents(filter) }}
}

func (c *View) definitionsCell(db, table string) kit.Cell {
	if table == "" {
		return kit.Cell{}
	}
	return kit.Cell{Text: "Definitions", Do: func() { c.App.Dialog = &Definitions{DB: db, Table: table} }}
}

func tableColumns() []kit.Column {
	number := func(title string) kit.Column {
		return kit.Column{Title: title, Class: "num", Width: "minmax(max-content,1fr)"}
	}
	return []kit.Column{{Title: "Table", Width: "minmax(0,2.4fr)", Class: "mono"}, number("Inserts"), number("Updates"), number("Deletes"), number("Size"), {Title: "Schema"}}
}

func (c *View) tables() (rows []kit.Row) {
	var mostRows, mostBytes int64
	for _, t := range c.overview.Value.Tables {
		mostRows, mostBytes = max(mostRows, t.Inserts, t.Updates, t.Deletes), max(mostBytes, t.Bytes)
	}
	for _, t := range c.overview.Value.Tables {
		table := term.Table(t.DB, t.Table)
		changes := func(n int64, op kit.Tone) kit.Cell {
			return c.figure(format.Count(n), n, mostRows, op, table+" "+term.Op(string(op)))
		}
		rows = append(rows, kit.Row{Cells: []kit.Cell{
			c.tableCell(t.DB, t.Table), changes(t.Inserts, kit.Insert), changes(t.Updates, kit.Update), changes(t.Deletes, kit.Delete),
			c.figure(format.Size(t.Bytes), t.Bytes, mostBytes, kit.Neutral, table), c.definitionsCell(t.DB, t.Table),
		}})
	}
	return rows
}

func (c *View) ddlColumns() []kit.Column {
	return []kit.Column{
		{Title: "Time (" + c.App.ZoneName() + ")", Class: "mono"}, {Title: "Table", Width: "fit-content(280px)", Class: "mono"},
		{Title: "Statement", Class: "mono", Width: "minmax(0,1fr)"}, {Title: "Schema"},
	}
}

func (c *View) ddl() (rows []kit.Row) {
	for _, d := range slices.Backward(c.overview.Value.DDL) {
		rows = append(rows, kit.Row{Do: func() { c.App.Select(d.Seq) }, Selected: c.App.Selected == d.Seq, Cells: []kit.Cell{
			{Text: c.App.Time(d.Time), Do: func() { c.App.Reveal(d.Seq) }}, c.tableCell(d.DB, d.Table),
			kit.StatementCell(d.SQL), c.definitionsCell(d.DB, d.Table),
		}})
	}
	return rows
}

// listed says how much of a list is in hand, if not all.
func listed(which string, have, total int) string {
	return kit.When(have < total, "the "+which+" "+format.Count(have)+" of "+format.Count(total))
}

// fact is one line about a server.
type fact struct {
	name, text string
	links      []model.Usage
	mono       bool
}

func serverFacts(s *model.Server) []fact {
	files := s.FirstFile + kit.When(s.Files > 1, " to "+s.LastFile+" ("+format.Count(s.Files)+")")
	var origins []model.Usage
	for _, id := range s.Origins[:min(len(s.Origins), cardRows)] {
		origins = append(origins, model.Usage{Name: "server " + format.ID(id), Filter: term.Server(id)})
	}
	images := ""
	for i, u := range s.Images {
		images += kit.When(i > 0, ", ") + u.Name + kit.When(len(s.Images) > 1, " in "+format.Plural(u.Count, "table"))
	}
	all := model.Usage{Name: format.Plural(s.Events, "event"), Filter: term.Events(s.FirstSeq, s.FirstSeq+max(s.Events-1, 0))}
	return slices.DeleteFunc([]fact{
		{name: "Files", text: files + ", " + format.Size(s.Bytes), links: []model.Usage{all}},
		{name: "GTIDs", text: format.Line(s.GTIDText(), statementRunes), mono: true},
		{name: "GTIDs before", text: format.Line(s.Previous, statementRunes), mono: true},
		{name: "Replicated from", links: origins, text: listed("first", len(origins), len(s.Origins))},
		{name: "Formats", links: s.Formats},
		{name: "Row images", text: images},
		{name: "Also logs", links: s.Features},
		{name: "Checksums", text: inFiles(s.Checksums, s.Files)},
		{name: "Encrypted", text: kit.When(s.Encrypted > 0, inFiles(s.Encrypted, s.Files))},
	}, func(f fact) bool { return f.text == "" && len(f.links) == 0 })
}

func inFiles(some, all int) string {
	switch some {
	case 0:
		return "no"
	case all:
		return "yes"
	}
	return format.Count(some) + " of " + format.Plural(all, "file")
}
