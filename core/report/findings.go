package report

import (
	"slices"
	"strconv"
	"time"

	"binlens/core/format"
	"binlens/core/model"
)

func (r *report) problems() {
	r.put("<h2>Health</h2>\n")
	var problems, blindSpots []model.Concern
	for _, c := range r.health.Concerns {
		if c.BlindSpot {
			blindSpots = append(blindSpots, c)
		} else {
			problems = append(problems, c)
		}
	}
	if slices.ContainsFunc(problems, func(c model.Concern) bool { return c.Severity == model.Damage }) {
		r.put(`<p class="bad"><b>Something is damaged or missing.</b></p>`)
	}
	for _, check := range r.health.Verified {
		r.put("<p><span class=\"good\">✓</span> %s</p>\n", check)
	}
	headings := []string{"Kind|label", "First at|name", "What it means"}
	cells := func(c model.Concern) []string { return []string{c.Label, spot(c.Spot), c.Message} }
	table(&r.page, "Problems", headings, first(problems), cells)
	r.more(len(problems) + r.health.Omitted)
	table(&r.page, "What the logs cannot tell", headings, first(blindSpots), cells)
	r.more(len(blindSpots))
}

func spot(s model.Spot) string {
	if s.Seq == model.NoEvent {
		return s.File
	}
	return format.Place(s.File, s.Position)
}

func (r *report) sensitiveData() {
	r.put("<h2>Sensitive data</h2>\n")
	found := r.sensitive
	if len(found.Findings) == 0 {
		r.note("No passwords, card numbers or e-mail addresses were found.")
	}
	headings := []string{"Kind|label", "Table|name", "Where", "Rows or events|num", "First at|name"}
	table(&r.page, "In the logs, but not in this report", headings, first(found.Findings), func(f model.SensitiveFinding) []string {
		return []string{f.Kind.String(), format.Table(f.DB, f.Table), f.Where(), format.Count(f.Count), spot(f.First)}
	})
	r.more(len(found.Findings) + found.Omitted)
	if found.Unsearched > 0 {
		r.note(format.Size(found.Unsearched) + " could not be decoded, and was not searched.")
	}
	r.note("Names, addresses and other personal data are not looked for.")
}

func (r *report) lag() {
	l := r.summary.Lag
	r.put("<h2>Replication lag</h2>\n")
	if p := l.Parallelism; p.Rounds > 0 {
		mean := strconv.FormatFloat(float64(p.Transactions)/float64(p.Rounds), 'f', 1, 64)
		r.put("<p>By %s, a replica can apply %s transactions at once on average, and %s at most.</p>\n", p.Basis, mean, format.Count(p.Widest))
	}
	if d := l.Delay; d.Replicated > 0 {
		r.put("<p>Replicated transactions committed here %s after their source on average, and %s at worst.</p>\n",
			format.Duration(time.Duration(d.Mean)*time.Microsecond), format.Duration(time.Duration(d.Worst.Delay)*time.Microsecond))
	}
	headings := []string{"Time|fixed", "At|name", "Share of the cost|num", "Why"}
	table(&r.page, "Likely to be slow to replay", headings, l.Suspects, func(s model.LagSuspect) []string {
		return []string{r.time(s.Time), format.Place(s.File, s.Position), format.Percent(s.Cost, l.Cost), s.Reason}
	})
	if len(l.Suspects) == 0 {
		r.note("No transaction stands out as slow to replay.")
	}
}
