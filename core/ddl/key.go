package ddl

import (
	"strings"

	"binlens/core/sqltext"
)

// The versions from which REFERENCES in a column definition makes a foreign key.
const (
	inlineReferencesMariaDB = 100500
	inlineReferencesMySQL   = 90000
)

// constraint reads a key, check or period, if one comes next.
func (p *parser) constraint(c *Changes, db string) bool {
	var key Key
	named := p.Accept("CONSTRAINT")
	if named {
		p.AcceptIfExists()
		if !p.Token.IsAny("PRIMARY", "UNIQUE", "FOREIGN", "CHECK") {
			key.Name = p.name()
		}
	}
	switch {
	case p.Accept("PRIMARY", "KEY"):
		p.keyDefinition(&key)
		key.Name, key.Unique = PrimaryName, true
	case p.Token.IsAny("UNIQUE", "FULLTEXT", "SPATIAL"), p.atVectorIndex():
		key.Unique = p.Take().Is("UNIQUE")
		key.Search = !key.Unique
		p.AcceptAny("INDEX", "KEY")
		p.keyDefinition(&key)
	case p.AcceptAny("INDEX", "KEY"):
		p.keyDefinition(&key)
	case p.Accept("FOREIGN", "KEY"):
		p.foreignKey(c, db, key.Name)
		return true
	case p.Accept("CHECK"):
		p.skipClause()
		return true
	case p.Accept("PERIOD", "FOR"), p.Accept("PERIOD", "IF", "NOT", "EXISTS", "FOR"):
		p.name()
		p.group(func() { c.NotNull = append(c.NotNull, p.name()) })
		return true
	default:
		if named {
			p.fail("a constraint")
		}
		return named
	}
	p.keyOptions(&key)
	c.Keys = append(c.Keys, key)
	return true
}

// atVectorIndex tells MariaDB's VECTOR INDEX from a column named vector.
func (p *parser) atVectorIndex() bool {
	return p.Token.Is("VECTOR") && p.Peek().IsAny("INDEX", "KEY", "(")
}

func (p *parser) keyDefinition(key *Key) {
	key.IfNotExists = p.AcceptIfExists()
	if !p.Token.IsAny("(", "USING") {
		key.Name = p.name()
	}
	p.keyType(key)
	p.keyParts(key)
}

func (p *parser) keyType(key *Key) bool {
	if !p.AcceptAny("USING", "TYPE") {
		return false
	}
	key.Hash = p.Take().Is("HASH")
	return true
}

func (p *parser) keyParts(key *Key) {
	p.group(func() {
		var part KeyPart
		if p.Token.Is("(") {
			p.skip()
		} else if part.Column = p.columnName(); p.Accept("(") {
			part.Prefix = p.number()
			p.expect(")")
		}
		p.AcceptAny("ASC", "DESC")
		if p.Accept("WITHOUT", "OVERLAPS") {
			key.Overlaps = true
		} else {
			key.Parts = append(key.Parts, part)
		}
	})
	if len(key.Parts) == 0 {
		p.fail("a key column")
	}
}

func (p *parser) keyOptions(key *Key) {
	for !p.atClauseEnd() {
		if !p.keyType(key) {
			p.skip()
		}
	}
}

func (p *parser) createIndex(m modifiers) Statement {
	key := Key{Unique: m.unique, Search: m.search, IfNotExists: p.AcceptIfExists(), Name: p.name()}
	p.keyType(&key)
	p.expect("ON")
	s := &AlterTable{Name: p.table(p.ctx.DB)}
	p.keyParts(&key)
	p.keyOptions(&key)
	s.Keys = []Key{key}
	if m.replace {
		s.DropKeys = []Target{{key.Name, true}}
	}
	return s
}

func (p *parser) foreignKey(c *Changes, db, name string) {
	key := Key{Implicit: true}
	p.keyDefinition(&key)
	if name != "" {
		key.Name = name
	} else if p.ctx.MariaDB {
		name = key.Name
	}
	p.expect("REFERENCES")
	c.Keys, c.ForeignKeys = append(c.Keys, key), append(c.ForeignKeys, p.references(db, name))
}

func (p *parser) inlineReferences(c *Changes, db, name, column string) {
	foreign := p.references(db, name)
	since := inlineReferencesMySQL
	if p.ctx.MariaDB {
		since = inlineReferencesMariaDB
	}
	if p.ctx.Version == 0 || p.ctx.Version >= since {
		c.Keys = append(c.Keys, Key{Name: name, Parts: []KeyPart{{Column: column}}, Implicit: true})
		c.ForeignKeys = append(c.ForeignKeys, foreign)
	}
}

func (p *parser) references(db, name string) ForeignKey {
	parent := p.table(db)
	var parts Key
	if p.Token.Is("(") {
		p.keyParts(&parts)
	}
	var columns []string
	for _, part := range parts.Parts {
		columns = append(columns, part.Column)
	}
	if p.Accept("MATCH") {
		p.Take()
	}
	var actions []string
	for p.atReferenceAction() {
		p.Take()
		words := []sqltext.Token{p.Take(), p.Take()}
		if words[1].IsAny("SET", "NO") {
			words = append(words, p.Take())
		}
		if words[1].IsAny("CASCADE", "SET") {
			actions = append(actions, "ON")
			for _, word := range words {
				actions = append(actions, strings.ToUpper(word.Value()))
			}
		}
	}
	return ForeignKey{Name: name, Parent: parent, Columns: columns, Actions: strings.Join(actions, " ")}
}

// atReferenceAction tells ON UPDATE CASCADE from ON UPDATE CURRENT_TIMESTAMP.
func (p *parser) atReferenceAction() bool {
	ahead := p.Cursor
	return ahead.Accept("ON") && ahead.AcceptAny("DELETE", "UPDATE") && ahead.Token.IsAny("CASCADE", "SET", "NO", "RESTRICT")
}
