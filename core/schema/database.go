package schema

import (
	"cmp"
	"slices"

	"binlens/core/charset"
	"binlens/core/ddl"
	"binlens/core/schema/tabledef"
	"binlens/core/sqltext"
)

// database is what is known of one while statements are followed.
type database struct {
	charset   *charset.Charset
	collation string
	dropped   bool
	gaps      int // charset and dropped hold only until there are more gaps than this

	tables    map[sqltext.TableName]bool // keys of those that may exist
	emptied   *Statement                 // the first statement that left it without tables
	emptyGaps int                        // how many gaps came before the last such statement
}

func (b *builder) env(db string) tabledef.Env {
	return tabledef.Env{
		MariaDB: b.now.MariaDB, Charset: b.database(db).charset, Collation: b.database(db).collation, LegacyTimestamps: b.now.LegacyTimestamps,
		Client: charset.ByCollationID(b.now.ClientCollation), Connection: charset.ByCollationID(b.now.ConnectionCollation),
	}
}

func (b *builder) database(name string) *database {
	key := b.key(sqltext.TableName{DB: name}).DB
	db := b.databases[key]
	if db == nil {
		db = &database{tables: make(map[sqltext.TableName]bool)}
		b.databases[key] = db
	}
	if db.gaps < len(b.gaps) {
		db.charset, db.collation, db.dropped, db.gaps = nil, "", false, len(b.gaps)
	}
	return db
}

func (b *builder) changeDatabase(s *ddl.Database) {
	db, server := b.database(s.Name), charset.ByCollationID(b.now.ServerCollation)
	collation := charset.CollationName(b.now.ServerCollation)
	switch {
	case s.Verb == sqltext.Alter:
		db.collation = tabledef.CollationNamed(s.Collation, s.Charset, db.collation, collation)
		db.charset = tabledef.CharsetNamed(s.Charset, db.charset, server)
	case s.Verb == sqltext.Drop:
		b.empty(db)
		db.charset, db.collation, db.dropped = nil, "", true
	case !s.IfNotExists || b.now.Atomic || db.dropped:
		b.empty(db)
		db.charset, db.dropped = tabledef.CharsetNamed(s.Charset, server, server), false
		db.collation = tabledef.CollationNamed(s.Collation, s.Charset, collation, collation)
	}
	b.charsets = append(b.charsets, datedCharset{b.now.Seq, b.key(sqltext.TableName{DB: s.Name}).DB, db.charset})
}

// setDefaults takes the defaults of a database from a dump, which knows no server's.
func (b *builder) setDefaults(s *ddl.Database) {
	db := b.database(s.Name)
	db.charset, db.collation = charset.ByName(s.Charset), s.Collation
}

// datedCharset is that of a database after an event. With no key it is a gap,
// after which none is known.
type datedCharset struct {
	seq     int64
	key     string
	charset *charset.Charset
}

// DatabaseCharset returns the default character set of a database at an event, or nil if unknown.
func (h *History) DatabaseCharset(name string, seq int64) *charset.Charset {
	key := h.key(sqltext.TableName{DB: name}).DB
	for _, c := range slices.Backward(h.charsets) {
		if c.seq < seq && (c.key == key || c.key == "") {
			return c.charset
		}
	}
	return nil
}

func (b *builder) empty(db *database) {
	for key := range db.tables {
		b.drop(b.current(key).name)
	}
	clear(db.tables)
	db.emptied, db.emptyGaps = cmp.Or(db.emptied, b.now), len(b.gaps)
}
