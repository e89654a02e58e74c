package report

import (
	"fmt"
	"strings"
	"time"

	"binlens/core/format"
	"binlens/core/model"
)

func (r *report) activity() {
	o := &r.summary.Overview
	r.put("<dl>")
	for _, stat := range [][2]string{
		{"Transactions", format.Count(o.Transactions)}, {"Inserted rows", format.Count(o.Inserts)}, {"Updated rows", format.Count(o.Updates)},
		{"Deleted rows", format.Count(o.Deletes)}, {"DDL statements", format.Count(o.DDLCount)}, {"Written", format.Size(o.Bytes)},
	} {
		r.put("<div><dt>%s<dd>%s</div>", stat[0], stat[1])
	}
	r.put("</dl>\n")
	if o.Transactions > 0 {
		r.chart(o.Timeline)
		r.note("Transactions run from " + r.time(o.First) + " to " + r.time(o.Last) + ".")
	}
	table(&r.page, "Servers", []string{"Server|fixed", "Version|name", "Files|name", "Size|num", "GTIDs|code"}, first(o.Servers), func(s model.Server) []string {
		id, files := format.ID(s.ID), s.FirstFile
		if s.Relay {
			id += " (relay logs)"
		}
		if s.Files > 1 {
			files += " to " + s.LastFile + " (" + format.Count(s.Files) + ")"
		}
		return []string{id, strings.Join(s.Versions, ", "), files, format.Size(s.Bytes), s.GTIDText()}
	})
	r.more(len(o.Servers))
}

// chart draws the bytes written in each step.
func (r *report) chart(t model.Timeline) {
	const height, width, bar = 100, 10, 8
	peak := int64(1)
	for _, b := range t.Buckets {
		peak = max(peak, b.Bytes)
	}
	legend := "Bytes written per " + format.Duration(time.Duration(t.Step)*time.Second) + ", up to " + format.Size(peak)
	r.put(`<svg role="img" aria-label="%s" viewBox="0 0 %s %s" preserveAspectRatio="none">`, legend, format.ID(len(t.Buckets)*width), format.ID(height))
	for i, b := range t.Buckets {
		if b.Bytes > 0 {
			r.put(`<path d="%s"/>`, fmt.Sprintf("M%d %dv-%dh%dV%dz", i*width, height, max(b.Bytes*height/peak, 1), bar, height))
		}
	}
	r.put("</svg>\n<p class=\"axis muted\"><span>%s</span><span>%s</span><span>%s</span></p>\n",
		r.time(t.Start), legend, r.time(t.Start+t.Step*int64(len(t.Buckets))))
}

func (r *report) changes() {
	o := &r.summary.Overview
	r.put("<h2>What changed</h2>\n")
	table(&r.page, "Mass changes, DROP and TRUNCATE", []string{"Time|fixed", "Kind|label", "Table|name", "Rows|num", "Statement|code"}, o.Callouts, func(c model.Callout) []string {
		kind, rows := strings.ToUpper(c.Kind), ""
		if c.Outcome != model.Committed {
			kind += " (" + string(c.Outcome) + ")"
		}
		if c.Rows > 0 {
			rows = format.Count(c.Rows)
		} else if c.RowsUnknown {
			rows = "unknown"
		}
		return []string{r.time(c.Time), kind, format.Table(c.DB, c.Table), rows, c.SQL}
	})
	if o.MoreCallouts {
		r.note("These are the largest and the latest.")
	}
	table(&r.page, "Tables", []string{"Table|code", "Inserted|num", "Updated|num", "Deleted|num", "Size|num"}, first(o.Tables), func(t model.TableActivity) []string {
		return []string{format.Table(t.DB, t.Table), format.Count(t.Inserts), format.Count(t.Updates), format.Count(t.Deletes), format.Size(t.Bytes)}
	})
	r.more(o.TableCount)
	table(&r.page, "Latest DDL", []string{"Time|fixed", "Object|name", "Statement|code"}, o.DDL[max(len(o.DDL)-MaxListed, 0):], func(d model.DDL) []string {
		return []string{r.time(d.Time), format.Table(d.DB, d.Table), d.SQL}
	})
	r.more(o.DDLCount)
	if o.TableCount+o.DDLCount == 0 {
		r.note("No rows or DDL were logged.")
	}
}

func (r *report) workload() {
	r.put("<h2>Workload</h2>\n")
	headings := []string{"Time|fixed", "At|name", "Size|num", "Rows|num", "Seconds|num", "First statement|code"}
	for _, ranking := range []struct {
		title string
		order model.TransactionOrder
	}{{"Largest transactions", model.ByBytes}, {"Longest transactions", model.ByDuration}} {
		table(&r.page, ranking.title, headings, r.summary.Rankings[ranking.order], func(t model.Transaction) []string {
			return []string{r.time(t.Time), format.Place(t.File, t.Position), format.Size(t.Bytes), format.LoggedRows(t.Rows(), t.Writes), format.Count(t.Seconds), t.SQL}
		})
	}
	h := r.summary.Hotspots
	table(&r.page, "Most-changed rows", []string{"Table|name", "Key|code", "Changes|num"}, h.Rows, func(row model.HotRow) []string {
		return []string{format.Table(row.DB, row.Table), row.Key, format.Count(row.Changes)}
	})
	r.margin(h.RowsMargin)
	table(&r.page, "Most-changed columns", []string{"Table|name", "Column|code", "Updates|num"}, h.Columns, func(c model.HotColumn) []string {
		return []string{format.Table(c.DB, c.Table), c.Column, format.Count(c.Changes)}
	})
	table(&r.page, "Statements by shape", []string{"Statement|code", "Runs|num", "Rows|num", "Size|num"}, h.Statements, func(s model.HotStatement) []string {
		return []string{s.Shape, format.Count(s.Runs), format.Count(s.Rows), format.Size(s.Bytes)}
	})
	r.margin(h.StatementsMargin)
}

func (r *report) margin(short int64) {
	if short > 0 {
		r.note("Each count may be short by up to " + format.Count(short) + ".")
	}
}
