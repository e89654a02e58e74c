package ddl

import (
	"fmt"
	"strconv"
	"strings"

	"binlens/core/sqltext"
)

// Context is what a statement's meaning depends on.
type Context struct {
	DB      string
	Mode    sqltext.Mode
	MariaDB bool
	Version int // 80402; 0 when unknown
}

// SyntaxError says where and why a statement could not be read.
type SyntaxError struct {
	Offset   int
	Expected string
	Found    string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("expected %s at byte %d, found %s", e.Expected, e.Offset, e.Found)
}

// Parse reads one statement in UTF-8. It returns nil, nil for a statement that
// has no bearing on table definitions. Errors are of type *SyntaxError.
func Parse(sql string, ctx Context) (Statement, error) {
	dialect := sqltext.Dialect{Mode: ctx.Mode, MySQL: !ctx.MariaDB && ctx.Version != 0}
	p := parser{Cursor: sqltext.NewCursor([]byte(sql), dialect), ctx: ctx}
	s := p.statement()
	if p.err != nil {
		return nil, p.err
	}
	return s, nil
}

// parser remembers its first failure and then sees only the end of the text,
// so that rules read like the grammar and every loop ends.
type parser struct {
	sqltext.Cursor
	ctx     Context
	err     *SyntaxError
	clauses int
}

func (p *parser) fail(expected string) {
	if p.err != nil {
		return
	}
	found := "the end of the statement"
	if p.Token.Type == sqltext.String || p.Token.Type == sqltext.Unclosed {
		found = "a string" // it may be a secret
	} else if p.Token.Type != sqltext.EOF {
		found = fmt.Sprintf("%.40q", p.Token.Text)
	}
	p.err = &SyntaxError{Offset: p.Token.Start, Expected: expected, Found: found}
	p.Cursor = sqltext.Cursor{}
}

func (p *parser) expect(sequence ...string) {
	if !p.Accept(sequence...) {
		p.fail(strings.Join(sequence, " "))
	}
}

// list reads items separated by commas.
func (p *parser) list(item func()) {
	for more := true; more; more = p.Accept(",") {
		if p.clauses++; p.clauses > MaxClauses {
			p.fail(fmt.Sprintf("at most %d clauses", MaxClauses))
		}
		item()
	}
}

// group reads a list in parentheses.
func (p *parser) group(item func()) {
	p.expect("(")
	p.list(item)
	p.expect(")")
}

// skip passes over a token or a group in parentheses.
func (p *parser) skip() {
	if p.Token.Type == sqltext.Unclosed {
		p.fail("a closing quote")
	} else if !p.Skip() {
		p.fail("more text")
	}
}

func (p *parser) atClauseEnd() bool { return p.Done() || p.Token.IsAny(",", ")") }

func (p *parser) skipClause() {
	for !p.atClauseEnd() {
		p.skip()
	}
}

func (p *parser) skipRest() {
	for !p.Done() {
		p.skip()
	}
}

func (p *parser) end() {
	if !p.Done() {
		p.fail("the end of the statement")
	}
}

func (p *parser) name() string {
	if !p.Token.IsName() {
		p.fail("a name")
	}
	return p.Take().Value()
}

// columnName drops the table that old servers allow before a column's name.
func (p *parser) columnName() string {
	name := p.name()
	for p.Accept(".") {
		name = p.name()
	}
	if name == "" {
		p.fail("a column name")
	}
	return name
}

// setting reads the value of an option: a name or a string.
func (p *parser) setting() string {
	p.Accept("=")
	if p.Token.Type == sqltext.String {
		return p.Take().Value()
	}
	return p.name()
}

func (p *parser) number() int {
	whole, _, _ := strings.Cut(string(p.Token.Text), ".")
	n, err := strconv.ParseUint(whole, 10, 32)
	if err != nil {
		p.fail("a number")
	}
	p.Take()
	return int(n)
}

