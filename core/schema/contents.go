package schema

import (
	"strings"

	"binlens/core/ddl"
	"binlens/core/schema/tabledef"
	"binlens/core/sqltext"
)

// contents is what a dump's statements come to.
type contents struct {
	*Dump
	entries   []*entry
	links     []*link
	databases map[string]*ddl.Database // by name
	problems  []Problem
}

// entry is one table in a dump.
type entry struct {
	dump  *Dump
	name  sqltext.TableName
	def   *tabledef.Table // nil when unreadable
	doubt string          // why
}

// evaluate runs the dump's statements as a server would.
func (d *Dump) evaluate() *contents {
	b := newBuilder(false)
	c := &contents{Dump: d, databases: make(map[string]*ddl.Database)}
	for i, text := range d.Statements {
		s := &Statement{Seq: int64(i), DB: text.DB, SQL: text.SQL, MariaDB: !d.MySQL, Atomic: true}
		parsed, err := s.parse()
		if err != nil {
			// SHOW CREATE TABLE quotes names as the session's sql_mode says, and does not tell it.
			s.SQLMode = uint64(sqltext.ANSIQuotes)
			if quoted, ansiErr := s.parse(); ansiErr == nil {
				parsed, err = quoted, nil
			}
		}
		if db, ok := parsed.(*ddl.Database); ok {
			b.setDefaults(db)
			c.databases[db.Name] = db
			continue
		}
		reported := len(b.problems)
		b.apply(s, parsed, err)
		b.gaps = nil // one unreadable statement casts no doubt on the others
		for _, p := range b.problems[reported:] {
			c.problems = append(c.problems, Problem{Dump: d.Name, Table: p.Table, Message: atLine(text.Line) + p.Message})
		}
	}
	if d.Problem != "" {
		c.problems = append(c.problems, Problem{Dump: d.Name, Message: d.Problem})
	}
	for _, name := range b.Tables() {
		c.collect(b, name)
	}
	return c
}

// collect takes the final form of a table. A table that is defined twice, as in dumps that were joined, counts twice.
func (c *contents) collect(b *builder, name sqltext.TableName) {
	versions := b.timelines[name]
	for i, v := range versions {
		if v.begin != nil && !v.absent && (i == len(versions)-1 || v.def != nil && versions[i+1].redefines()) {
			c.entries = append(c.entries, &entry{dump: c.Dump, name: name, def: v.def, doubt: v.doubt})
		}
	}
	c.links = append(c.links, stillOpen(b.open.owned, name)...)
}

func (v *version) redefines() bool { return v.parent == nil && v.def != nil }

// adopt makes room for a dump's tables before the statements are followed.
// Its database defaults serve unless the logs redefine the database.
func (b *builder) adopt(c *contents, redefined map[string]bool) {
	b.problems = append(b.problems, c.problems...)
	for name, db := range c.databases {
		if !redefined[strings.ToLower(name)] {
			b.setDefaults(db)
		}
	}
	for _, e := range c.entries {
		if b.current(e.name).name != e.name {
			b.caseMatters = true
		}
		b.dumped[b.key(e.name)], b.namesakes[strings.ToLower(e.name.Name)] = e, e
	}
	for _, l := range c.links {
		adopted := *l
		adopted.dumped = true
		b.link(adopted)
	}
}
