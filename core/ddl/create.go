package ddl

import (
	"strings"

	"binlens/core/charset"
	"binlens/core/sqltext"
)

func (p *parser) createHead(m modifiers) *CreateTable {
	s := &CreateTable{Temporary: m.temporary, OrReplace: m.replace, IfNotExists: p.AcceptIfExists()}
	s.Name = p.table(p.ctx.DB)
	return s
}

func (p *parser) createTable(m modifiers) Statement {
	s := p.createHead(m)
	if p.Accept("LIKE") || p.Accept("(", "LIKE") {
		s.Like = p.table(p.ctx.DB)
		return s
	}
	if p.Token.Is("(") && !p.atQuery() {
		p.group(func() { p.element(&s.Changes, s.Name.DB) })
	}
	for !p.Done() && !p.atQuery() {
		if !p.tableOption(&s.Changes) {
			p.skip()
		}
	}
	if p.atQuery() {
		s.Select = p.query()
	} else if len(s.Columns) == 0 {
		p.fail("a list of columns")
	}
	return s
}

// element reads a column or a constraint of a table in database db.
func (p *parser) element(c *Changes, db string) {
	if !p.constraint(c, db) {
		p.column(c, db, ColumnChange{})
	}
}

// tableOption reads one option of CREATE or ALTER TABLE, if one comes next.
func (p *parser) tableOption(c *Changes) bool {
	switch {
	case p.charsetOption(&c.Charset, &c.Collation):
	case p.AcceptAny("ENGINE", "TYPE"):
		c.Engine = p.setting()
	case p.Accept("WITH", "SYSTEM", "VERSIONING"):
		c.AddVersioning = true
	case p.Accept("DATA", "DIRECTORY"), p.Accept("INDEX", "DIRECTORY"),
		p.AcceptAny("AUTO_INCREMENT", "AUTOEXTEND_SIZE", "AVG_ROW_LENGTH", "CHECKSUM", "COMMENT", "COMPRESSION",
			"CONNECTION", "DELAY_KEY_WRITE", "ENCRYPTION", "ENGINE_ATTRIBUTE", "INSERT_METHOD", "KEY_BLOCK_SIZE",
			"MAX_ROWS", "MIN_ROWS", "PACK_KEYS", "PAGE_CHECKSUM", "PASSWORD", "ROW_FORMAT", "SECONDARY_ENGINE",
			"SECONDARY_ENGINE_ATTRIBUTE", "SEQUENCE", "STATS_AUTO_RECALC", "STATS_PERSISTENT", "STATS_SAMPLE_PAGES",
			"STORAGE", "TABLESPACE", "TABLE_CHECKSUM", "TRANSACTIONAL", "UNION", "ALGORITHM", "LOCK"):
		p.Accept("=")
		p.skip()
	default:
		return p.engineAttribute()
	}
	return true
}

// engineAttribute passes over name=value, which storage engines may define.
func (p *parser) engineAttribute() bool {
	if !p.Token.IsName() || !p.Peek().Is("=") {
		return false
	}
	p.Take()
	p.Take()
	p.skip()
	return true
}

// charsetOption reads a CHARACTER SET or COLLATE clause into the names of a character set and a collation.
func (p *parser) charsetOption(name, collation *string) bool {
	if p.Peek().IsAny("CHARACTER", "CHAR", "CHARSET", "COLLATE") {
		p.Accept("DEFAULT")
	}
	switch {
	case p.Accept("CHARACTER", "SET"), p.Accept("CHAR", "SET"), p.Accept("CHARSET"):
		*name = strings.ToLower(p.setting())
	case p.Accept("COLLATE"):
		// Some collations fit several character sets, and so choose none.
		*collation = strings.ToLower(p.setting())
		if cs := charset.ByName(*collation); cs != nil {
			*name = cs.Name
		}
	default:
		return false
	}
	return true
}

func (p *parser) database(verb sqltext.Kind, m modifiers) Statement {
	s := &Database{Verb: verb, OrReplace: m.replace, IfNotExists: p.AcceptIfExists()}
	if verb == sqltext.Alter {
		s.Name = p.Database(p.ctx.DB)
	} else {
		s.Name = p.name()
	}
	for !p.Done() {
		if !p.charsetOption(&s.Charset, &s.Collation) {
			p.skip()
		}
	}
	return s
}

// createSequence describes the one-row table that holds a MariaDB sequence.
func (p *parser) createSequence(m modifiers) Statement {
	s := p.createHead(m)
	bigint := Type{Family: Integer, Size: 8}
	counter := Column{Type: bigint}
	if p.SkipTo("AS") {
		p.Take()
		p.dataType(&counter)
		counter.Type.Unsigned = p.Accept("UNSIGNED")
	}
	add := func(t Type, names ...string) {
		for _, name := range names {
			s.Columns = append(s.Columns, ColumnChange{Column: Column{Name: name, Type: t, Null: NotNull}})
		}
	}
	add(counter.Type, "next_not_cached_value", "minimum_value", "maximum_value", "start_value")
	add(bigint, "increment")
	add(Type{Family: Integer, Size: 8, Unsigned: true}, "cache_size")
	add(Type{Family: Integer, Size: 1, Unsigned: true}, "cycle_option")
	add(bigint, "cycle_count")
	return s
}

func (p *parser) createTrigger() Statement {
	p.AcceptIfExists()
	name := p.table(p.ctx.DB)
	var when []string
	for p.Token.IsAny("BEFORE", "AFTER", "INSERT", "UPDATE", "DELETE", "OR") {
		when = append(when, strings.ToUpper(p.Take().Value()))
	}
	p.SkipTo("ON")
	p.expect("ON")
	return &CreateTrigger{Name: name.Name, Table: p.table(name.DB), When: strings.Join(when, " ")}
}
