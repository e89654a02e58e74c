package undo

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"binlens/core/decode"
	"binlens/core/dml"
	"binlens/core/event"
	"binlens/core/finding"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/rowkey"
	"binlens/core/rows"
	"binlens/core/show"
	"binlens/core/sqltext"
	"binlens/core/value"
)

func surveyJob() index.Job[scope, *survey] {
	return index.Job[scope, *survey]{Name: "undo-survey", Run: func(ctx context.Context, part *index.Part, s scope) (*survey, error) {
		sifter, err := newSifter(s)
		v := &surveyor{survey: newSurvey(), wantColumns: s.Columns, seen: map[*rows.Table]*seenTable{}}
		for i := 0; i < len(part.Spans) && err == nil; i++ {
			v.block = part.Spans[i].Block
			err = sifter.walk(ctx, part, &part.Spans[i], v.visit)
		}
		return v.survey, err
	}}
}

// surveyor makes the survey of a part.
type surveyor struct {
	*survey
	wantColumns bool
	block       int

	seen    map[*rows.Table]*seenTable
	last    *seenTable
	rows    rows.Iterator
	writer  statementWriter
	scratch []byte
}

// seenTable is a table under one definition.
type seenTable struct {
	*tableSurvey
	logged    *rows.Table
	text      *dml.Table // nil with the reason in err
	err       error
	described bool
	undefined bool
	// eachUpdate says that it matters which columns an update changed.
	eachUpdate bool
	changed    []bool // columns that are already in Columns
}

func (v *surveyor) visit(e *decode.Event, p *picks) error {
	isStatement := e.IsQuery() && changesData(e.Verb)
	switch {
	case e.Problem != "":
		v.addDamaged(e, p)
	case e.RowCount == 0 && !isStatement:
	case p.sequence:
		v.Warnings.Add(placeOf(e), 1, fmt.Sprintf("The sequence %s stays where it is, as an AUTO_INCREMENT counter does.", tableOf(e)), "")
	case e.Outcome != model.Committed:
		v.addUncommitted(e, p)
	default:
		if p.undecided {
			v.begin(e.File.Server, e.Seq)
			v.Obstacles.AddUndecided(placeOf(e), 1)
		}
		if isStatement {
			v.addStatement(e, p.any)
			return nil
		}
		return v.addRows(e, p)
	}
	return nil
}

func changesData(verb sqltext.Kind) bool {
	return verb.IsWrite() || verb.IsDDL() || verb == sqltext.Account || verb == sqltext.Other
}

func (v *surveyor) addDamaged(e *decode.Event, p *picks) {
	if e.Table == nil {
		return // the index lists it
	}
	if len(v.Explained) < index.MaxProblems {
		v.Explained = append(v.Explained, e.Seq)
	}
	if p.any || p.undecided {
		v.begin(e.File.Server, e.Seq)
		v.Obstacles.Add(placeOf(e), 1, e.Problem, finding.HelpLogs)
	}
	v.table(tableOf(e)).Opaque = placeOf(e)
}

func (v *surveyor) addUncommitted(e *decode.Event, p *picks) {
	switch {
	case e.Outcome == model.OutcomeUnknown && p.any:
		v.begin(e.File.Server, e.Seq)
		v.Obstacles.AddUnknownOutcome(placeOf(e))
	case p.any:
		v.Warnings.AddUncommitted(placeOf(e), int64(max(p.rows.Count, 1)), e.Outcome)
	}
	if e.Outcome == model.OutcomeUnknown && e.Table != nil {
		v.table(tableOf(e)).Opaque = placeOf(e)
	}
}

func (v *surveyor) addStatement(e *decode.Event, selected bool) {
	sql := e.ClientCharset().AppendDisplay(v.scratch[:0], e.Query.SQL)
	v.scratch = sql
	what, matters := effectOf(e, sql)
	if !matters {
		return
	}
	tables := sqltext.Tables(sql, string(e.Query.DB))
	if selected {
		v.begin(e.File.Server, e.Seq)
		subject := ""
		// There can be thousands of these, each for another name.
		routine := what >= redefines && (e.Verb == sqltext.Create || e.Verb == sqltext.Drop)
		if len(tables) > 0 && !routine {
			subject = " on " + tableID{DB: tables[0].DB, Name: tables[0].Name}.String()
		}
		v.Obstacles.Add(placeOf(e), 1, fmt.Sprintf("%s%s is logged as a statement, without rows, and cannot be undone.", verbName(e.Verb), subject), helpBackup)
		if what != empties {
			return
		}
	}
	s := statement{placeOf(e), verbName(e.Verb)}
	if len(tables) == 0 && e.Verb.IsWrite() {
		v.Statements[effectOn{writes, tableID{Server: e.File.Server}}] = s
	}
	for _, t := range tables {
		if t.Name != "" || what == empties {
			v.Statements[effectOn{what, tableID{e.File.Server, t.DB, t.Name}.folded()}] = s
		}
	}
}

func verbName(verb sqltext.Kind) string {
	switch verb {
	case sqltext.Account:
		return "A change to an account"
	case sqltext.Other:
		return "An unknown command"
	}
	return verb.String()
}

func (v *surveyor) tableAt(e *decode.Event) *seenTable {
	if v.last == nil || v.last.logged != e.Table {
		if v.last = v.seen[e.Table]; v.last == nil {
			v.last = &seenTable{tableSurvey: v.table(tableOf(e)), logged: e.Table}
			v.last.text, v.last.err = dml.TableOf(e)
			v.last.undefined = !e.Table.Defined()
			v.last.eachUpdate = v.wantColumns || v.last.undefined || slices.ContainsFunc(e.Table.Cascades, isIrreversible)
			v.seen[e.Table] = v.last
			v.last.addIdentity()
		}
	}
	return v.last
}

