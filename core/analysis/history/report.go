package history

import (
	"context"
	"fmt"
	"slices"
	"time"

	"binlens/core/filter"
	"binlens/core/model"
	"binlens/core/show"
)

// MaxPage is the most steps in one report.
const MaxPage = 500

// View says what to report of a Trace.
type View struct {
	Holder      int // from 1; 0 for the row that the query means
	From, Count int // which steps, from 0
	// The state is that after step number Step, or else at a Moment in Zone, or else at the end.
	Step   int
	Moment string
	Zone   *time.Location
	Filter filter.Spec // marks steps as outside it, and changes nothing else
	Show   show.Options
}

// step is a change to a row, or else a mark.
type step struct {
	hit         *hit
	mark        *mark
	unexplained bool
}

func (s step) seq() int64 {
	if s.hit != nil {
		return s.hit.Seq
	}
	return s.mark.Seq
}

func (s step) time() uint32 {
	if s.hit != nil {
		return s.hit.Time
	}
	return s.mark.Time
}

func (s step) changesRow() bool {
	return s.hit != nil && s.hit.Outcome == model.Committed || s.mark != nil && s.mark.wipes()
}

// report is one row of a Trace on its way to being shown.
type report struct {
	*Trace
	View
	life  *life
	steps []step
	read  map[int]*model.HistoryStep // by index into steps
}

// Report returns the history of one of the rows that were found.
func (t *Trace) Report(ctx context.Context, v View) (model.History, error) {
	h := model.History{DB: t.plan.table.DB, Table: t.plan.table.Name, Holders: t.summaries(), Holder: t.asked, Steps: []model.HistoryStep{}}
	if v.Holder < 0 || v.Holder > len(t.holders) {
		return h, fmt.Errorf("there is no row %d: %d had this key", v.Holder, len(t.holders))
	} else if v.Holder > 0 {
		h.Holder = v.Holder - 1
	}
	r := &report{Trace: t, View: v, read: map[int]*model.HistoryStep{}}
	if len(t.holders) == 0 {
		h.Notes = r.notes()
		return h, nil
	}
	r.life = t.holders[h.Holder]
	r.steps = t.stepsOf(r.life)
	h.Total, h.Notes = len(r.steps), r.notes()
	err := r.fill(ctx, &h)
	return h, err
}

func (r *report) fill(ctx context.Context, h *model.History) error {
	moment, err := r.moment()
	if err != nil {
		return err
	}
	var page []int
	for i := max(r.From, 0); i < len(r.steps) && len(page) < min(r.Count, MaxPage); i++ {
		page = append(page, i)
	}
	sources := r.sources(moment)
	last, keyed := r.lastWhere(step.changesRow), r.lastWhere(func(s step) bool { return s.hit != nil && s.changesRow() })
	keyed = max(keyed, 0)
	if err := r.load(ctx, slices.Concat(page, sources, []int{max(last, 0), keyed})); err != nil {
		return err
	}
	for _, i := range page {
		h.Steps = append(h.Steps, *r.read[i])
	}
	change := r.read[keyed].Change
	h.Last, h.State, h.Key = r.read[last], r.state(moment, sources), keyOf(change)
	h.DB, h.Table = change.DB, change.Table
	return nil
}

func (r *report) lastWhere(test func(step) bool) int {
	i := len(r.steps) - 1
	for i >= 0 && !test(r.steps[i]) {
		i--
	}
	return i
}

// keyOf returns the key columns of a change, with only After set to what it leaves there.
func keyOf(change *model.RowChange) (key []model.ColumnChange) {
	for _, c := range change.Columns {
		if c.Key {
			c.Before, c.After, c.Changed = nil, latest(c), false
			key = append(key, c)
		}
	}
	return key
}

// latest returns the after image of a column if it is logged, and else its before image.
func latest(c model.ColumnChange) *model.Value {
	if c.Before != nil && (c.After == nil || c.After.State == model.ValueNotLogged) {
		return c.Before
	}
	return c.After
}

func (t *Trace) summaries() []model.HistoryHolder {
	all := make([]model.HistoryHolder, len(t.holders))
	for i, l := range t.holders {
		all[i] = model.HistoryHolder{
			ServerID: t.log.Servers[l.lineage.server].ID, Changes: len(l.hits), Fate: l.fate,
			First: t.found.Hits[l.hits[0]].Time, Last: t.found.Hits[l.hits[len(l.hits)-1]].Time,
		}
	}
	return all
}

// stepsOf merges the changes to a row with the statements on its table while it was there.
func (t *Trace) stepsOf(l *life) []step {
	steps := make([]step, 0, len(l.hits))
	marks := l.lineage.marksAfter(t.found.Hits[l.hits[0]].Seq)
	takeMarks := func(until int64) {
		for ; len(marks) > 0 && marks[0].Seq <= until && l.fate != model.RowUnborn; marks = marks[1:] {
			steps = append(steps, step{mark: &marks[0]})
		}
	}
	var previous *hit
	for _, i := range l.hits {
		h := &t.found.Hits[i]
		takeMarks(h.Seq)
		s := step{hit: h}
		if h.Outcome == model.Committed {
			s.unexplained = previous != nil && previous.Period == h.Period && previous.Left != 0 && h.Found != 0 && previous.Left != h.Found
			previous = h
		}
		steps = append(steps, s)
	}
	takeMarks(l.end)
	return steps
}

// moment returns how many steps precede the moment whose state is wanted.
func (r *report) moment() (int, error) {
	if r.Step > 0 {
		return min(r.Step, len(r.steps)), nil
	}
	if r.Moment == "" {
		return len(r.steps), nil
	}
	_, at, ok := filter.ParseTime(r.Moment, r.Zone)
	if !ok {
		return 0, fmt.Errorf(`%q is not a time: write it as "2026-11-17 14:32:18"`, r.Moment)
	}
	// Timestamps are not in order, but no step took effect before an earlier one.
	if i := slices.IndexFunc(r.steps, func(s step) bool { return int64(s.time()) > at.Unix() }); i >= 0 {
		return i, nil
	}
	return len(r.steps), nil
}
