// Package inspect looks into one event: its rows, its fields and bytes, its long
// values, and how it was cut up or packed. Every answer is of bounded size.
package inspect

import (
	"bytes"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"weak"

	"binlens/core/charset"
	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/listing"
	"binlens/core/model"
	"binlens/core/secrets"
	"binlens/core/show"
)

// Inspector answers questions about the events of a history.
type Inspector struct {
	Log    *index.Log
	Show   show.Options // holds for the bytes too
	Filter filter.Spec  // picks among the rows of an event
	Cache  *Cache       // may be nil
}

func (in Inspector) show(limit int) show.Options { return in.Show.Within(limit) }

func (in Inspector) file(s *subject) *index.File { return &in.Log.Files[s.file] }

// subject is a copy of an event that outlives its walk. It does not keep the log alive.
type subject struct {
	decode.Event
	file   int
	behind decode.Statement
	client *charset.Charset
	// listed is its row in the event table, with each choice of what to show.
	listed map[show.Options]model.EventRow
	// rowStarts gives the offset of every rowStride-th row.
	rowStarts func() []int
	picks     atomic.Pointer[picks]
	// followsRows and followsFragment say that the event before left its statement, or its group, open.
	followsRows, followsFragment bool
	// secret says that the event's statement, variable or undecoded bytes may hold a password.
	secret bool
}

// Cache keeps the last events that were looked into, so that paging through a
// large one reads it once. The zero value is ready, and safe for concurrent use.
type Cache struct {
	mu     sync.Mutex
	log    weak.Pointer[index.Log]
	recent []*subject
}

// cachedEvents is enough for a fragment and the event that its group makes.
const cachedEvents = 2

func (in Inspector) load(ctx context.Context, seq int64) (*subject, error) {
	c := in.Cache
	if c == nil {
		return in.read(ctx, seq)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if log := weak.Make(in.Log); log != c.log {
		c.log, c.recent = log, nil
	}
	if i := slices.IndexFunc(c.recent, func(s *subject) bool { return s.Seq == seq }); i >= 0 {
		return c.recent[i], nil
	}
	if len(c.recent) == cachedEvents {
		c.recent = slices.Delete(c.recent, 0, 1)
	}
	s, err := in.read(ctx, seq)
	if err == nil {
		c.recent = append(c.recent, s)
	}
	return s, err
}

func (in Inspector) read(ctx context.Context, seq int64) (*subject, error) {
	if seq < 0 || seq >= in.Log.Events {
		return nil, index.ErrNotFound
	}
	s := &subject{}
	err := in.Log.Walk(ctx, seq-1, seq+1, func(e *decode.Event) error {
		if e.Seq == seq {
			s.listed = map[show.Options]model.EventRow{}
			for _, o := range []show.Options{{}, {Masked: true}, {Revealed: true}} {
				s.listed[o] = listing.Listing{Log: in.Log, Show: o}.Row(ctx, e)
			}
			return s.copy(e)
		}
		// Damage after a table map or a rows event is likely to be more rows of that table.
		s.secret = e.Table != nil && secrets.InTable(e.Table)
		s.followsRows, s.followsFragment = e.Op != event.NoOp && !endsStatement(e), e.Fragment.Number < e.Fragment.Total
		return nil
	})
	if err == nil {
		s.secret = s.secret && s.Gap || in.holdsSecret(ctx, s)
	}
	return s, err
}

func (s *subject) copy(e *decode.Event) error {
	s.Event = decode.Event{Event: e.Event, Seq: e.Seq, Meaning: e.Meaning}
	s.file, s.behind, s.client = e.File.Index, e.Statement(), e.ClientCharset()
	s.rowStarts = sync.OnceValue(s.findRowStarts)
	s.behind.Text = bytes.Clone(s.behind.Text)
	s.Logged = bytes.Clone(e.Logged)
	if s.Data = s.Logged; !bytes.Equal(e.Data, e.Logged) {
		s.Data = bytes.Clone(e.Data)
	}
	s.Fragment.Chunk, s.Fragment.Start, s.Abandoned = nil, nil, nil
	if e.Txn != nil {
		s.Txn = new(*e.Txn)
	}
	switch {
	case e.RowCount > 0:
		return s.Rows.Parse(s.Format, s.Data, nil)
	case e.IsQuery():
		err := s.Query.Parse(s.Format, s.Data, nil)
		vars, _ := s.Query.Vars() // the variables before an unreadable one still hold
		s.client = vars.Client()
		return err
	}
	return nil
}

// statement returns the text that the event itself holds, if it is one that holds any.
func (s *subject) statement() (sql []byte, ok bool) {
	if s.Kind == event.RowsQuery || s.Kind == event.AnnotateRows {
		return event.StatementText(s.Format, s.Data), true
	}
	return s.Query.SQL, s.IsQuery()
}

func endsStatement(e *decode.Event) bool {
	return e.Kind.Op() != event.NoOp && e.Rows.Flags&event.RowsStatementEnd != 0
}

// isRotation reports whether an event is one that a replica may put anywhere when its relay log rotates.
func isRotation(e *decode.Event) bool { return e.File.Relay && e.Txn == nil && !e.Gap }
