package main

import (
	"strings"
	"time"

	"binlens/core/analysis/summary"
	"binlens/core/format"
	"binlens/core/model"
)

// statementRunes is how much of a statement a line of the summary holds.
const statementRunes = 100

func (r textReport) summary(s *summary.Summary) {
	for _, server := range s.Servers {
		r.server(server)
	}
	if s.First != 0 {
		printf(r.w, "%s to %s UTC\n", utc(s.First), utc(s.Last))
	}
	printf(r.w, "%s, %s: %s inserted, %s updated, %s deleted\n", format.Plural(s.Transactions, "transaction"), format.Size(s.Bytes),
		format.Plural(s.Inserts, "row"), format.Count(s.Updates), format.Count(s.Deletes))
	for _, c := range s.Caveats {
		printf(r.w, "Note: %s\n", printable(c.Text))
	}
	r.overview(&s.Overview)
	for _, order := range []model.TransactionOrder{model.ByBytes, model.ByRows, model.ByDuration} {
		t := r.table("Transactions by "+string(order), "PLACE", "TIME", "#SECONDS", "#ROWS", "#SIZE", "STATEMENT OR TABLE")
		for _, txn := range s.Rankings[order] {
			t.add(format.Place(txn.File, txn.Position), utc(txn.Time), format.Count(txn.Seconds), format.LoggedRows(txn.Rows(), txn.Writes), format.Size(txn.Bytes), gist(txn))
		}
		t.print(0)
	}
	if s.Hotspots != nil {
		r.hotspots(s.Hotspots)
	}
	if s.Lag != nil {
		r.lag(s.Lag)
	}
}

func (r textReport) server(s model.Server) {
	printf(r.w, "Server %d %s: %s, %s\n", s.ID, printable(strings.Join(s.Versions, ", ")), format.Plural(s.Files, "file"), format.Plural(s.Events, "event"))
	for _, fact := range [][2]string{{"GTIDs", s.GTIDText()}, {"Formats", usageNames(s.Formats)}, {"Images", usageNames(s.Images)}, {"Uses", usageNames(s.Features)}} {
		if fact[1] != "" {
			printf(r.w, "  %-8s %s\n", fact[0], printable(fact[1]))
		}
	}
}

func usageNames(usages []model.Usage) string {
	var names []string
	for _, u := range usages {
		names = append(names, u.Name)
	}
	return strings.Join(names, ", ")
}

func (r textReport) overview(o *model.Overview) {
	t := r.table("Mass changes, DROP and TRUNCATE", "TIME", "WHAT", "#ROWS", "TABLE", "FILTER", "STATEMENT")
	for _, c := range o.Callouts {
		kind, rows := c.Kind, ""
		if c.Outcome != model.Committed {
			kind += " (" + c.Outcome.String() + ")"
		}
		if c.Rows > 0 {
			rows = format.Count(c.Rows)
		} else if c.RowsUnknown {
			rows = "unknown"
		}
		t.add(utc(c.Time), kind, rows, format.Table(c.DB, c.Table), c.Filter, format.Line(c.SQL, statementRunes))
	}
	t.print(0)
	if o.MoreCallouts {
		printf(r.w, "  Smaller or earlier ones may be left out: narrow the filter.\n")
	}
	t = r.table("Tables", "TABLE", "#INSERTS", "#UPDATES", "#DELETES", "#SIZE")
	for _, a := range o.Tables[:min(len(o.Tables), r.top)] {
		t.add(format.Table(a.DB, a.Table), format.Count(a.Inserts), format.Count(a.Updates), format.Count(a.Deletes), format.Size(a.Bytes))
	}
	t.print(o.TableCount)
	t = r.table("Latest DDL", "TIME", "STATEMENT")
	for _, d := range o.DDL[max(len(o.DDL)-r.top, 0):] {
		t.add(utc(d.Time), format.Line(d.SQL, statementRunes))
	}
	t.print(o.DDLCount)
}

func (r textReport) hotspots(h *model.Hotspots) {
	t := r.table("Most-changed rows"+approximate(h.RowsMargin), "#CHANGES", "TABLE", "KEY")
	for _, row := range h.Rows {
		t.add(format.Count(row.Changes), format.Table(row.DB, row.Table), format.Line(row.Key, statementRunes))
	}
	t.print(0)
	t = r.table("Most-changed columns", "#CHANGES", "TABLE", "COLUMN")
	for _, c := range h.Columns {
		t.add(format.Count(c.Changes), format.Table(c.DB, c.Table), c.Column)
	}
	t.print(0)
	t = r.table("Statements by shape"+approximate(h.StatementsMargin), "#RUNS", "#ROWS", "SHAPE")
	for _, s := range h.Statements {
		rows := "not logged"
		if s.Rows > 0 {
			rows = format.Count(s.Rows)
		}
		t.add(format.Count(s.Runs), rows, format.Line(s.Shape, statementRunes))
	}
	t.print(0)
}

func approximate(margin int64) string {
	if margin == 0 {
		return ""
	}
	return " (approximate: a count may be short by " + format.Count(margin) + ")"
}

func (r textReport) lag(l *model.Lag) {
	t := r.table("Lag suspects, by estimated replay cost", "PLACE", "TIME", "#SHARE", "REASON")
	for _, s := range l.Suspects {
		t.add(format.Place(s.File, s.Position), utc(s.Time), format.Percent(s.Cost, l.Cost), s.Reason)
	}
	t.print(0)
	t = r.table("Tables that a replica must scan", "TABLE", "#UPDATES", "#DELETES")
	for _, a := range l.Keyless {
		t.add(format.Table(a.DB, a.Table), format.Count(a.Updates), format.Count(a.Deletes))
	}
	t.print(0)
	if p := l.Parallelism; p.Rounds > 0 {
		printf(r.w, "\nParallelism by %s: %.2f transactions at once on average, %d at most\n", p.Basis, float64(p.Transactions)/float64(p.Rounds), p.Widest)
	}
	if d := l.Delay; d.Replicated > 0 {
		printf(r.w, "Delay of %s: %s on average, %s at most\n", format.Plural(d.Replicated, "replicated transaction"),
			time.Duration(d.Mean)*time.Microsecond, time.Duration(d.Worst.Delay)*time.Microsecond)
	}
}

func gist(t model.Transaction) string {
	if t.SQL == "" && len(t.Tables) > 0 {
		return format.Table(t.Tables[0].DB, t.Tables[0].Table)
	}
	return format.Line(t.SQL, statementRunes)
}
