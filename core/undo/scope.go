package undo

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"binlens/core/decode"
	"binlens/core/filter"
	"binlens/core/finding"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/rows"
)

// tableID names a table in one server's logs.
type tableID struct {
	Server   int
	DB, Name string
}

func tableOf(e *decode.Event) tableID { return tableID{e.File.Server, e.Table.DB, e.Table.Name} }

// folded is how statements are matched to tables, since a server may ignore case.
func (t tableID) folded() tableID {
	return tableID{t.Server, strings.ToLower(t.DB), strings.ToLower(t.Name)}
}

func (t tableID) compare(o tableID) int {
	return cmp.Or(cmp.Compare(t.Server, o.Server), cmp.Compare(t.DB, o.DB), cmp.Compare(t.Name, o.Name))
}

func (t tableID) String() string { return strings.TrimSuffix(t.DB+"."+t.Name, ".") }

// ref identifies a row change: its rows event, and its place there from 0.
type ref struct {
	Seq int64
	Row int
}

func (r ref) String() string { return strconv.FormatInt(r.Seq, 10) + "." + strconv.Itoa(r.Row) }

type place = finding.Place

func placeOf(e *decode.Event) place {
	return place{Seq: e.Seq, File: e.File.Name, Position: e.RowsPosition()}
}

const anyServer = -1

// scope is the selection, less what no script could undo. It travels by gob.
type scope struct {
	Request
	Server int
	// Emptied holds the last event that removed all rows of a table.
	Emptied map[tableID]int64
}

// picks says which rows of an event are selected.
type picks struct {
	rows filter.Rows
	any  bool
	// undecided says that the log does not tell whether some rows match.
	undecided bool
	// sequence says that they would be, but are the state of a sequence.
	sequence bool
}

func (p *picks) has(row int) bool { return p.any && p.rows.Has(row) }

// sifter tells selected events from the others.
type sifter struct {
	scope
	matcher *filter.Matcher
	picks   picks // of the current event
}

func newSifter(s scope) (*sifter, error) {
	matcher, err := s.Filter.Compile()
	return &sifter{scope: s, matcher: matcher}, err
}

// walk visits every event of a block that is in the scope's server.
func (s *sifter) walk(ctx context.Context, part *index.Part, span *index.Span, visit func(e *decode.Event, p *picks) error) error {
	return s.matcher.Sift(ctx, part, span, func(e *decode.Event, picked filter.Rows, matches bool) error {
		p := &s.picks
		p.rows, p.any, p.undecided, p.sequence = picked, matches, s.matcher.Undecided > 0, false
		s.matcher.Undecided = 0
		if s.Server != anyServer && e.File.Server != s.Server {
			return nil
		}
		if len(s.Emptied) > 0 && e.Table != nil && e.Seq < s.Emptied[tableOf(e)] {
			return nil
		}
		if e.RowCount > 0 && isSequence(e.Table) {
			*p = picks{sequence: p.any}
		}
		return visit(e, p)
	})
}

// isSequence reports whether a table holds a MariaDB sequence, each new state of which is logged as an insert.
func isSequence(t *rows.Table) bool {
	const columns = 8
	return t.MariaDB && len(t.Columns) == columns && t.Columns[0].Name == "next_not_cached_value" && t.Columns[columns-1].Name == "cycle_count"
}

func hasCommittedRows(e *decode.Event) bool { return e.RowCount > 0 && e.Outcome == model.Committed }
