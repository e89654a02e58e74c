package replay

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"

	"binlens/core/charset"
	"binlens/core/decode"
	"binlens/core/dml"
	"binlens/core/event"
	"binlens/core/replay/client"
	"binlens/core/replay/loaddata"
	"binlens/core/sqltext"
)

// statement is a logged statement on its way into a script.
type statement struct {
	sql      []byte
	settings *settings
	dialect  sqltext.Dialect
	client   *charset.Charset
}

func (w *writer) addQuery(e *decode.Event) {
	// The script has its own boundaries, and leaves out what a savepoint took back.
	if e.Verb.ControlsTransaction() || !w.admits(e, e.Outcome) {
		return
	}
	if !w.context.knows(e) {
		w.Deferred = e.Seq
		w.cut()
		return
	}
	if e.Begins {
		w.context.reset()
	}
	logged := &w.script.statements
	err := logged.read(e.Format, &e.Query)
	if alter := logged.vars.Alter; alter.Start || alter.Rollback { // only its last phase changes the table
		return
	}
	w.begin(e)
	if err = cmp.Or(err, w.context.err); err == nil {
		err = w.addStatement(e, logged)
	}
	if err != nil {
		w.leaveOut(e, "A statement ("+e.Verb.String()+") cannot be written as SQL: "+err.Error()+".", helpBinlog)
	}
	if w.Survey {
		w.Out = w.Out[:0]
	}
}

func (w *writer) addStatement(e *decode.Event, logged *statementSettings) (err error) {
	if e.Query.ErrorCode != 0 {
		return fmt.Errorf("it stopped halfway with error %d", e.Query.ErrorCode)
	}
	s := statement{e.Query.SQL, logged.settings, sqltext.Dialect{Mode: sqltext.Mode(logged.vars.SQLMode), MySQL: !e.Format.MariaDB}, logged.vars.Client()}
	creates := e.Verb == sqltext.Create && e.Txn.Explicit && e.Flags&event.FlagThreadSpecific == 0
	switch {
	case e.Kind == event.ExecuteLoadQuery:
		if s.sql, err = w.loadAsInsert(e, &s, logged.vars.DatabaseCollation); s.sql == nil {
			return err
		}
	case creates: // of CREATE TABLE ... SELECT, whose rows follow. MySQL lets only BINLOG follow this clause.
		s.sql = bytes.TrimSuffix(s.sql, []byte(" START TRANSACTION"))
	}
	text, prepared, err := s.appendText(w.script.text[:0], e)
	if w.script.text = text; err != nil {
		return err
	}
	if err := w.setUp(e, &s, logged.vars.Microseconds); err != nil {
		return err
	}
	w.run(e, text, prepared)
	if creates && !isTemporary(&s) {
		w.Out = append(w.Out, startTransaction...)
		if w.GTIDs && !e.Format.MariaDB {
			w.Obstacles.Add(placeOf(e), 1, "CREATE TABLE ... SELECT takes two transactions in a script, so it cannot keep its GTID.", helpBinlog)
		}
	}
	if e.Verb == sqltext.Drop || e.Verb == sqltext.Alter { // perhaps of the database
		w.script.database = ""
	}
	w.CreatesTriggers = w.CreatesTriggers || e.Verb == sqltext.Create && s.object().Is("TRIGGER")
	w.Statements++
	return nil
}

func isTemporary(s *statement) bool {
	c := sqltext.NewCursor(s.sql, s.dialect)
	return c.Accept("CREATE", "TEMPORARY") || c.Accept("CREATE", "OR", "REPLACE", "TEMPORARY")
}

// setUp gives the session the database, user variables, settings and time of a statement.
func (w *writer) setUp(e *decode.Event, s *statement, micros uint32) error {
	db := e.Query.DB
	// Only USE brings back the database's own collation.
	stale := w.script.session[databaseCollation] != "" && s.settings[databaseCollation] == ""
	moves := len(db) > 0 && e.Flags&event.FlagSuppressUse == 0 && (stale || string(db) != w.script.database)
	if moves || len(w.context.variables) > 0 { // whose names are in UTF-8
		w.use(&settings{clientCharset: utf8Client})
	}
	if moves {
		var ok bool
		if w.Out, ok = appendUse(w.Out, db); !ok {
			return errors.New("a client would misread the name of its database")
		}
		w.script.database, w.script.session[databaseCollation] = string(db), ""
	}
	if !w.Survey {
		w.Out = append(w.Out, w.context.variables...)
		w.use(s.settings)
		w.setTime(uint64(e.Time)*microsInSecond + uint64(micros))
	}
	return nil
}