func (p *parser) table(defaultDB string) sqltext.TableName {
	name, ok := p.Table(defaultDB)
	if !ok || name.Name == "" {
		p.fail("a table name")
	}
	return name
}

// skipWait passes over MariaDB's lock timeout.
func (p *parser) skipWait() {
	if p.Accept("WAIT") {
		p.Take()
	}
	p.Accept("NOWAIT")
}

// modifiers are the words between a verb and the kind of its object.
type modifiers struct{ replace, temporary, unique, search bool }

func (p *parser) modifiers() modifiers {
	var m modifiers
	words := p.Cursor
	p.SkipModifiers()
	for words.Token.Start < p.Token.Start {
		word := words.Take()
		m.replace = m.replace || word.Is("REPLACE")
		m.temporary = m.temporary || word.Is("TEMPORARY")
		m.unique = m.unique || word.Is("UNIQUE")
		m.search = m.search || word.IsAny("FULLTEXT", "SPATIAL", "VECTOR")
	}
	return m
}

func (p *parser) statement() Statement {
	p.SkipPrefixes()
	verb := p.Take()
	m := p.modifiers()
	object := p.Take()
	switch {
	case verb.Is("CREATE"):
		return p.create(object, m)
	case verb.Is("DROP"):
		return p.drop(object, m)
	case verb.Is("ALTER") && object.Is("TABLE"):
		return p.alterTable()
	case verb.Is("ALTER") && object.IsAny("DATABASE", "SCHEMA"):
		return p.database(sqltext.Alter, m)
	case verb.Is("RENAME") && object.IsAny("TABLE", "TABLES"):
		return p.renameTables()
	}
	return nil
}

func (p *parser) create(object sqltext.Token, m modifiers) Statement {
	switch {
	case object.Is("TABLE"):
		return p.createTable(m)
	case object.Is("SEQUENCE"):
		return p.createSequence(m)
	case object.Is("INDEX"):
		return p.createIndex(m)
	case object.Is("TRIGGER"):
		return p.createTrigger()
	case object.IsAny("DATABASE", "SCHEMA"):
		return p.database(sqltext.Create, m)
	}
	return nil
}

func (p *parser) drop(object sqltext.Token, m modifiers) Statement {
	ifExists := p.AcceptIfExists()
	switch {
	case object.IsAny("TABLE", "TABLES", "SEQUENCE"):
		s := &DropTables{Temporary: m.temporary}
		for more := true; more; more = p.Accept(",") {
			s.Names = append(s.Names, p.table(p.ctx.DB))
		}
		return s
	case object.Is("INDEX"):
		s := &AlterTable{Changes: Changes{DropKeys: []Target{{p.name(), ifExists}}}}
		p.expect("ON")
		s.Name = p.table(p.ctx.DB)
		return s
	case object.Is("TRIGGER"):
		name := p.table(p.ctx.DB)
		return &DropTrigger{DB: name.DB, Name: name.Name}
	case object.IsAny("DATABASE", "SCHEMA"):
		return &Database{Verb: sqltext.Drop, Name: p.name()}
	}
	return nil
}

func (p *parser) renameTables() Statement {
	s := &RenameTables{IfExists: p.AcceptIfExists()}
	for more := true; more; more = p.Accept(",") {
		from := p.table(p.ctx.DB)
		p.skipWait()
		p.expect("TO")
		s.Steps = append(s.Steps, struct{ From, To sqltext.TableName }{from, p.table(p.ctx.DB)})
	}
	p.end()
	return s
}

// Concerns reports whether Parse has anything to say about a statement. It reads
// only the first few words, and so accepts the start of one.
func Concerns(sql []byte) bool {
	c := sqltext.NewCursor(sql, sqltext.Dialect{})
	c.SkipPrefixes()
	if !c.AcceptAny("CREATE", "ALTER", "DROP", "RENAME") {
		return false
	}
	c.SkipModifiers()
	return c.Token.IsAny("TABLE", "TABLES", "SEQUENCE", "INDEX", "TRIGGER", "DATABASE", "SCHEMA")
}