// addIdentity notes which columns tell the rows apart under this definition.
func (t *seenTable) addIdentity() {
	if t.err != nil {
		return
	}
	var names strings.Builder
	for _, i := range t.text.Identity {
		names.WriteString(t.logged.ColumnName(i) + "\x00")
	}
	t.Identities = union(t.Identities, []string{names.String()})
}

func (v *surveyor) addRows(e *decode.Event, p *picks) (err error) {
	t := v.tableAt(e)
	before, kept := t.changes(), !p.any || p.rows.Count < e.RowCount
	v.addShare(share{Txn: e.Txn.Seq, At: place{Seq: e.Txn.Seq, File: e.File.Name, Position: e.File.Position(e.Txn.Offset)}, Selected: p.any, Kept: kept})
	switch {
	case !p.any:
	case t.err != nil:
		kept = true
		v.addUnwritable(placeOf(e), int64(p.rows.Count), e.Table, t.err)
	case allWritable(t.text, e) && (e.Op != event.Update || !t.eachUpdate):
		t.count(e.Op != event.Insert, e.Op != event.Delete, p.rows.Count)
	default:
		kept = !v.addEachRow(e, p, t) || kept
		err = v.rows.Err()
	}
	if p.any && (len(v.Blocks) == 0 || v.Blocks[len(v.Blocks)-1] != v.block) {
		v.begin(e.File.Server, e.Txn.Seq)
		v.Blocks = append(v.Blocks, v.block)
	}
	if t.changes() > before {
		if before == 0 {
			t.First = e.Seq
		}
		t.describe()
		if e.Op == event.Delete {
			t.addDelete(e)
		}
	}
	if kept {
		t.keep(e)
	}
	return err
}

func (v *surveyor) addUnwritable(at place, count int64, t *rows.Table, err error) {
	text, help := finding.Unwritable(t, err)
	v.Obstacles.Add(at, count, text, cmp.Or(help, helpBackup))
}

// addEachRow counts the selected rows that have a statement, and reports whether all do.
func (v *surveyor) addEachRow(e *decode.Event, p *picks, t *seenTable) (all bool) {
	all = true
	s, sure := setting{at: placeOf(e)}, allWritable(t.text, e)
	v.rows.Reset(e.Table, &e.Rows)
	for i := 0; v.rows.Next(); i++ {
		if !p.has(i) {
			continue
		}
		if !sure && !surelyWritable(t.text, e, &v.rows.Row) {
			var err error
			if v.scratch, err = v.writer.appendUndo(v.scratch[:0], t.text, &v.rows.Row, &s); err != nil {
				v.addUnwritable(s.at, 1, e.Table, err)
				all = false
				continue
			}
		}
		before, after := rowkey.Current(e.Table, &v.rows.Row)
		t.count(before != nil, after != nil, 1)
		if t.eachUpdate && before != nil && after != nil {
			t.addUpdate(e, before, after)
		}
	}
	return all
}

func (t *seenTable) count(existed, exists bool, n int) {
	switch {
	case existed && exists:
		t.Updates += int64(n)
	case existed:
		t.Deletes += int64(n)
	case exists:
		t.Inserts += int64(n)
	}
}

func (t *seenTable) addDelete(e *decode.Event) {
	if t.Links.addDelete(t.logged, e.Rows.Flags); t.undefined {
		t.Assigned.AddInserted(t.text, e.Rows.Before)
	}
}

func (t *seenTable) addUpdate(e *decode.Event, before, after []value.Value) {
	if t.Links.addUpdate(t.logged, e.Rows.Flags, func(i int) bool { return differs(&before[i], &after[i]) }); t.undefined {
		t.Assigned.AddUpdated(t.text, before, after)
	}
	if t.changed == nil {
		t.changed = make([]bool, len(before))
	}
	for _, i := range t.text.Stored {
		if !t.changed[i] && differs(&before[i], &after[i]) {
			t.changed[i], t.Columns = true, union(t.Columns, []string{t.logged.ColumnName(i)})
		}
	}
}

// differs reports whether an update gave a column another value, or assigned it without logging the old one.
func differs(before, after *value.Value) bool {
	return after.State != value.NotLogged && !before.Equal(after)
}

func (t *seenTable) describe() {
	if t.described {
		return
	}
	t.described = true
	t.Links.describe(t.logged)
	t.Undefined = t.Undefined || t.undefined
	t.Secret = t.Secret || show.Options{}.HidesAny(t.logged)
	switch strings.ToUpper(t.logged.Engine) {
	case "MYISAM", "ARIA", "MEMORY", "HEAP", "CSV", "ARCHIVE", "MERGE", "MRG_MYISAM":
		t.Final = true
	}
}

// keep notes an event with changes that stay.
func (t *seenTable) keep(e *decode.Event) {
	t.LastKept = e.Seq
	if e.Op != event.Delete {
		t.LastStored = e.Seq
	}
	if t.err != nil || !identifiable(t.text, e) {
		t.Opaque = placeOf(e)
	}
}

// identifiable reports whether the images of an event tell which rows it changed.
func identifiable(t *dml.Table, e *decode.Event) bool {
	if e.Op == event.Insert {
		return !t.Unique || allLogged(e.Rows.After, t.Identity)
	}
	return allLogged(e.Rows.Before, t.Identity)
}
