package schema

import (
	"cmp"
	"strings"
	"time"

	"binlens/core/charset"
	"binlens/core/ddl"
	"binlens/core/event"
	"binlens/core/gtid"
	"binlens/core/sqltext"
)

// Statement is a logged DDL statement with its context, or a gap in the logs.
type Statement struct {
	Seq     int64
	Time    uint32
	GTID    gtid.GTID // places the statement before or after a dump
	DB, SQL string    // in UTF-8
	Thread  uint32    // owns any temporary table

	SQLMode uint64
	// ServerCollation gives a new database its character set; 0 is unknown.
	// DatabaseCollation is a session variable, which new tables do not heed.
	ServerCollation, DatabaseCollation   int
	ClientCollation, ConnectionCollation int
	LegacyTimestamps                     bool // explicit_defaults_for_timestamp was off

	MariaDB   bool
	Version   int
	ErrorCode uint16
	// Atomic is set when MySQL logged an XID with the statement, which shows
	// that CREATE ... IF NOT EXISTS did create something.
	Atomic bool

	Gap bool // not a statement: files or bytes that could hold one are missing here
}

// mariaDBSkipsNoOpCreate is the version from which MariaDB logs CREATE TABLE IF
// NOT EXISTS only when it makes the table.
const mariaDBSkipsNoOpCreate = 100000

// ReadStatement returns the statement in a Query event, with every field but Seq
// and GTID, if it is DDL that took effect. A compressed event must have been inflated.
func ReadStatement(f *event.Format, data []byte) (Statement, bool) {
	var query event.QueryEvent
	if query.Parse(f, data, nil) != nil || !sqltext.Classify(query.SQL).IsDDL() {
		return Statement{}, false
	}
	vars, _ := query.Vars() // what comes before a fault is still right, and the rest is unknown
	if vars.Alter.Start || vars.Alter.Rollback {
		return Statement{}, false // the table changes when the ALTER is logged again, as committed
	}
	explicit := vars.ExplicitDefaults
	if f.MariaDB {
		explicit = vars.Flags2&event.OptionExplicitDefaults != 0
	}
	return Statement{
		Time: event.ParseHeader(data).Time, Thread: query.ThreadID, ErrorCode: query.ErrorCode,
		DB: decode(query.DB, nil), SQL: decode(query.SQL, vars.Client()),
		SQLMode: vars.SQLMode, ServerCollation: vars.ServerCollation, DatabaseCollation: vars.DatabaseCollation,
		ClientCollation: vars.ClientCharset, ConnectionCollation: vars.ConnectionCollation,
		LegacyTimestamps: !explicit && (f.MariaDB || vars.Has(event.VarExplicitDefaults) || f.Version < mysqlLogsExplicitTimestamp),
		MariaDB:          f.MariaDB, Version: f.Version, Atomic: vars.Has(event.VarDDLXID),
	}, true
}

// mysqlLogsExplicitTimestamp is the version from which MySQL logs
// explicit_defaults_for_timestamp with every statement that it affects.
const mysqlLogsExplicitTimestamp = 50720

// decode returns text in UTF-8. Bytes that do not decode get a replacement
// character in place of the backslash, which SQL would read as an escape.
func decode(text []byte, cs *charset.Charset) string {
	cs = cmp.Or(cs, charset.UTF8MB4)
	if out, ok := cs.AppendUTF8(nil, text); ok {
		return string(out)
	}
	return strings.ReplaceAll(string(cs.AppendDisplay(nil, text)), `\x`, "\uFFFD")
}

func (s *Statement) parse() (ddl.Statement, error) {
	return ddl.Parse(s.SQL, ddl.Context{DB: s.DB, Mode: sqltext.Mode(s.SQLMode), MariaDB: s.MariaDB, Version: s.Version})
}

// madeTable reports whether a CREATE TABLE IF NOT EXISTS is known to have had an effect.
// MySQL adds START TRANSACTION when it logs the table that a CREATE ... SELECT made.
func (s *Statement) madeTable() bool {
	return s.Atomic || s.MariaDB && s.Version >= mariaDBSkipsNoOpCreate || strings.HasSuffix(s.SQL, " START TRANSACTION")
}

// mention names the statement in a sentence.
func (s *Statement) mention() string {
	text := "the gap in the logs"
	if !s.Gap {
		text = "the " + sqltext.Classify([]byte(s.SQL)).String() + " statement"
	}
	if s.Time != 0 {
		text += " at " + time.Unix(int64(s.Time), 0).UTC().Format(time.DateTime) + " UTC"
	}
	return text
}
