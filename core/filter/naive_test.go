package filter_test

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"

	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/filter/compare"
	"binlens/core/index"
	"binlens/core/model"
	"binlens/core/rows"
	"binlens/core/sqltext"
	"binlens/core/value"
)

// unit is a row, or an event without rows, with everything spelt out, so that
// a filter can be judged with no summary, clue or cache.
type unit struct {
	place
	header        event.Header
	file          string
	position      int64
	txn           *decode.Txn // with its final totals
	outcome       model.Outcome
	op            string
	tables        []sqltext.TableName
	statement     string
	before, after []cell
}

type place struct {
	seq int64
	row int // -1 for an event without rows
}

type cell struct {
	column   *value.Column
	state    value.State
	reading  value.Reading
	text     string
	raw      string
	readings []*big.Rat // of an integer or DECIMAL
}

func readUnits(t *testing.T, log *index.Log) (units []unit) {
	txns := map[int64]*decode.Txn{}
	err := log.Walk(t.Context(), 0, log.Events, func(e *decode.Event) error {
		u := unit{place: place{e.Seq, -1}, header: e.Header, file: e.File.Name, position: e.Position(), outcome: e.Outcome, op: e.Op.String()}
		if e.Txn != nil {
			if txns[e.Txn.Seq] == nil {
				txns[e.Txn.Seq] = new(decode.Txn)
			}
			u.txn = txns[e.Txn.Seq]
			*u.txn = *e.Txn
		}
		describeStatement(&u, e)
		if e.RowCount == 0 {
			units = append(units, u)
			return nil
		}
		var it rows.Iterator
		for it.Reset(e.Table, &e.Rows); it.Next(); {
			u.row++
			u.before, u.after = cells(it.Row.Before), cells(it.Row.After)
			units = append(units, u)
		}
		return it.Err()
	})
	if err != nil {
		t.Fatal(err)
	}
	return units
}

func describeStatement(u *unit, e *decode.Event) {
	switch {
	case e.Table != nil:
		u.tables = []sqltext.TableName{{DB: e.Table.DB, Name: e.Table.Name}}
	case e.Kind == event.RowsQuery || e.Kind == event.AnnotateRows:
		u.statement = string(e.ClientCharset().AppendDisplay(nil, event.StatementText(e.Format, e.Data)))
	case e.IsQuery():
		u.statement = string(e.ClientCharset().AppendDisplay(nil, e.Query.SQL))
		u.op = map[sqltext.Kind]string{sqltext.Insert: "insert", sqltext.Replace: "insert", sqltext.Load: "insert",
			sqltext.Update: "update", sqltext.Delete: "delete", sqltext.Call: "call"}[e.Verb]
		if e.Verb.IsDDL() {
			u.op = "ddl"
		}
		if u.op != "" {
			u.tables = sqltext.Tables([]byte(u.statement), string(e.Query.DB))
		}
	}
}

func cells(image []value.Value) (cells []cell) {
	for _, v := range image {
		text, reading := v.AppendText(nil)
		c := cell{column: v.Col, state: v.State, reading: reading, text: string(text), raw: string(v.Raw)}
		if n, ok := new(big.Rat), v.Col.Type.IsInteger() || v.Col.Type == value.TypeDecimal; ok && v.State == value.Present {
			n.SetString(c.text)
			c.readings = append(c.readings, n)
		}
		if reading == value.AmbiguousSign {
			_, unsigned := v.Integers()
			c.readings = append(c.readings, new(big.Rat).SetUint64(unsigned))
		}
		cells = append(cells, c)
	}
	return cells
}

// logged returns the cells of one column that a comparison looks at.
func (u *unit) logged(side string, column int) (found []cell) {
	if u.before != nil && side != "after." {
		found = append(found, u.before[column])
	}
	if u.after != nil && side != "before." {
		c := u.after[column]
		if c.state == value.NotLogged && u.before != nil && !c.column.Generated {
			c = u.before[column]
		}
		found = append(found, c)
	}
	return found
}

func (u *unit) image() []cell {
	if u.before != nil {
		return u.before
	}
	return u.after
}

func holds(operator string, order int) bool {
	return order == 0 && strings.Contains(operator, "=") && operator != "!=" ||
		order < 0 && slices.Contains([]string{"<", "<=", "!="}, operator) || order > 0 && slices.Contains([]string{">", ">=", "!="}, operator)
}

// compared judges a cell against the text of another from the same column.
func (c cell) compared(operator string, other cell) compare.Truth {
	switch {
	case c.state == value.Null:
		return compare.Is(operator == "!=")
	case c.state != value.Present:
		return compare.Unknown
	case c.readings == nil:
		return compare.Is(holds(operator, strings.Compare(c.text, other.text)))
	}
	first, last := c.readings[0].Cmp(other.readings[0]), c.readings[len(c.readings)-1].Cmp(other.readings[0])
	if operator == "=" || operator == "!=" {
		return compare.Is(holds(operator, first*last))
	}
	if holds(operator, first) != holds(operator, last) {
		return compare.Unknown
	}
	return compare.Is(holds(operator, first))
}

func lower(text string) string { return strings.ToLower(strings.ToUpper(text)) }

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil && strings.Trim(text, "0123456789+-.eE") == ""
}

func (c cell) equalsNumber(text string) bool {
	if !isNumber(text) {
		return false
	}
	want, _ := new(big.Rat).SetString(text)
	held, _ := new(big.Rat).SetString(cmp.Or(c.text, "0"))
	if t := c.column.Type; t == value.TypeFloat || t == value.TypeDouble {
		a, _ := held.Float64()
		b, _ := want.Float64()
		return a == b || t == value.TypeFloat && float32(a) == float32(b)
	}
	return slices.ContainsFunc(append([]*big.Rat{held}, c.readings...), func(n *big.Rat) bool { return n.Cmp(want) == 0 })
}

func (c cell) contains(text string) bool {
	shown := c.text
	switch t := c.column.Type; {
	case c.state < value.Present:
		return false
	case t.IsNumber() || t == value.TypeBit || t == value.TypeYear || (t == value.TypeEnum || t == value.TypeSet) && c.column.Labels == nil:
		return c.equalsNumber(text)
	case t == value.TypeJSON && isNumber(text) && !strings.Contains(lower(c.raw), lower(text)):
		return slices.ContainsFunc(strings.Fields(c.text), func(word string) bool {
			word = strings.Trim(word, "[]},")
			return isNumber(word) && !strings.Contains(word, "e") && cell{column: c.column, text: word}.equalsNumber(text)
		})
	case t.IsTemporal() && !strings.ContainsAny(text, "-:"):
		return false
	case t == value.TypeGeometry || t == value.TypeVector:
		return false
	case t.IsString() && (c.column.Charset == nil || c.column.IsBinary()) && c.column.Logical == value.NoLogical:
		shown = c.raw
	}
	return strings.Contains(lower(shown), lower(text))
}
