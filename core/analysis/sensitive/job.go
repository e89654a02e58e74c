package sensitive

import (
	"context"
	"strconv"

	"binlens/core/charset"
	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/pool"
	"binlens/core/rows"
	"binlens/core/secrets"
	"binlens/core/show"
	"binlens/core/sqltext"
	"binlens/core/value"
)

// tally is what was found in one place.
type tally struct {
	Counts [model.SensitiveKinds]int64
	Events [model.SensitiveKinds][]int64 // the first few
	// Others counts the long numbers of a numeric column that are not card numbers.
	Others int64
}

// searched is what one part of the history holds.
type searched struct {
	Places     map[model.SensitivePlace]*tally
	Unsearched int64
	Unnamed    bool
}

func (s *searched) at(place model.SensitivePlace) *tally {
	if s.Places[place] == nil {
		s.Places[place] = &tally{}
	}
	return s.Places[place]
}

func (t *tally) add(found kinds, seq int64) {
	for kind := range model.SensitiveKinds {
		if found&(1<<kind) == 0 {
			continue
		}
		t.Counts[kind]++
		if events := t.Events[kind]; len(events) == 0 || len(events) < maxListed && events[len(events)-1] != seq {
			t.Events[kind] = append(events, seq)
		}
	}
}

// column is one that can hold sensitive data.
type column struct {
	index  int
	secret bool
	tally  *tally // nil until it is needed
}

// scanner searches the events of one part.
type scanner struct {
	searched
	tables map[*rows.Table][]column
	rows   rows.Iterator
	text   []byte
}

func searchJob() index.Job[filter.Spec, searched] {
	run := func(ctx context.Context, part *index.Part, spec filter.Spec) (searched, error) {
		s := scanner{searched: searched{Places: map[model.SensitivePlace]*tally{}}, tables: map[*rows.Table][]column{}}
		err := spec.Walk(ctx, part, s.add)
		return s.searched, err
	}
	return index.Job[filter.Spec, searched]{Name: "sensitive", Run: run}
}

// Jobs lists the work that an engine can do for another one's search.
func Jobs() []pool.Servable[decode.Catalog] {
	return []pool.Servable[decode.Catalog]{searchJob().Task()}
}

func (s *scanner) add(e *decode.Event, picked filter.Rows) error {
	switch {
	case e.RowCount > 0:
		return s.addRows(e, picked)
	case e.Gap || e.Op != event.NoOp && e.Problem != "":
		s.Unsearched += max(e.Length, int64(len(e.Logged)))
	case e.IsQuery():
		s.addQuery(e)
	case e.Kind == event.RowsQuery || e.Kind == event.AnnotateRows:
		s.addStatement(e, event.StatementText(e.Format, e.Data))
	case e.Kind == event.UserVar:
		var v event.UserVarEvent
		if v.Parse(e.Format, e.Data, nil) == nil && v.Type == event.UserVarString {
			s.addEvent(e, "User variables", personalData(v.Value)|when(secrets.InVariable(v.Name, v.Value), credentials))
		}
	case e.Kind == event.BeginLoadQuery || e.Kind == event.AppendBlock:
		var load event.LoadBlockEvent
		if load.Parse(e.Format, e.Data, nil) == nil {
			s.addEvent(e, "Files of LOAD DATA", inText(load.Block))
		}
	}
	return nil
}

func when(condition bool, k kinds) kinds {
	if condition {
		return k
	}
	return 0
}

func inText(text []byte) kinds { return personalData(text) | when(secrets.InText(text), credentials) }

func (s *scanner) addEvent(e *decode.Event, source string, found kinds) {
	if found != 0 {
		s.at(model.SensitivePlace{Source: source}).add(found, e.Seq)
	}
}

func (s *scanner) addQuery(e *decode.Event) {
	// The id of an XA transaction is in hex, and the others hold nothing.
	if e.Verb == sqltext.Other || e.Verb > sqltext.XARollback {
		s.addStatement(e, e.Query.SQL)
	}
}

