package replay

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"time"

	"binlens/core/decode"
	"binlens/core/dml"
	"binlens/core/finding"
	"binlens/core/gtid"
	"binlens/core/rows"
	"binlens/core/sqltext"
)

// script is what a writer of SQL remembers.
type script struct {
	session    settings
	rowSession rowSession
	database   string // "" if unknown
	micros     uint64 // the session's timestamp; 0 for the clock

	statements statementSettings
	text       []byte
	warned     map[*rows.Table]bool
	dml        dml.Writer
	rows       rows.Iterator

	file               *decode.File
	time               uint32
	fileText, timeText []byte
}

// begin ends the last transaction and starts that of an event, unless they are the same.
func (w *writer) begin(e *decode.Event) {
	t, s := e.Txn, &w.script
	if !w.enter(t) || w.Survey {
		return
	}
	if e.File != s.file {
		s.file, s.fileText = e.File, append(dml.AppendInert([]byte("\n-- "), []byte(w.catalog.Files[t.File].Name)), ':')
	}
	if e.Time != s.time || s.timeText == nil {
		s.time, s.timeText = e.Time, time.Unix(int64(e.Time), 0).UTC().AppendFormat(s.timeText[:0], " "+time.DateTime+" UTC")
	}
	out := append(append(w.Out, w.Closing...), s.fileText...)
	out = append(strconv.AppendInt(out, w.catalog.Files[t.File].Position(t.Offset), 10), s.timeText...)
	if t.File != e.File.Index { // a relay log was rotated inside it
		s.file = nil
	}
	hasGTID := t.GTID.Assigned()
	if hasGTID {
		out = t.GTID.Append(append(out, " GTID "...))
	}
	out, w.Closing = append(out, '\n'), ""
	if t.Explicit || e.RowCount > 0 {
		w.Closing = "COMMIT;\n"
	}
	begins := w.Closing != ""
	if w.GTIDs && hasGTID {
		out, w.Closing = appendGTID(out, t.GTID, w.Closing)
	}
	if begins {
		out = append(out, startTransaction...)
	}
	if w.Out = out; w.First == t.Seq {
		w.Opening = len(out)
	}
}

// startTransaction is not BEGIN, which opens a block after a statement that set sql_mode to ORACLE.
const startTransaction = "START TRANSACTION;\n"

// appendGTID sets the next GTID, and adds to closing what ends its use.
func appendGTID(dst []byte, g gtid.GTID, closing string) ([]byte, string) {
	if g.Kind == gtid.MariaDB {
		return fmt.Appendf(dst, "SET gtid_domain_id = %d, server_id = %d, gtid_seq_no = %d;\n", g.Domain, g.Server, g.Number), closing
	}
	dst = dml.AppendInert(append(dst, "SET gtid_next = '"...), g.Append(nil))
	return append(dst, "';\n"...), closing + "SET gtid_next = 'AUTOMATIC';\n"
}

const helpBinlog = "A binlog export can hold it."

// leaveOut reports an obstacle, and marks its place in a partial script.
func (w *writer) leaveOut(e *decode.Event, why, help string) {
	w.Obstacles.Add(placeOf(e), 1, why, help)
	if !w.Survey {
		w.Out = dml.AppendComment(w.Out, "LEFT OUT, "+placeOf(e).String()+": "+why)
	}
}

func tableName(t *rows.Table) string { return sqltext.TableName{DB: t.DB, Name: t.Name}.String() }

func (p *Plan) header() (text []byte) {
	if !p.Complete() {
		text = dml.AppendComment(text, "PARTIAL REPLAY: this script leaves out changes.")
	}
	for _, f := range p.Obstacles {
		text = dml.AppendComment(text, "Obstacle: "+finding.Describe(f))
	}
	text = fmt.Appendf(text, "-- Replay by Binlens. Transactions: %d, row changes: %d, statements: %d.\n", p.Transactions, p.Rows, p.Statements)
	text = dml.AppendComment(text, `It is whole only if its last line is "`+lastLine+`".`)
	for _, f := range p.Warnings {
		text = dml.AppendComment(text, "Warning: "+finding.Describe(f))
	}
	if p.quiet != nil {
		text = appendFormat(text, p.quiet)
	}
	return p.appendGeneratedChecks(append(text, dml.Session+"SET autocommit = 1;\n"...))
}

const lastLine = "End of the replay."

func (p *Plan) writeScript(ctx context.Context, w io.Writer) error {
	if _, err := w.Write(p.header()); err != nil {
		return err
	}
	open, closing := int64(none), ""
	err := p.each(ctx, false, func(next *piece) error {
		if len(next.Obstacles) > 0 && p.Complete() { // a value that only formatting shows to be broken
			return fmt.Errorf("the script is incomplete: %s", finding.Describe(next.Obstacles[0]))
		}
		out := next.Out
		switch next.First {
		case none:
		case open:
			out, open, closing = out[next.Opening:], next.Last, next.Closing
		default:
			if _, err := io.WriteString(w, closing); err != nil {
				return err
			}
			open, closing = next.Last, next.Closing
		}
		_, err := w.Write(out)
		return err
	})
	if err != nil {
		_, _ = io.WriteString(w, "ROLLBACK;\n-- INCOMPLETE: writing this script failed here.\n") // the first error is the one to report
		return err
	}
	_, err = io.WriteString(w, closing+"\n-- "+lastLine+"\n")
	return err
}
