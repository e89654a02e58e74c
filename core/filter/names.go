package filter

import (
	"unicode/utf8"

	"binlens/core/charset"
	"binlens/core/decode"
	"binlens/core/event"
	"binlens/core/filter/compare"
	"binlens/core/filter/syntax"
	"binlens/core/index"
	"binlens/core/rows"
	"binlens/core/sqltext"
)

// glob reports whether a name fits a pattern, in which * and ? outside quotes are wildcards.
func glob(pattern syntax.Word, name string) bool {
	p, n, star, resume := 0, 0, -1, 0
	wild := func(c byte) bool { return p < len(pattern.Text) && pattern.Text[p] == c && !pattern.Quoted[p] }
	for n < len(name) {
		switch {
		case wild('*'):
			p++
			star, resume = p, n
		case wild('?'):
			_, size := utf8.DecodeRuneInString(name[n:])
			p, n = p+1, n+size
		case p < len(pattern.Text) && pattern.Text[p] == name[n]:
			p, n = p+1, n+1
		case star >= 0:
			_, size := utf8.DecodeRuneInString(name[resume:])
			resume += size
			p, n = star, resume
		default:
			return false
		}
	}
	for wild('*') {
		p++
	}
	return p == len(pattern.Text)
}

// tableTest selects table maps, rows events and statements by the tables that they write.
type tableTest struct {
	word     syntax.Word
	db, name *syntax.Word // nil for any

	last    *rows.Table
	verdict verdict // on last
	listed  []bool  // for each of Log.Tables
}

func (c *compiler) table(w syntax.Word) (node, error) {
	t := &tableTest{word: w, name: &w}
	if db, name, found := w.Cut("."); found {
		if !w.HasQuotes && (db.Text == "" || name.Text == "") {
			return nil, w.Errorf("Write a table as db.name, db.* or name.")
		}
		t.db, t.name = &db, &name
	}
	c.named.tables = append(c.named.tables, t)
	return t, nil
}

func (c *compiler) database(w syntax.Word) (node, error) {
	t := &tableTest{word: w, db: &w}
	c.named.tables = append(c.named.tables, t)
	return t, nil
}

func (t *tableTest) fits(db, name string) bool {
	return (t.db == nil || glob(*t.db, db)) && (t.name == nil || glob(*t.name, name))
}

func (t *tableTest) block(log *index.Log, b *index.Block) verdict {
	for _, table := range log.Tables[min(len(t.listed), len(log.Tables)):] {
		t.listed = append(t.listed, t.fits(table.DB, table.Name))
	}
	for _, count := range b.Tables {
		if t.listed[count.Table] {
			return unknown
		}
	}
	return possible(b.Writes+b.DDL > 0 || b.Damaged)
}

func (t *tableTest) event(e *decode.Event) verdict {
	switch {
	case e.Table != nil:
		if e.Table != t.last {
			t.last, t.verdict = e.Table, is(t.fits(e.Table.DB, e.Table.Name))
		}
		return t.verdict
	case e.Verb == sqltext.Begin:
	case e.Verb.IsWrite() || e.Verb.IsDDL():
		return t.statement(e)
	case lostChange(e):
		return unknown
	}
	return no
}

// lostChange reports whether an event may be a change that cannot be read.
func lostChange(e *decode.Event) bool {
	return e.Problem != "" && (e.Gap || e.Op != event.NoOp || e.Type.Op() != event.NoOp || e.Type.IsQuery())
}

func (t *tableTest) statement(e *decode.Event) verdict {
	sql := e.Query.SQL
	if !charset.IsASCII(sql) {
		sql = e.ClientCharset().AppendDisplay(nil, sql)
	}
	tables := sqltext.Tables(sql, string(e.Query.DB))
	for _, table := range tables {
		if t.fits(table.DB, table.Name) {
			return yes
		}
	}
	if len(tables) == 0 && t.name == nil && glob(*t.db, string(e.Query.DB)) {
		return yes
	}
	// The text does not tell what a stored function writes.
	return possible(len(tables) == 0 && e.Verb.IsWrite())
}

func (*tableTest) row(*rows.Row, int) compare.Truth { return compare.Unknown }

func (*compiler) file(w syntax.Word) (node, error) {
	var last *decode.File
	var answer verdict
	return &eventTest{
		func(log *index.Log, b *index.Block) verdict { return is(glob(w, log.Files[b.Start.File].Name)) },
		func(e *decode.Event) verdict {
			if e.File != last {
				last, answer = e.File, is(glob(w, e.File.Name))
			}
			return answer
		},
	}, nil
}