func (s *scanner) addStatement(e *decode.Event, sql []byte) {
	found := personalData(sql)
	if found == 0 && !secrets.Suspect(sql) {
		return
	}
	client := e.ClientCharset()
	found |= when(show.HoldsSecret(sql, client) || secrets.InVariables(sql), credentials)
	verb := sqltext.Classify(sql)
	if verb == sqltext.Account {
		found &^= emails // user@host
	}
	if found != 0 {
		s.at(statementPlace(e, verb, sql, client)).add(found, e.Seq)
	}
}

func statementPlace(e *decode.Event, verb sqltext.Kind, sql []byte, client *charset.Charset) model.SensitivePlace {
	place := model.SensitivePlace{Source: verb.String() + " statements"}
	switch verb {
	case sqltext.Account:
		place.Source = "Statements on accounts"
	case sqltext.Other, sqltext.Admin:
		place.Source = "Other statements"
	}
	// The text logged with rows has no default database.
	if e.IsQuery() {
		const namesEnd = 4 << 10
		if names := sqltext.Tables(client.AppendDisplay(nil, sql[:min(len(sql), namesEnd)]), string(e.Query.DB)); len(names) > 0 {
			place.DB, place.Table = names[0].DB, names[0].Name
		}
	} else {
		place.Source += ", logged with their rows"
	}
	return place
}

func (s *scanner) columns(t *rows.Table) []column {
	columns, known := s.tables[t]
	if known {
		return columns
	}
	for i := range t.Columns {
		c := &t.Columns[i]
		if c.Type.IsString() || c.Type == value.TypeJSON || isLongNumber(c) {
			columns = append(columns, column{index: i, secret: secrets.InColumn(t, i)})
			s.Unnamed = s.Unnamed || c.Name == "" && c.Type.IsString()
		}
	}
	s.tables[t] = columns
	return columns
}

func isLongNumber(c *value.Column) bool {
	return c.Type == value.TypeLongLong || c.Type == value.TypeDecimal && c.Scale == 0 && c.Precision >= minCardDigits
}

func (s *scanner) addRows(e *decode.Event, picked filter.Rows) error {
	columns := s.columns(e.Table)
	if len(columns) == 0 {
		return nil
	}
	s.rows.Reset(e.Table, &e.Rows)
	for n := 0; s.rows.Next(); n++ {
		for i := 0; i < len(columns) && picked.Has(n); i++ {
			c := &columns[i]
			found, other := s.inImage(c, s.rows.Row.Before)
			after, otherAfter := s.inImage(c, s.rows.Row.After)
			if found |= after; found == 0 && !other && !otherAfter {
				continue
			}
			if c.tally == nil {
				c.tally = s.at(model.SensitivePlace{DB: e.Table.DB, Table: e.Table.Name, Column: e.Table.ColumnName(c.index)})
			}
			if c.tally.add(found, e.Seq); found == 0 {
				c.tally.Others++
			}
		}
	}
	return s.rows.Err()
}

// inImage searches one value. Other is set for a long number that is not that of a card.
func (s *scanner) inImage(c *column, image []value.Value) (found kinds, other bool) {
	if image == nil || len(image[c.index].Raw) == 0 {
		return 0, false
	}
	v := &image[c.index]
	switch text := v.Raw; {
	case v.Col.Type == value.TypeLongLong:
		const smallest = 1e12
		_, n := v.Integers()
		if n < smallest {
			return 0, false
		}
		s.text = strconv.AppendUint(s.text[:0], n, 10)
	case v.Col.Type.IsString() && (v.Col.Charset == nil || v.Col.Charset.ASCII):
		return inText(text) | when(c.secret, credentials), false
	default:
		s.text, _ = v.AppendText(s.text[:0]) // what does not decode is searched as hex
	}
	if v.Col.Type.IsNumber() {
		card := isCard(s.text)
		return when(card, cards), !card && len(s.text) >= minCardDigits
	}
	return inText(s.text) | when(c.secret, credentials), false
}
