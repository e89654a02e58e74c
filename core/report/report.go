// Package report writes the overview and the findings as one HTML file for a
// colleague. The file has no script and loads nothing.
package report

import (
	"context"
	"time"

	"binlens/core/analysis/problems"
	"binlens/core/analysis/sensitive"
	"binlens/core/analysis/summary"
	"binlens/core/filter"
	"binlens/core/filter/syntax"
	"binlens/core/format"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/show"
)

// The lengths of rankings, and of the lists of tables, DDL and findings.
const (
	MaxRanked = 10
	MaxListed = 100
)

// Options say what a report holds.
type Options struct {
	Filter filter.Spec // also gives the zone of its times
	// Values adds the keys of rows and the literals of statements. Passwords stay hidden.
	Values bool
}

// report is a document in the making.
type report struct {
	page
	Options
	zone      *time.Location
	summary   *summary.Summary
	health    model.Health
	sensitive *model.Sensitive
}

// HTML returns the report on what a filter selects. Its problems are those of all the files.
func HTML(ctx context.Context, log *index.Log, inputs []model.Input, o Options) (html string, err error) {
	r := &report{Options: o}
	if r.zone, err = model.ParseZone(o.Filter.Zone); err != nil {
		return "", err
	}
	shown := show.Options{Masked: !o.Values}
	if r.summary, err = summary.Of(ctx, log, summary.Options{Filter: o.Filter, Show: shown, Top: MaxRanked}); err != nil {
		return "", err
	}
	if r.health, err = problems.Examine(ctx, log, inputs); err != nil {
		return "", err
	}
	if r.sensitive, err = sensitive.Find(ctx, log, o.Filter); err != nil {
		return "", err
	}
	r.health = shown.Health(r.health)
	r.open("Binary log report")
	r.heading()
	r.activity()
	r.changes()
	r.problems()
	r.sensitiveData()
	r.lag()
	r.workload()
	r.put("</main>\n")
	return r.html.String(), nil
}

func (r *report) heading() {
	r.put("<h1>Binary log report</h1>\n")
	if r.Values {
		r.put(`<p class="warn">Made by Binlens. It holds the keys of rows and the literals of statements. Passwords are left out.</p>`)
	} else {
		r.note("Made by Binlens. It holds no row values or literals: each is a ?. It does name files, tables, columns and accounts.")
	}
	switch text := r.Filter.Text; {
	case r.Filter.IsZero():
	case text == "" || syntax.QuotesValues(text):
		r.put(`<p class="warn">It covers only what a filter selected.</p>`)
	default:
		r.put(`<p class="warn">It covers only what this filter selected: <code>%s</code></p>`, text)
	}
	for _, caveat := range r.summary.Caveats {
		r.put("<p><b>%s.</b> %s</p>\n", caveat.Label, caveat.Text)
	}
}

func (r *report) time(unix int64) string {
	t := time.Unix(unix, 0).In(r.zone)
	return format.Time(t) + " " + format.Zone(t)
}

// first returns as much of a list as is shown.
func first[T any](items []T) []T { return items[:min(len(items), MaxListed)] }

// more says how many of total items a list leaves out.
func (r *report) more(total int) {
	if total > MaxListed {
		r.note(format.Count(total-MaxListed) + " more are not listed.")
	}
}
