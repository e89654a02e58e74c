package sqltext

import "slices"

// Tables returns the tables and views that a statement writes or defines, each
// once and in order of appearance. Database DDL gives a name with only DB set.
// Tables written by triggers and routines cannot be told from the text.
func Tables(sql []byte, defaultDB string) []TableName {
	// No table name can be a string, so double quotes in its place mean ANSI_QUOTES.
	if names := tablesIn(sql, defaultDB, 0); names != nil {
		return names
	}
	return tablesIn(sql, defaultDB, ANSIQuotes)
}

func tablesIn(sql []byte, defaultDB string, mode Mode) []TableName {
	f := finder{Cursor: NewCursor(sql, Dialect{Mode: mode}), db: defaultDB}
	switch kind := classify(&f.Cursor); kind {
	case Insert, Replace:
		f.skipOptions()
		f.Accept("INTO")
		f.table()
	case Load:
		if f.SkipTo("INTO") && f.Accept("INTO", "TABLE") {
			f.table()
		}
	case Update:
		f.update()
	case Delete:
		f.delete()
	case Truncate:
		f.Accept("TABLE")
		f.table()
	case Create, Alter, Drop, Rename:
		f.definition(kind)
	}
	return unique(f.found)
}

func unique(names []TableName) []TableName {
	if len(names) < 2 {
		return names
	}
	seen := make(map[TableName]bool)
	return slices.DeleteFunc(names, func(n TableName) bool {
		repeated := seen[n]
		seen[n] = true
		return repeated
	})
}

// finder collects the tables that one statement writes.
type finder struct {
	Cursor
	db    string
	found []TableName
}

func (f *finder) table() {
	if name, ok := f.Table(f.db); ok {
		f.found = append(f.found, name)
	}
}

// tablesAfter reads a name after each of the separators.
func (f *finder) tablesAfter(separators ...string) {
	for f.SkipTo(separators...) {
		f.Take()
		f.table()
	}
}

func (f *finder) skipOptions() {
	for f.Token.IsAny("LOW_PRIORITY", "HIGH_PRIORITY", "DELAYED", "IGNORE") {
		f.Take()
	}
}

func (f *finder) definition(verb Kind) {
	f.SkipModifiers()
	object := f.Take()
	f.AcceptIfExists()
	switch {
	case object.IsAny("DATABASE", "SCHEMA"):
		f.found = append(f.found, TableName{DB: f.Database(f.db)})
	case object.IsAny("INDEX", "TRIGGER"):
		if f.SkipTo("ON") {
			f.Take()
			f.table()
		}
	case object.IsAny("TABLE", "TABLES", "VIEW", "SEQUENCE"):
		f.table()
		switch {
		case verb == Drop || verb == Rename:
			f.tablesAfter(",", "TO")
		case verb == Alter && object.Is("TABLE"):
			f.alterTargets()
		}
	}
}

// alterTargets finds a table's new name, and tables swapped with a partition.
func (f *finder) alterTargets() {
	for f.SkipTo("RENAME", "TABLE") {
		f.Take()
		if !f.Token.IsAny("COLUMN", "INDEX", "KEY") {
			f.AcceptAny("TO", "AS", "=")
			f.table()
		}
	}
}

// references are the tables of a join.
type references struct {
	all     []TableName
	byAlias map[TableName]TableName
}

// references reads a join up to one of the words that end it.
func (f *finder) references(ends ...string) references {
	refs := references{byAlias: make(map[TableName]TableName)}
	stops := append([]string{",", "JOIN", "STRAIGHT_JOIN"}, ends...)
	for {
		for f.Token.Is("(") && !f.Peek().IsAny("SELECT", "WITH", "VALUES") {
			f.Take()
		}
		if name, ok := f.Table(f.db); ok && !f.Token.Is("(") {
			refs.all = append(refs.all, name)
			refs.byAlias[f.alias(name)] = name
		}
		if !f.SkipTo(stops...) || f.Token.IsAny(ends...) {
			return refs
		}
		f.Take()
	}
}

// alias returns the name by which the rest of the statement knows a table.
func (f *finder) alias(table TableName) TableName {
	if f.Accept("PARTITION") {
		f.Skip()
	}
	f.Accept("AS")
	if !f.Token.IsName() || f.Token.IsAny("SET", "WHERE", "ON", "USING", "JOIN", "STRAIGHT_JOIN", "INNER",
		"CROSS", "LEFT", "RIGHT", "NATURAL", "USE", "FORCE", "IGNORE", "FOR") {
		return TableName{DB: f.db, Name: table.Name}
	}
	return TableName{DB: f.db, Name: f.Take().Value()}
}

func (r references) resolve(name TableName) TableName {
	if table, ok := r.byAlias[name]; ok && !slices.Contains(r.all[:min(len(r.all), maxJoin)], name) {
		return table
	}
	return name
}

// maxJoin is the number of tables that a server can join.
const maxJoin = 64

func (f *finder) update() {
	f.skipOptions()
	refs := f.references("SET")
	for len(refs.all) > 1 && f.AcceptAny("SET", ",") {
		// The first two parts of db.table.column, or all of table.column.
		name, ok := f.Table("")
		if !ok || name.DB == "" {
			break // a bare column can belong to any of the tables
		}
		if !f.Token.Is(".") {
			name = TableName{DB: f.db, Name: name.DB}
		}
		f.found = append(f.found, refs.resolve(name))
		if !f.SkipTo(",", "WHERE", "ORDER") || !f.Token.Is(",") {
			return
		}
	}
	f.found = refs.all
}

func (f *finder) delete() {
	f.skipOptions()
	f.AcceptAny("QUICK", "HISTORY")
	f.skipOptions()
	f.Accept("FROM")
	for more := true; more; more = f.Accept(",") {
		f.table()
		f.Accept(".", "*")
	}
	if f.AcceptAny("FROM", "USING") {
		refs := f.references("WHERE")
		for i, name := range f.found {
			f.found[i] = refs.resolve(name)
		}
	}
}
