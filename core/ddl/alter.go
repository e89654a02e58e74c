package ddl

func (p *parser) alterTable() Statement {
	s := &AlterTable{IfExists: p.AcceptIfExists()}
	s.Name = p.table(p.ctx.DB)
	p.skipWait()
	p.list(func() {
		// Table options and partitioning need no commas between them.
		for !p.atClauseEnd() {
			p.alterClause(s)
		}
	})
	p.end()
	return s
}

func (p *parser) alterClause(s *AlterTable) {
	switch {
	case p.Accept("CONVERT", "PARTITION"):
		p.name()
		p.expect("TO", "TABLE")
		s.SplitOff = p.table(p.ctx.DB)
	case p.Accept("CONVERT", "TABLE"):
		s.Absorbed = p.table(p.ctx.DB)
		p.skipRest()
	case p.atPartitioning():
		s.MovesRows = s.MovesRows || p.Token.IsAny("DROP", "DISCARD", "IMPORT", "TRUNCATE", "EXCHANGE", "REPAIR")
		p.skipRest()
	case p.Accept("DISCARD", "TABLESPACE"), p.Accept("IMPORT", "TABLESPACE"):
		s.MovesRows = true
	case p.Accept("ORDER", "BY"):
		p.list(p.orderItem)
	case p.Accept("ADD"):
		p.add(s)
	case p.Accept("DROP"):
		p.dropClause(&s.Changes)
	case p.Token.IsAny("CHANGE", "MODIFY"):
		p.change(s)
	case p.Accept("RENAME"):
		p.renameClause(s)
	case p.Accept("ALTER"):
		p.alterColumn(&s.Changes)
	case p.Accept("CONVERT", "TO"):
		if !p.charsetOption(&s.ConvertTo, &s.Collation) {
			p.fail("CHARACTER SET")
		}
		p.charsetOption(&s.ConvertTo, &s.Collation)
	case p.AcceptAny("FORCE", "SECONDARY_LOAD", "SECONDARY_UNLOAD"),
		p.Accept("ENABLE", "KEYS"), p.Accept("DISABLE", "KEYS"),
		p.Accept("WITH", "VALIDATION"), p.Accept("WITHOUT", "VALIDATION"),
		p.tableOption(&s.Changes):
	default:
		p.fail("an ALTER TABLE clause")
	}
}

// orderItem passes over a column of ORDER BY, which looks like no other clause.
func (p *parser) orderItem() {
	if p.Token.IsName() && !p.Token.IsAny("ADD", "DROP", "CHANGE", "RENAME", "ALTER", "CONVERT", "DEFAULT") {
		if next := p.Peek(); next.IsAny(",", ".", ";", "ASC", "DESC", "PARTITION", "REMOVE") || len(next.Text) == 0 {
			p.columnName()
			p.AcceptAny("ASC", "DESC")
		}
	}
}

// atPartitioning reports whether the rest of the statement is about partitions.
func (p *parser) atPartitioning() bool {
	return p.Token.Is("PARTITION") || p.Token.IsAny("REMOVE", "UPGRADE") && p.Peek().Is("PARTITIONING") ||
		p.Peek().Is("PARTITION") && p.Token.IsAny("ADD", "DROP", "DISCARD", "IMPORT", "TRUNCATE", "COALESCE",
			"REORGANIZE", "EXCHANGE", "ANALYZE", "CHECK", "OPTIMIZE", "REBUILD", "REPAIR")
}

func (p *parser) add(s *AlterTable) {
	if p.Accept("SYSTEM", "VERSIONING") {
		s.AddVersioning = true
		return
	}
	if p.constraint(&s.Changes, s.Name.DB) {
		return
	}
	p.Accept("COLUMN")
	change := ColumnChange{Conditional: p.AcceptIfExists()}
	if !p.Token.Is("(") {
		p.column(&s.Changes, s.Name.DB, change)
		return
	}
	p.group(func() {
		if !p.constraint(&s.Changes, s.Name.DB) {
			p.column(&s.Changes, s.Name.DB, change)
		}
	})
}

func (p *parser) change(s *AlterTable) {
	renames := p.Take().Is("CHANGE")
	p.Accept("COLUMN")
	change := ColumnChange{Conditional: p.AcceptIfExists()}
	start := p.Cursor
	change.Old = p.columnName()
	if !renames && p.err == nil {
		p.Cursor = start
	}
	p.column(&s.Changes, s.Name.DB, change)
}

func (p *parser) dropClause(c *Changes) {
	switch {
	case p.Accept("PRIMARY", "KEY"):
		c.DropKeys = append(c.DropKeys, Target{Name: PrimaryName})
	case p.AcceptAny("INDEX", "KEY"):
		ifExists := p.AcceptIfExists()
		c.DropKeys = append(c.DropKeys, Target{p.name(), ifExists})
	case p.Accept("FOREIGN", "KEY"):
		p.AcceptIfExists()
		c.DropForeignKeys = append(c.DropForeignKeys, p.name())
	case p.Accept("CONSTRAINT"):
		p.AcceptIfExists()
		c.DropConstraints = append(c.DropConstraints, p.name())
	case p.Accept("CHECK"):
		p.name()
	case p.Accept("SYSTEM", "VERSIONING"):
		c.DropVersioning = true
	case p.Accept("PERIOD", "FOR"), p.Accept("PERIOD", "IF", "EXISTS", "FOR"):
		p.name()
	default:
		p.Accept("COLUMN")
		ifExists := p.AcceptIfExists()
		c.DropColumns = append(c.DropColumns, Target{p.columnName(), ifExists})
		p.AcceptAny("RESTRICT", "CASCADE")
	}
}

func (p *parser) renameClause(s *AlterTable) {
	switch {
	case p.Accept("COLUMN"):
		s.RenameColumns = append(s.RenameColumns, p.rename())
	case p.AcceptAny("INDEX", "KEY"):
		s.RenameKeys = append(s.RenameKeys, p.rename())
	default:
		p.AcceptAny("TO", "AS", "=")
		s.RenameTo = p.table(p.ctx.DB)
	}
}

func (p *parser) rename() Rename {
	r := Rename{IfExists: p.AcceptIfExists(), From: p.name()}
	p.expect("TO")
	r.To = p.columnName()
	return r
}

// alterColumn reads ALTER COLUMN, and passes over ALTER INDEX, CHECK and CONSTRAINT.
func (p *parser) alterColumn(c *Changes) {
	if !p.AcceptAny("INDEX", "KEY", "CHECK", "CONSTRAINT") {
		p.Accept("COLUMN")
		p.AcceptIfExists()
		name := p.columnName()
		switch {
		case p.Accept("SET", "VISIBLE"):
			c.Visibility = append(c.Visibility, Visibility{name, false})
		case p.Accept("SET", "INVISIBLE"):
			c.Visibility = append(c.Visibility, Visibility{name, true})
		case !p.Accept("SET", "DEFAULT") && !p.Accept("DROP", "DEFAULT"):
			p.fail("SET DEFAULT, DROP DEFAULT or a visibility")
		}
	}
	p.skipClause()
}
