package undo_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/filter/term"
	"binlens/core/finding"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/show"
	"binlens/core/undo"
	"binlens/internal/dbtest"
	"binlens/internal/fixture"
	"binlens/internal/opened"
)

// mistake starts the statements that a story selects for undoing.
const mistake = "!"

// story is a database d that has run some statements, with their logs.
type story struct {
	*dbtest.DB
	t      *testing.T
	log    *index.Log
	filter string
}

// tell runs statements in a fresh database, and selects the marked ones by position.
func tell(t *testing.T, db *dbtest.DB, statements ...string) *story {
	t.Helper()
	s := &story{DB: db.For(t), t: t}
	s.Exec("DROP DATABASE IF EXISTS d")
	s.ResetLogs()
	s.Exec("CREATE DATABASE d CHARACTER SET utf8mb4", "USE d")
	var ranges [][2]int64
	for _, statement := range statements {
		sql, selected := strings.CutPrefix(statement, mistake)
		from := s.position()
		if s.Exec(sql); selected {
			ranges = append(ranges, [2]int64{from, s.position()})
		}
	}
	s.log = opened.Paths(t, s.FlushLogs()...)
	var terms []string
	fixture.Must(t, s.log.Walk(t.Context(), 0, s.log.Events, func(e *decode.Event) error {
		if e.Begins && slices.ContainsFunc(ranges, func(r [2]int64) bool { return r[0] <= e.Offset && e.Offset < r[1] }) {
			terms = append(terms, term.Txn(e.Seq))
		}
		return nil
	}))
	s.filter = strings.Join(terms, " or ")
	return s
}

func (s *story) position() int64 {
	_, position, err := s.Position()
	fixture.Must(s.t, err)
	return position
}

func (s *story) plan(options model.UndoOptions) *undo.Plan {
	s.t.Helper()
	return planOf(s.t, s.log, s.filter, options)
}

func planOf(t *testing.T, log *index.Log, selection string, options model.UndoOptions) *undo.Plan {
	t.Helper()
	analysis, err := undo.Analyse(t.Context(), log, undo.Request{Filter: filter.Spec{Text: selection}})
	fixture.Must(t, err)
	plan, err := analysis.Plan(options)
	fixture.Must(t, err)
	return plan
}

func scriptOf(t *testing.T, plan *undo.Plan) string {
	t.Helper()
	var script strings.Builder
	if err := plan.Write(t.Context(), &script); err != nil {
		t.Fatalf("%v\n%s", err, findings(plan.Obstacles))
	}
	return script.String()
}

func (s *story) script(options model.UndoOptions) string {
	s.t.Helper()
	return scriptOf(s.t, s.plan(options))
}

// force runs a script as a client that carries on after errors, and returns what it printed.
func (s *story) force(script string) string {
	// The exit status under --force differs between clients.
	out, _ := s.Script(strings.NewReader(script), "--force")
	return out
}

// want compares a query's rows, written as "1,a 2,b" in sorted order.
func (s *story) want(query, want string) {
	s.t.Helper()
	var lines []string
	for _, row := range s.Rows(query) {
		lines = append(lines, strings.Join(row, ","))
	}
	if slices.Sort(lines); strings.Join(lines, " ") != want {
		s.t.Errorf("%s gives %q, want %q", query, strings.Join(lines, " "), want)
	}
}

func (s *story) wantChecksums(database string, want map[string]string) {
	s.t.Helper()
	if got := s.Checksums(database); !maps.Equal(got, want) {
		s.t.Errorf("the tables are\n%v, want\n%v", got, want)
	}
}

func findings(list []model.UndoFinding) string {
	var text strings.Builder
	for _, f := range list {
		fmt.Fprintln(&text, finding.Describe(f))
	}
	return text.String()
}

func conflicts(plan *undo.Plan) string {
	var lines []string
	for c := range plan.ConflictsFrom(0, show.Options{}) {
		lines = append(lines, undo.DescribeConflict(c)...)
	}
	return strings.Join(lines, "\n")
}

// wantText checks that text has the parts, or is empty if there are none.
func wantText(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	if len(parts) == 0 && text != "" {
		t.Errorf("unexpected %s:\n%s", what, text)
	}
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in the %s:\n%s", part, what, text)
		}
	}
}