// appendUse hides an odd name from the client, which parses a plain USE itself.
func appendUse(dst, db []byte) ([]byte, bool) {
	use := sqltext.AppendIdent([]byte("USE "), string(db))
	if bytes.ContainsAny(db, "`'\"; \t\n") {
		use = append(append([]byte("/*!32300 "), use...), " */"...)
	}
	return client.Append(dst, use, 0)
}

// run writes a statement with what holds for it alone.
func (w *writer) run(e *decode.Event, text []byte, prepared bool) {
	out, ownThread := w.Out, e.Flags&event.FlagThreadSpecific != 0
	if ownThread { // temporary tables belong to a connection
		out = append(out, "SET @binlens_thread = @@pseudo_thread_id, pseudo_thread_id = "...)
		out = append(strconv.AppendUint(out, uint64(e.Query.ThreadID), 10), ";\n"...)
	}
	if prepared {
		out = append(append(append(out, text...), w.context.counters...), "EXECUTE binlens;\n"...)
	} else {
		out = append(append(out, w.context.counters...), text...)
	}
	if ownThread {
		out = append(out, "SET pseudo_thread_id = @binlens_thread;\n"...)
	}
	w.Out = out
}

// appendText appends the statement or, if a client would not pass it on
// intact, SQL that prepares it from its bytes.
func (s *statement) appendText(dst []byte, e *decode.Event) (_ []byte, prepared bool, err error) {
	// What is not a known statement could be a command to the client.
	if e.Verb != sqltext.Other || sqltext.NewCursor(s.sql, s.dialect).Token.Is("SET") {
		if out, ok := client.Append(dst, s.sql, s.dialect.Mode); ok {
			return out, false, nil
		}
	}
	if !e.Format.MariaDB && s.object().IsAny("PROCEDURE", "FUNCTION", "TRIGGER", "EVENT") {
		dst, err = s.appendRoutine(dst)
		return dst, false, err
	}
	const shown = 200
	dst = dml.AppendComment(dst, string(s.client.AppendDisplay(nil, s.sql[:min(len(s.sql), shown)])))
	dst = hex.AppendEncode(append(dst, "SET @binlens_sql = X'"...), s.sql)
	return append(dst, "';\nPREPARE binlens FROM @binlens_sql;\n"...), true, nil
}

// object returns the word that tells what DDL is about, such as TABLE.
func (s *statement) object() sqltext.Token {
	c := sqltext.NewCursor(s.sql, s.dialect)
	if !c.AcceptAny("CREATE", "ALTER", "DROP") {
		return sqltext.Token{}
	}
	c.SkipModifiers()
	return c.Token
}

// appendRoutine is for what MySQL cannot prepare. In UTF-8 it means the same,
// since the server converts its literals to the connection's character set.
func (s *statement) appendRoutine(dst []byte) ([]byte, error) {
	if s.client != nil && s.client.Reversible {
		if text, ok := s.client.AppendUTF8(nil, s.sql); ok {
			if out, ok := client.Append(dst, text, s.dialect.Mode); ok {
				converted := *s.settings
				converted[clientCharset], s.settings = utf8Client, &converted
				return out, nil
			}
		}
	}
	return dst, errors.New("a client would misread the text of this routine")
}

// loadAsInsert returns nil and no error for a file without rows.
func (w *writer) loadAsInsert(e *decode.Event, s *statement, databaseCollation int) ([]byte, error) {
	switch {
	case !w.context.hasFile:
		return nil, errors.New("its file is not in the logs")
	case len(w.context.file) > MaxLoadBytes:
		return nil, fmt.Errorf("its file is larger than %d MiB", MaxLoadBytes>>20)
	}
	load, err := loaddata.Parse(s.sql, s.dialect)
	if err != nil {
		return nil, err
	}
	set := charset.ByName(load.Charset)
	if load.Charset == "" {
		set = cmp.Or(charset.ByCollationID(databaseCollation), w.databaseCharset(e))
	}
	return load.Insert(w.context.file, set)
}

// databaseCharset returns that of a statement's default database, or nil.
func (w *writer) databaseCharset(e *decode.Event) *charset.Charset {
	if history := w.catalog.Schema(e.File.Server); history != nil {
		return history.DatabaseCharset(string(e.Query.DB), e.Seq)
	}
	return nil
}
