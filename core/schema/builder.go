package schema

import (
	"strings"

	"binlens/core/ddl"
	"binlens/core/sqltext"
)

// builder grows a History one statement at a time.
type builder struct {
	*History
	now         *Statement
	gaps        []*Statement
	databases   map[string]*database // by key
	temporary   map[temporaryName]*version
	open        openLinks
	caseMatters bool
}

// temporaryName identifies a temporary table, which hides a real one from its own connection.
type temporaryName struct {
	sqltext.TableName
	thread uint32
}

func newBuilder(folded bool) *builder {
	return &builder{
		History: &History{
			timelines: make(map[sqltext.TableName][]*version),
			links:     make(map[sqltext.TableName][]*link),
			dumped:    make(map[sqltext.TableName]*entry),
			namesakes: make(map[string]*entry),
			folded:    folded,
		},
		databases: make(map[string]*database),
		temporary: make(map[temporaryName]*version),
		open:      newOpenLinks(),
	}
}

// follow applies the statements to what the dumps say exists.
func follow(statements []Statement, dumps []*contents, folded bool) *builder {
	b := newBuilder(folded)
	if len(dumps) > 0 {
		redefined := redefinedDatabases(statements)
		for _, dump := range dumps {
			b.adopt(dump, redefined)
		}
	}
	for key, db := range b.databases {
		b.charsets = append(b.charsets, datedCharset{-1, key, db.charset})
	}
	for i := range statements {
		parsed, err := statements[i].parse()
		b.apply(&statements[i], parsed, err)
	}
	for key := range b.timelines {
		b.current(key) // allows for gaps after the table's last statement
	}
	b.hasGaps = len(b.gaps) > 0
	return b
}

// redefinedDatabases keeps nothing that it parses: most of a long log's DDL can be about temporary tables.
func redefinedDatabases(statements []Statement) map[string]bool {
	redefined := make(map[string]bool)
	for i := range statements {
		parsed, _ := statements[i].parse()
		if db, ok := parsed.(*ddl.Database); ok && (db.Verb != sqltext.Create || !db.IfNotExists) {
			redefined[strings.ToLower(db.Name)] = true
		}
	}
	return redefined
}

func (b *builder) apply(s *Statement, parsed ddl.Statement, err error) {
	b.now = s
	_, isDrop := parsed.(*ddl.DropTables)
	switch {
	case s.Gap:
		b.gaps = append(b.gaps, s)
		b.charsets = append(b.charsets, datedCharset{seq: s.Seq})
	case err != nil:
		b.lose("cannot be read: " + err.Error())
	case s.ErrorCode != 0 && parsed != nil && !isDrop:
		b.lose("failed part way")
	default:
		b.execute(parsed)
	}
}

func (b *builder) execute(parsed ddl.Statement) {
	switch s := parsed.(type) {
	case *ddl.CreateTable:
		b.createTable(s)
	case *ddl.AlterTable:
		b.alterTable(s)
	case *ddl.RenameTables:
		for _, step := range s.Steps {
			if old := b.visible(step.From); !old.absent || !s.IfExists {
				b.rename(old, step.To)
			}
		}
	case *ddl.DropTables:
		for _, name := range s.Names {
			if s.Temporary {
				delete(b.temporary, b.temporaryName(name))
			} else {
				b.drop(name) // servers log the temporary tables of a DROP apart
			}
		}
	case *ddl.Database:
		b.changeDatabase(s)
	case *ddl.CreateTrigger:
		b.dropTrigger(s.Table.DB, s.Name)
		b.link(link{name: s.Name, detail: s.When, owner: s.Table, table: s.Table, trigger: true})
	case *ddl.DropTrigger:
		b.dropTrigger(s.DB, s.Name)
	}
}

// lose makes unknown whatever the statement names, or everything if that cannot be told either.
func (b *builder) lose(cause string) {
	names := sqltext.Tables([]byte(b.now.SQL), b.now.DB)
	doubt := b.now.mention() + " " + cause
	if len(names) == 0 {
		b.gaps = append(b.gaps, b.now)
		b.report(sqltext.TableName{}, doubt)
	}
	for _, name := range names {
		if name.Name == "" {
			b.database(name.DB).charset = nil
		} else {
			b.succeed(b.visible(name), &version{name: name, doubt: doubt})
		}
		b.report(name, doubt)
	}
}

func (b *builder) report(table sqltext.TableName, clause string) {
	b.problems = append(b.problems, Problem{Seq: b.now.Seq, Table: table, Message: sentence(clause)})
}

// current returns the version of a real table in force now.
func (b *builder) current(name sqltext.TableName) *version {
	key := b.key(name)
	if b.timelines[key] == nil {
		b.start(name)
	}
	versions := b.timelines[key]
	last := versions[len(versions)-1]
	if last.gaps == len(b.gaps) {
		return last
	}
	gap := b.gaps[last.gaps]
	next := &version{name: last.name, def: last.def, doubt: last.doubt}
	if last.doubt == "" && (last.def != nil || last.absent) {
		next.doubt = "the table may have been changed by " + gap.mention()
		if gap.Gap {
			next.doubt = "the table may have been changed in " + gap.mention()
		}
	}
	if !last.absent {
		next.descend(last, step{})
	}
	return b.push(next, gap)
}

// start begins the timeline of a table that nothing has mentioned yet.
func (b *builder) start(name sqltext.TableName) {
	b.push(&version{name: name}, nil).gaps = 0
	if db := b.database(name.DB); db.emptied != nil {
		b.push(&version{name: name, absent: true}, db.emptied).gaps = db.emptyGaps
	}
}

// push makes v the latest version under its name, from statement s on.
func (b *builder) push(v *version, s *Statement) *version {
	key := b.key(v.name)
	if versions := b.timelines[key]; versions != nil {
		versions[len(versions)-1].end = s
	}
	v.begin, v.gaps = s, len(b.gaps)
	b.timelines[key] = append(b.timelines[key], v)
	if !v.absent {
		b.database(v.name.DB).tables[key] = true
	}
	return v
}

func (v *version) descend(parent *version, how step) {
	v.parent, v.step = parent, how
	parent.children = append(parent.children, v)
}
