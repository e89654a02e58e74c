package replay

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"binlens/core/digits"
	"binlens/core/event"
	"binlens/core/value"
)

const microsInSecond = 1_000_000

// The session variables that a script sets, as indexes into settings.
const (
	clientCharset = iota
	connectionCollation
	sqlMode
	timeZone
	foreignKeyChecks
	autoIsNull
	checkConstraints
	serverCollation
	databaseCollation
	utf8mb4Collation
	charsetCollations
	autoIncrementIncrement
	autoIncrementOffset
	timeNames
	explicitDefaults
	ifExists
	insertHistory
	alterHistory
	requirePrimaryKey
	tableEncryption
	variables
)

// settings holds an assignment for each variable, or "" where it is unknown or does not matter.
type settings [variables]string

const (
	utf8Client     = "character_set_client = utf8mb4"
	keysChecked    = "foreign_key_checks = 1"
	keysUnchecked  = "foreign_key_checks = 0"
	autoIsNullOff  = "sql_auto_is_null = 0"
	constraintsOn  = "check_constraint_checks = 1"
	constraintsOff = "check_constraint_checks = 0"
)

// rowSession is the flags of a rows event that bear on the session.
type rowSession uint16

// notRows is the rowSession after a statement has changed the settings.
const notRows = ^rowSession(0)

// settings returns what dml.Session sets up, as the flags change it.
func (r rowSession) settings() settings {
	s := settings{
		clientCharset: utf8Client, connectionCollation: "character_set_connection = utf8mb4",
		sqlMode: "sql_mode = '" + value.SQLMode + "'", timeZone: "time_zone = '+00:00'",
		foreignKeyChecks: keysChecked, autoIsNull: autoIsNullOff, checkConstraints: constraintsOn,
	}
	if r&event.RowsNoForeignKeyChecks != 0 {
		s[foreignKeyChecks] = keysUnchecked
	}
	if r&rowsNoCheckConstraints != 0 {
		s[checkConstraints] = constraintsOff
	}
	return s
}

// useForRows is quick when nothing changes, as between most rows events.
func (w *writer) useForRows(r rowSession) {
	if r != w.script.rowSession {
		wanted := r.settings()
		w.use(&wanted)
		w.script.rowSession = r
	}
}

// use sets the variables that differ.
func (w *writer) use(wanted *settings) {
	session, separator := &w.script.session, "SET "
	w.script.rowSession = notRows
	for i := range wanted {
		if assignment := wanted[i]; assignment != "" && assignment != session[i] {
			w.Out, separator, session[i] = append(append(w.Out, separator...), assignment...), ", ", assignment
		}
	}
	if separator != "SET " {
		w.Out = append(w.Out, ";\n"...)
	}
}

// setTime stops the session's clock at so many microseconds, or lets it run for 0.
func (w *writer) setTime(micros uint64) {
	if micros == w.script.micros {
		return
	}
	w.script.micros, w.Out = micros, append(w.Out, "SET timestamp = "...)
	if micros == 0 {
		w.Out = append(w.Out, "DEFAULT"...)
	} else if w.Out = strconv.AppendUint(w.Out, micros/microsInSecond, 10); micros%microsInSecond != 0 {
		w.Out = digits.AppendPadded(append(w.Out, '.'), micros%microsInSecond, 6)
	}
	w.Out = append(w.Out, ";\n"...)
}

// statementSettings is the session of the latest statement, which the next one mostly shares.
type statementSettings struct {
	status   []byte
	format   *event.Format
	vars     event.StatusVars
	settings *settings
	err      error
	// Spelling settings takes longer than all else, and mostly only the microseconds have changed.
	spelt map[event.Settings]*settings
}

func (c *statementSettings) read(f *event.Format, q *event.QueryEvent) error {
	if f == c.format && bytes.Equal(c.status, q.Status) {
		return c.err
	}
	last, collations := c.vars.Settings, c.vars.CharsetCollations
	c.vars, c.err = q.Vars()
	if f != c.format || !slices.Equal(collations, c.vars.CharsetCollations) {
		c.settings, c.spelt = nil, map[event.Settings]*settings{}
	} else if last != c.vars.Settings {
		c.settings = c.spelt[c.vars.Settings]
	}
	c.format, c.status = f, append(c.status[:0], q.Status...)
	if c.settings == nil {
		c.settings = settingsOf(f, &c.vars.Settings, c.vars.CharsetCollations)
		c.spelt[c.vars.Settings] = c.settings
	}
	return c.err
}

