package sqltext

// TableName names a table, or a database when Name is empty.
type TableName struct{ DB, Name string }

// String returns db.name, unquoted.
func (n TableName) String() string {
	if n.DB == "" || n.Name == "" {
		return n.DB + n.Name
	}
	return n.DB + "." + n.Name
}

// Cursor is a lexer with one token of lookahead, for writing parsers.
// A copy of it is a bookmark.
type Cursor struct {
	Token Token // the next token to consume
	lexer Lexer
}

// NewCursor returns a cursor at the first token of sql.
func NewCursor(sql []byte, d Dialect) Cursor {
	lexer := NewLexer(sql, d)
	first := lexer.Next()
	return Cursor{Token: first, lexer: lexer}
}

// Take consumes one token and returns it.
func (c *Cursor) Take() Token {
	t := c.Token
	c.Token = c.lexer.Next()
	return t
}

// Peek returns the token after the next.
func (c *Cursor) Peek() Token {
	ahead := c.lexer
	return ahead.Next()
}

// Done reports whether the statement has ended.
func (c *Cursor) Done() bool { return c.Token.Type == EOF || c.Token.Is(";") }

// Accept consumes a sequence of keywords and symbols if all of it comes next.
func (c *Cursor) Accept(sequence ...string) bool {
	if !c.Token.Is(sequence[0]) {
		return false
	}
	ahead := c.lexer
	for _, s := range sequence[1:] {
		if !ahead.Next().Is(s) {
			return false
		}
	}
	c.lexer = ahead
	c.Take()
	return true
}

// AcceptAny consumes the next token if it is one of the options.
func (c *Cursor) AcceptAny(options ...string) bool {
	if !c.Token.IsAny(options...) {
		return false
	}
	c.Take()
	return true
}

// Skip consumes one token, or a whole group in parentheses. It reports false
// if the text ends first.
func (c *Cursor) Skip() bool {
	for depth := 0; c.Token.Type != EOF; {
		if t := c.Take(); t.Is("(") {
			depth++
		} else if t.Is(")") {
			depth--
		}
		if depth <= 0 {
			return true
		}
	}
	return false
}

// SkipTo skips to the first of the options outside parentheses, and reports
// whether the statement has one.
func (c *Cursor) SkipTo(options ...string) bool {
	for !c.Token.IsAny(options...) {
		if c.Done() {
			return false
		}
		if c.Accept(".") && c.Token.Type == Word {
			c.Take() // even a reserved word is a name after a dot
		} else {
			c.Skip()
		}
	}
	return true
}

// Table consumes a table name, with or without its database.
func (c *Cursor) Table(defaultDB string) (TableName, bool) {
	c.Accept(".")
	if !c.Token.IsName() {
		return TableName{}, false
	}
	name := TableName{DB: defaultDB, Name: c.Take().Value()}
	if c.Token.Is(".") && c.Peek().IsName() {
		c.Take()
		name = TableName{DB: name.Name, Name: c.Take().Value()}
	}
	return name, true
}

// SkipPrefixes moves to the verb of the statement: past opening parentheses,
// MariaDB's SET STATEMENT ... FOR and ANALYZE, and common table expressions.
func (c *Cursor) SkipPrefixes() {
	for {
		switch {
		case c.Accept("("):
		case c.Accept("SET", "STATEMENT"):
			c.SkipTo("FOR")
			c.Take()
		case c.Token.Is("ANALYZE") && c.Peek().IsAny("FORMAT", "SELECT", "UPDATE", "DELETE", "INSERT", "REPLACE"),
			c.Token.Is("WITH"):
			c.SkipTo("SELECT", "UPDATE", "DELETE", "INSERT", "REPLACE")
		default:
			return
		}
	}
}

// SkipModifiers moves from just after CREATE, ALTER or DROP to the word that
// names the kind of object, such as TABLE or TRIGGER.
func (c *Cursor) SkipModifiers() {
	for {
		switch {
		case c.AcceptAny("OR", "REPLACE", "TEMPORARY", "GLOBAL", "ONLINE", "OFFLINE", "IGNORE",
			"UNIQUE", "FULLTEXT", "SPATIAL", "VECTOR", "AGGREGATE"):
		case c.Accept("ALGORITHM", "="), c.Accept("SQL", "SECURITY"):
			c.Take()
		case c.Accept("DEFINER", "="):
			c.SkipTo("SQL", "VIEW", "TRIGGER", "FUNCTION", "PROCEDURE", "EVENT", "PACKAGE", "AGGREGATE")
		default:
			return
		}
	}
}

// AcceptIfExists consumes IF EXISTS or IF NOT EXISTS.
func (c *Cursor) AcceptIfExists() bool {
	return c.Accept("IF", "EXISTS") || c.Accept("IF", "NOT", "EXISTS")
}

// Database consumes the name in database DDL. ALTER DATABASE may leave it out.
func (c *Cursor) Database(defaultDB string) string {
	option := c.Token.IsAny("DEFAULT", "CHARACTER", "COLLATE", "READ") ||
		c.Token.IsAny("CHARSET", "COMMENT", "ENCRYPTION") && c.Peek().Type != EOF
	if option || !c.Token.IsName() {
		return defaultDB
	}
	return c.Take().Value()
}
