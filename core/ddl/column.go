package ddl

import "binlens/core/charset"

// column reads a column definition into change, and adds it to c with the keys it declares.
func (p *parser) column(c *Changes, db string, change ColumnChange) {
	col := &change.Column
	col.Name = p.columnName()
	unique, primary := p.Token.Is("SERIAL"), false
	p.dataType(col)
	for constraint := ""; !p.atClauseEnd() && !p.atPartitioning(); {
		switch {
		case p.typeAttribute(col), p.valueAttribute(col):
		case p.Accept("PRIMARY", "KEY"), p.Accept("KEY"):
			primary = true
		case p.Accept("UNIQUE"):
			p.Accept("KEY")
			unique = true
		case p.Accept("SERIAL", "DEFAULT", "VALUE"):
			col.Null, col.AutoIncrement, unique = NotNull, true, true
		case p.Accept("CONSTRAINT"):
			if !p.Token.IsAny("CHECK", "REFERENCES") {
				constraint = p.name()
			}
		case p.Accept("REFERENCES"):
			p.inlineReferences(c, db, constraint, col.Name)
		case p.Accept("WITH", "SYSTEM", "VERSIONING"):
			c.AddVersioning = true
		case p.Accept("FIRST"):
			change.First = true
		case p.Accept("AFTER"):
			change.After = p.columnName()
		default:
			p.skip()
		}
	}
	// MySQL makes both keys of a column that asks for both; MariaDB makes one.
	key := Key{Parts: []KeyPart{{Column: col.Name}}, Unique: true, IfNotExists: change.Conditional}
	if unique && (!primary || !p.ctx.MariaDB) {
		c.Keys = append(c.Keys, key)
	}
	if primary {
		key.Name, col.Null = PrimaryName, NotNull
		c.Keys = append(c.Keys, key)
	}
	c.Columns = append(c.Columns, change)
}

// typeAttribute reads a word that changes how values are stored.
func (p *parser) typeAttribute(col *Column) bool {
	switch {
	case p.Accept("UNSIGNED"):
		col.Type.Unsigned = true
	case p.Accept("ZEROFILL"):
		col.Type.Unsigned, col.Type.Zerofill = true, true
	case p.Accept("BINARY"):
		col.Collation = BinaryCollation
	case p.Accept("COMPRESSED"):
		col.Type.Compressed = true
	case p.AcceptAny("COLUMN_FORMAT", "STORAGE"):
		p.skip()
	case p.Accept("ASCII"):
		col.Charset = charset.Latin1.Name
	case p.Accept("UNICODE"):
		col.Charset = "ucs2"
	case p.Accept("BYTE"):
		col.Charset = charset.Binary.Name
	case p.Token.Is("CHECK"):
		// This is how MariaDB shows a column that was declared JSON.
		ahead := p.Cursor
		if ahead.Accept("CHECK", "(", "JSON_VALID", "(") && ahead.Take().Value() == col.Name && ahead.Accept(")", ")") {
			col.Type.JSON = p.ctx.MariaDB && col.Type.Family == Text
		}
		p.Take()
	default:
		return p.charsetOption(&col.Charset, &col.Collation)
	}
	return true
}

// valueAttribute reads a clause that says which values a column gets.
func (p *parser) valueAttribute(col *Column) bool {
	switch {
	case p.Accept("NOT", "NULL"):
		col.Null = NotNull
	case p.Accept("NULL"):
		col.Null = Null
	case p.Accept("DEFAULT"):
		col.HasDefault = !p.Token.Is("NULL")
		if p.Accept("NEXT", "VALUE", "FOR") || p.Accept("PREVIOUS", "VALUE", "FOR") {
			p.table("")
		} else {
			p.skip()
		}
	case p.Accept("ON", "UPDATE"):
		col.OnUpdate = true
	case p.Accept("AUTO_INCREMENT"):
		col.Null, col.AutoIncrement = NotNull, true
	case p.Accept("AS", "ROW", "START"):
		col.Null, col.RowStart = NotNull, true
	case p.Accept("AS", "ROW", "END"):
		col.Null, col.RowEnd = NotNull, true
	case p.Accept("AS"):
		col.Generated = true
	case p.AcceptAny("STORED", "PERSISTENT"):
		col.Stored = true
	case p.Token.IsAny("INVISIBLE", "VISIBLE"):
		col.Invisible = p.Take().Is("INVISIBLE")
	default:
		return false
	}
	return true
}
