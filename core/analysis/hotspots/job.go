package hotspots

import (
	"context"
	"hash"
	"hash/fnv"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/filter"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/pool"
	"binlens/core/rowkey"
	"binlens/core/rows"
	"binlens/core/value"
)

// counted is what one part of the history holds.
type counted struct {
	Rows, Statements     counter
	Columns              []columnCount
	Unkeyed, Unexplained int64
	// FirstStatement, if it has rows in the part before too, is counted in both.
	FirstStatement, LastStatement int64
	FirstShape                    uint64
}

type columnName struct{ DB, Table, Column string }

func (n columnName) parts() []string { return []string{n.DB, n.Table, n.Column} }

type columnCount struct {
	Name    columnName
	Changes int64
	Unsure  bool // an old value was not logged
}

// table is what is counted for one definition of a table.
type table struct {
	key     rowkey.Key // nil unless it is unique
	name    []byte
	columns []columnCount
}

// scanner counts the events of one part.
type scanner struct {
	counted
	tables map[*rows.Table]*table
	shaper filter.Shaper
	rows   rows.Iterator
	hash   hash.Hash64
	id     []byte
}

func countJob() index.Job[filter.Spec, counted] {
	run := func(ctx context.Context, part *index.Part, spec filter.Spec) (counted, error) {
		s := scanner{tables: map[*rows.Table]*table{}, hash: fnv.New64a()}
		s.LastStatement = model.NoEvent
		err := spec.Walk(ctx, part, s.add)
		for _, t := range s.tables {
			for _, c := range t.columns {
				if c.Changes > 0 {
					s.Columns = append(s.Columns, c)
				}
			}
		}
		s.Rows.keep(partItems)
		s.Statements.keep(partItems)
		return s.counted, err
	}
	return index.Job[filter.Spec, counted]{Name: "hotspots", PartBlocks: partBlocks, Run: run}
}

// Jobs lists the work that an engine can do for another one's rankings.
func Jobs() []pool.Servable[decode.Catalog] {
	return []pool.Servable[decode.Catalog]{countJob().Task()}
}

func (s *scanner) add(e *decode.Event, picked filter.Rows) error {
	if e.RowCount == 0 && !e.Verb.IsWrite() {
		return nil
	}
	s.addStatement(e, int64(picked.Count))
	if e.RowCount == 0 || e.Op == event.Insert {
		return nil
	}
	t := s.table(e.Table)
	s.rows.Reset(e.Table, &e.Rows)
	for i := 0; s.rows.Next(); i++ {
		if picked.Has(i) {
			s.addRow(e, t, i)
		}
	}
	if len(s.Rows.Items) > maxItems { // a compressed part can hold any number of rows
		s.Rows.keep(maxItems / 2)
	}
	return s.rows.Err()
}

func (s *scanner) addStatement(e *decode.Event, rows int64) {
	if !s.shaper.Read(e) {
		s.Unexplained += rows
		return
	}
	it := s.Statements.of(s.shaper.ID, e.Seq, 0)
	if s.LastStatement == model.NoEvent {
		s.FirstStatement, s.FirstShape = s.shaper.Seq, s.shaper.ID
	}
	if s.shaper.Seq != s.LastStatement {
		it.Count, s.LastStatement = it.Count+1, s.shaper.Seq
	}
	it.Rows, it.Bytes = it.Rows+rows, it.Bytes+int64(len(e.Data))
}

func (s *scanner) table(def *rows.Table) *table {
	if t := s.tables[def]; t != nil {
		return t
	}
	t := &table{name: []byte(def.DB + "\x00" + def.Name + "\x00"), columns: make([]columnCount, len(def.Columns))}
	if key, unique := rowkey.Of(def); unique {
		t.key = key
	}
	for i := range t.columns {
		t.columns[i].Name = columnName{def.DB, def.Name, def.ColumnName(i)}
	}
	s.tables[def] = t
	return t
}

func (s *scanner) addRow(e *decode.Event, t *table, number int) {
	row := &s.rows.Row
	for i := range row.After {
		if after := &row.After[i]; after.State != value.NotLogged && !after.Col.Hidden && !row.Before[i].Equal(after) {
			c := &t.columns[i]
			c.Changes++
			c.Unsure = c.Unsure || row.Before[i].State == value.NotLogged
		}
	}
	if t.key == nil || !t.key.In(row.Before) {
		s.Unkeyed++
		return
	}
	s.id = t.key.Append(append(s.id[:0], t.name...), row.Before)
	s.hash.Reset()
	_, _ = s.hash.Write(s.id) // a hash takes any bytes
	s.Rows.of(s.hash.Sum64(), e.Seq, number).Count++
}