func assign(name string, n int) string { return name + " = " + strconv.Itoa(n) }

func turn(name string, on bool) string {
	if on {
		return name + " = 1"
	}
	return name + " = 0"
}

func settingsOf(f *event.Format, v *event.Settings, collations []event.CharsetCollation) *settings {
	s := &settings{}
	if v.Has(event.VarSQLMode) {
		s[sqlMode] = "sql_mode = " + modeSQL(f, v.SQLMode)
	}
	if v.Has(event.VarCharset) {
		s[clientCharset] = assign("character_set_client", v.ClientCharset)
		if set := v.Client(); set != nil {
			s[clientCharset] = "character_set_client = " + set.Name
		}
		s[connectionCollation] = assign("collation_connection", v.ConnectionCollation)
		s[serverCollation] = assign("collation_server", v.ServerCollation)
	}
	if v.TimeZone != "" {
		s[timeZone] = "time_zone = " + string(value.AppendSQLString(nil, []byte(strings.ToValidUTF8(v.TimeZone, "?"))))
	}
	if v.DatabaseCollation != 0 {
		s[databaseCollation] = assign("collation_database", v.DatabaseCollation)
	}
	s[autoIncrementIncrement] = assign("auto_increment_increment", max(int(v.AutoIncrementIncrement), 1))
	s[autoIncrementOffset] = assign("auto_increment_offset", max(int(v.AutoIncrementOffset), 1))
	s[timeNames] = assign("lc_time_names", int(v.TimeNames))
	// unique_checks stays on: turning it off gains speed and risks duplicates.
	s[foreignKeyChecks] = turn("foreign_key_checks", v.Flags2&event.OptionNoForeignKeyChecks == 0)
	s[autoIsNull] = turn("sql_auto_is_null", v.Flags2&event.OptionAutoIsNull != 0)
	if f.MariaDB {
		s.addMariaDB(f, v, collations)
	} else {
		s.addMySQL(v)
	}
	return s
}

// modeSQL names the modes, less one that MySQL 8 refuses and that only ever made a GRANT fail.
func modeSQL(f *event.Format, mode uint64) string {
	names := f.SQLModeNames(mode)
	if slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, "0x") }) {
		return strconv.FormatUint(mode, 10)
	}
	return "'" + strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == "NO_AUTO_CREATE_USER" }), ",") + "'"
}

func (s *settings) addMySQL(v *event.Settings) {
	if v.Has(event.VarDefaultUTF8MB4Collation) {
		s[utf8mb4Collation] = assign("default_collation_for_utf8mb4", v.DefaultUTF8MB4Collation)
	}
	if v.Has(event.VarExplicitDefaults) {
		s[explicitDefaults] = turn("explicit_defaults_for_timestamp", v.ExplicitDefaults)
	}
	if v.Has(event.VarRequirePrimaryKey) {
		s[requirePrimaryKey] = turn("sql_require_primary_key", v.RequirePrimaryKey)
	}
	if v.Has(event.VarDefaultTableEncryption) {
		s[tableEncryption] = turn("default_table_encryption", v.DefaultTableEncryption)
	}
}

// The versions of MariaDB from which variables are logged, or exist.
const (
	withAlterHistory     = 100304
	withIfExists         = 100502
	withExplicitDefaults = 101001
	withInsertHistory    = 101100
)

func (s *settings) addMariaDB(f *event.Format, v *event.Settings, collations []event.CharsetCollation) {
	s[checkConstraints] = turn("check_constraint_checks", v.Flags2&event.OptionNoCheckConstraints == 0)
	if f.Version >= withAlterHistory { // not logged, but the source allowed every ALTER that is
		s[alterHistory] = "system_versioning_alter_history = 'KEEP'"
	}
	if f.Version >= withIfExists {
		s[ifExists] = turn("sql_if_exists", v.Flags2&event.OptionIfExists != 0)
	}
	if f.Version >= withExplicitDefaults {
		s[explicitDefaults] = turn("explicit_defaults_for_timestamp", v.Flags2&event.OptionExplicitDefaults != 0)
	}
	if f.Version >= withInsertHistory {
		s[insertHistory] = turn("system_versioning_insert_history", v.Flags2&event.OptionInsertHistory != 0)
	}
	if v.Has(event.VarCharsetCollations) {
		var pairs []string
		for _, c := range collations {
			pairs = append(pairs, strconv.Itoa(c.Charset)+"="+strconv.Itoa(c.Collation))
		}
		s[charsetCollations] = "character_set_collations = '" + strings.Join(pairs, ",") + "'"
	}
}
