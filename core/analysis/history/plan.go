package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"binlens/core/decode"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/rowkey"
	"binlens/core/rows"
	"binlens/core/sqltext"
	"binlens/core/value"
)

// plan says where to look for a row, and by which columns to know it.
type plan struct {
	table    sqltext.TableName
	by       string
	start    start
	lineages []*lineage
	search   search
	blocks   []int
	// typedKey says that the typed values are of key columns, so that finding
	// them finds every change under the keys that have them.
	typedKey bool
}

// start is the change that a query names, unless values were typed.
type start struct {
	typed bool
	seq   int64
	row   int32
	key   key
}

func (s *start) is(h *hit) bool { return !s.typed && h.Seq == s.seq && h.Row == s.row }

// names reports whether a change is to a row that has the key or values asked for.
func (s *start) names(h *hit) bool {
	return h.BeforeAsked || h.AfterAsked || !s.typed && (h.Before == s.key || h.After == s.key)
}

func newPlan(ctx context.Context, log *index.Log, q model.HistoryQuery) (p *plan, err error) {
	p = &plan{by: q.By}
	if q.Row != "" {
		err = p.fromRow(ctx, log, q.Row)
	} else {
		err = p.fromValues(log, q.Table, q.Where)
	}
	if err == nil {
		p.findBlocks(log)
	}
	return p, err
}

func (p *plan) fromRow(ctx context.Context, log *index.Log, text string) error {
	seq, number, err := parseRow(text)
	if err != nil {
		return err
	}
	p.start = start{seq: seq, row: int32(number)}
	return log.Visit(ctx, seq, func(e *decode.Event) error {
		row, err := rowOf(e, number)
		if err != nil {
			return err
		}
		image, after := rowkey.Current(e.Table, row)
		if image == nil {
			image = after
		}
		if image == nil {
			return errors.New("this is an old version in a system-versioned table: look the row up by its key")
		}
		p.table = sqltext.TableName{DB: e.Table.DB, Name: e.Table.Name}
		for _, l := range lineagesOf(log, p.table) {
			if i := l.periodAt(seq); i >= 0 && l.periods[i].Name == p.table {
				return p.startAt(l, i, e.Table, image)
			}
		}
		return index.ErrNotFound
	})
}

func (p *plan) startAt(l *lineage, period int, t *rows.Table, image []value.Value) error {
	// A partial image holds whatever identifies the row.
	logged := slices.DeleteFunc(rowkey.Stored(t), func(i int) bool { return !(rowkey.Key{i}).In(image) })
	columns, err := p.identity(l, t, logged)
	if err != nil {
		return err
	}
	if len(columns) == 0 || !columns.In(image) {
		return fmt.Errorf("this change does not log (%s), so its row cannot be told", strings.Join(columnNames(t, columns), ", "))
	}
	p.add(l, period, columnsOf(t, columns), nil)
	p.start.key = newHasher().key(&p.search.Periods[period], columns, image)
	p.search.Keys = []key{p.start.key}
	for _, i := range columns {
		text, reading := image[i].AppendBareText(nil)
		if c := &t.Columns[i]; reading != value.Exact || !c.Type.IsInteger() && !c.Type.IsString() {
			text = nil
		}
		p.search.Clues = append(p.search.Clues, literal{Text: string(text), Quoted: true})
	}
	return nil
}

func rowOf(e *decode.Event, number int) (*rows.Row, error) {
	if number >= 0 && number < e.RowCount {
		it := &rows.Iterator{}
		it.Reset(e.Table, &e.Rows)
		for n := 0; it.Next(); n++ {
			if n == number {
				return &it.Row, nil
			}
		}
	}
	return nil, fmt.Errorf("event %d has no row %d", e.Seq, number)
}

func (p *plan) fromValues(log *index.Log, table, where string) (err error) {
	if p.table, err = findTable(log, table); err != nil {
		return err
	}
	if p.search.Typed, err = parseWhere(where); err != nil {
		return err
	}
	p.start.typed, p.typedKey = true, true
	for _, l := range lineagesOf(log, p.table) {
		err = cmp.Or(p.addTyped(log, l), err)
	}
	if len(p.lineages) > 0 {
		return nil
	}
	return cmp.Or(err, fmt.Errorf("the logs have no rows of %s.%s", p.table.DB, p.table.Name))
}

// addTyped adds a lineage as of the last period that has the typed columns.
func (p *plan) addTyped(log *index.Log, l *lineage) (failure error) {
	for i := range slices.Backward(l.periods) {
		t := tableIn(log, &l.periods[i])
		if t == nil {
			continue
		}
		typed, typedErr := typedColumns(p.search.Typed, t)
		columns, err := p.identity(l, t, typed)
		if err = cmp.Or(typedErr, err); err != nil {
			failure = cmp.Or(failure, err)
			continue
		}
		l.whole = false
		p.typedKey = p.typedKey && covers(columns, typed)
		p.add(l, i, columnsOf(t, columns), columnsOf(t, typed))
		return nil
	}
	return failure
}

// identity returns the columns by which rows are followed: those named, or else
// the table's key, or else the given ones.
func (p *plan) identity(l *lineage, t *rows.Table, otherwise []int) (columns rowkey.Key, err error) {
	columns, hasKey := rowkey.Of(t)
	if p.by != "" {
		columns, err = namedColumns(strings.Split(p.by, ","), t)
	} else if !hasKey {
		columns, l.whole = otherwise, len(otherwise) == len(columns)
	}
	l.unique = identifies(columns, t)
	return columns, err
}

func (p *plan) add(l *lineage, known int, identity, typed []column) {
	identities, typeds := l.throughout(identity, known), l.throughout(typed, known)
	asText := false
	for i, next := range l.periods[1:] {
		changed := func(c column) bool { return c.Name == "" || converts(next.Changes, c.Name) }
		asText = asText || next.Changes != nil && slices.ContainsFunc(identities[i], changed)
	}
	for i, in := range l.periods {
		p.search.Periods = append(p.search.Periods, period{
			Table: in.Name, From: in.From, To: in.To, Lineage: len(p.lineages),
			Identity: identities[i], Typed: typeds[i], Unique: l.unique, AsText: asText,
		})
	}
	p.lineages = append(p.lineages, l)
}

// findBlocks keeps those that hold rows of the table, or statements that may write it.
func (p *plan) findBlocks(log *index.Log) {
	wanted := make([]bool, len(log.Blocks))
	for _, in := range p.search.Periods {
		table := int32(slices.IndexFunc(log.Tables, func(t index.Table) bool { return nameOf(&t) == in.Table }))
		for _, n := range log.BlocksBetween(in.From, in.To) {
			b := &log.Blocks[n]
			wanted[n] = wanted[n] || b.Writes > 0 || slices.ContainsFunc(b.Tables, func(c index.TableCount) bool { return c.Table == table })
		}
	}
	for n, want := range wanted {
		if want {
			p.blocks = append(p.blocks, n)
		}
	}
}
