package history

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/filter/compare"
	"binlens/core/index"
	"binlens/core/rowkey"
	"binlens/core/rows"
	"binlens/core/sqltext"
	"binlens/core/value"
)

// scanner does one worker's share of a pass.
type scanner struct {
	search
	findings
	keys    map[key]bool
	sieve   [sieveSize]bool // spares most rows the map
	targets map[*rows.Table]*target
	last    *target
	hasher  *hasher
	rows    rows.Iterator
	filled  []value.Value
}

const sieveSize = 1 << 12

// target is how to read one table map from one event until another.
type target struct {
	table *rows.Table
	until int64
	// period is -1 for a table that is not searched.
	period                  int
	identity, typed, stored rowkey.Key
	tests                   []compare.Test // of the typed columns
	// clue, if set, is in the bytes of every event that has a wanted row.
	clue *compare.Needle
}

func scan(ctx context.Context, part *index.Part, params search) (findings, error) {
	s := &scanner{search: params, keys: setOf(params.Keys), targets: map[*rows.Table]*target{}, last: &target{}, hasher: newHasher()}
	for _, k := range s.Keys {
		s.sieve[k%sieveSize] = true
	}
	err := part.Walk(ctx, s.visit)
	return s.findings, err
}

func (s *scanner) visit(e *decode.Event) error {
	if e.RowCount == 0 {
		if e.IsQuery() && e.Verb.IsWrite() {
			s.statement(e)
		}
		return nil
	}
	if s.last.table != e.Table || e.Seq >= s.last.until {
		s.last = s.targetOf(e)
	}
	t := s.last
	switch {
	case t.period < 0:
	case t.identity == nil:
		s.Unmatched.add(stretch{int64(e.RowCount), e.Seq, e.Seq})
	case t.clue != nil && t.logsWhatIsSought(&e.Rows) && !t.clue.In(e.Rows.Rows):
	default:
		s.rows.Reset(e.Table, &e.Rows)
		for n := int32(0); s.rows.Next(); n++ {
			s.row(e, t, n)
		}
	}
	if s.Cut = len(s.Hits) > MaxChanges; s.Cut {
		return index.ErrStop
	}
	return nil
}

func (s *scanner) statement(e *decode.Event) {
	names := sqltext.Tables(e.Query.SQL, string(e.Query.DB))
	if len(names) == 0 {
		s.Calls.note(e.Seq)
	}
	written := func(p period) bool {
		return p.From <= e.Seq && e.Seq < p.To && slices.ContainsFunc(names, func(n sqltext.TableName) bool { return sameName(n, p.Table) })
	}
	if slices.ContainsFunc(s.Periods, written) {
		s.Writes.note(e.Seq)
	}
}

func (s *scanner) targetOf(e *decode.Event) *target {
	if t := s.targets[e.Table]; t != nil && e.Seq < t.until {
		return t
	}
	t := &target{table: e.Table, period: -1, until: 1<<63 - 1}
	s.targets[e.Table] = t
	for i := range s.Periods {
		switch p := &s.Periods[i]; {
		case p.Table.Name != e.Table.Name || p.Table.DB != e.Table.DB || p.To <= e.Seq:
		case p.From > e.Seq:
			t.until = min(t.until, p.From)
		default:
			t.period, t.until = i, min(t.until, p.To)
			s.prepare(t, p)
		}
	}
	return t
}

func (s *scanner) prepare(t *target, p *period) {
	t.identity, t.typed, t.stored = locate(p.Identity, t.table), locate(p.Typed, t.table), rowkey.Stored(t.table)
	s.Rekeyed = s.Rekeyed || p.Unique && t.identity != nil && t.table.KeyKnown && !identifies(t.identity, t.table)
	for n, i := range t.typed {
		test := s.Typed[n].test
		if identifies(t.typed, t.table) {
			test = s.Typed[n].keyTest
		}
		t.tests = append(t.tests, test(&t.table.Columns[i]))
		if len(s.Keys) == 0 {
			t.clue = cmp.Or(t.tests[n].Clue, t.clue)
		}
	}
	for n, i := range t.identity[:min(len(t.identity), len(s.Clues))] {
		if s.Clues[n].Text != "" {
			t.clue = cmp.Or(s.Clues[n].test(&t.table.Columns[i]).Clue, t.clue)
		}
	}
}

// logsWhatIsSought reports whether the rows of an event can all be matched, so
// that skipping it leaves none uncounted.
func (t *target) logsWhatIsSought(r *event.RowsEvent) bool {
	present := r.Before
	if r.Op == event.Insert {
		present = r.After
	}
	for _, i := range t.identity {
		if !rows.Logs(present, i) {
			return false
		}
	}
	return true
}

// asked reports whether an image holds the typed values.
func (t *target) asked(image []value.Value) bool {
	if image == nil || t.typed == nil {
		return false
	}
	for n, i := range t.typed {
		if t.tests[n].Of(&image[i]) != compare.Yes {
			return false
		}
	}
	return true
}

// moved reports whether an update may have changed the identity.
func (t *target) moved(before, after []value.Value) bool {
	for _, i := range t.identity {
		if a, b := &after[i], &before[i]; a.State != value.NotLogged && (a.State != b.State || !bytes.Equal(a.Raw, b.Raw)) {
			return true
		}
	}
	return false
}

func (s *scanner) wants(k key) bool { return s.sieve[k%sieveSize] && s.keys[k] }

func (s *scanner) row(e *decode.Event, t *target, number int32) {
	before, after := rowkey.Current(e.Table, &s.rows.Row)
	if before == nil && after == nil {
		return
	}
	update := before != nil && after != nil
	if update && (!t.identity.In(after) || !t.typed.In(after)) {
		s.filled = rowkey.Fill(s.filled[:0], after, before)
		after = s.filled
	}
	if before != nil && !t.identity.In(before) || after != nil && !t.identity.In(after) {
		s.Unmatched.note(e.Seq)
		return
	}
	beforeAsked, afterAsked := t.asked(before), t.asked(after)
	if len(s.Keys) == 0 && !beforeAsked && !afterAsked {
		return
	}
	from, to, p := noKey, noKey, &s.Periods[t.period]
	if before != nil {
		from = s.hasher.key(p, t.identity, before)
	}
	if update && !t.moved(before, after) {
		to = from
	} else if after != nil {
		to = s.hasher.key(p, t.identity, after)
	}
	if s.search.Moves && update && from != to {
		s.findings.Moves = append(s.findings.Moves, move{from, to})
	}
	if beforeAsked || afterAsked || s.wants(from) || s.wants(to) {
		s.Hits = append(s.Hits, hit{
			Seq: e.Seq, Txn: txnOf(e), Time: e.Time, Row: number, Period: int32(t.period), Outcome: e.Outcome,
			Before: from, After: to, BeforeAsked: beforeAsked, AfterAsked: afterAsked,
			Found: s.hasher.row(t.stored, before), Left: s.hasher.row(t.stored, after), Logged: s.logged(),
		})
	}
}

// logged returns a digest of which columns the current row logs.
func (s *scanner) logged() uint32 {
	b := s.hasher.buf[:0]
	for _, image := range [...][]value.Value{s.rows.Row.Before, s.rows.Row.After} {
		for i := range image {
			if b = append(b, byte(image[i].Col.Type)); image[i].State == value.NotLogged {
				b = append(b, 0xfa)
			}
		}
		b = append(b, 0xfb)
	}
	return uint32(s.hasher.sum(b))
}
