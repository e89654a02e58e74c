package ddl

import "binlens/core/sqltext"

// maxQueryDepth bounds the look past opening parentheses.
const maxQueryDepth = 16

// atQuery reports whether the query of CREATE TABLE ... SELECT comes next.
func (p *parser) atQuery() bool {
	ahead := p.Cursor
	for i := 0; i < maxQueryDepth && ahead.Token.Is("("); i++ {
		ahead.Take()
	}
	return ahead.Token.IsAny("SELECT", "TABLE", "VALUES") || ahead.Token.Is("WITH") && !ahead.Peek().Is("SYSTEM")
}

// query reads the result columns of a query, as far as its text tells them.
func (p *parser) query() *Select {
	s := &Select{}
	if p.Accept("TABLE") {
		s.Items, s.From = []SelectItem{{}}, p.soleTable()
		return s
	}
	if !p.Accept("SELECT") {
		return s
	}
	for p.Token.IsAny("ALL", "DISTINCT", "DISTINCTROW", "HIGH_PRIORITY", "STRAIGHT_JOIN", "SQL_SMALL_RESULT",
		"SQL_BIG_RESULT", "SQL_BUFFER_RESULT", "SQL_CACHE", "SQL_NO_CACHE", "SQL_CALC_FOUND_ROWS") {
		p.Take()
	}
	named := true
	p.list(func() {
		item, ok := p.selectItem()
		s.Items, named = append(s.Items, item), named && ok
	})
	if !named {
		return &Select{}
	}
	if p.Accept("FROM") {
		s.From = p.soleTable()
	}
	return s
}

func (p *parser) atItemEnd() bool {
	return p.atClauseEnd() || p.Token.IsAny("FROM", "UNION", "EXCEPT", "INTERSECT", "WHERE", "ORDER", "LIMIT")
}

// selectItem reads *, a column, or an expression. Only AS names an expression.
func (p *parser) selectItem() (item SelectItem, ok bool) {
	for p.Token.IsName() && p.Peek().Is(".") {
		p.Take()
		p.Take()
	}
	if p.Accept("*") {
		return item, true
	}
	if p.Token.IsName() {
		item.Name = p.Take().Value()
		item.Source = item.Name
	}
	for !p.atItemEnd() {
		if p.Accept("AS") {
			item.Name = p.setting()
		} else {
			item = SelectItem{}
			p.skip()
		}
	}
	return item, item.Name != ""
}

// soleTable reads a FROM clause, and returns its table if no other adds to the result.
func (p *parser) soleTable() sqltext.TableName {
	name, _ := p.Table(p.ctx.DB)
	joined := p.SkipTo(",", "JOIN", "STRAIGHT_JOIN", "WHERE", "GROUP", "ORDER", "LIMIT", "UNION", "EXCEPT", "INTERSECT") &&
		p.Token.IsAny(",", "JOIN", "STRAIGHT_JOIN")
	if joined || p.SkipTo("UNION", "EXCEPT", "INTERSECT") {
		return sqltext.TableName{}
	}
	return name
}
