package replay

import (
	"bytes"
	"encoding/base64"
	"strconv"

	"binlens/core/decode"
	"binlens/core/dml"
	"binlens/core/event"
	"binlens/core/finding"
	"binlens/core/rows"
)

// addFiring warns that DML sets off the triggers of a table.
func addFiring(l *finding.List, t *rows.Table) {
	names, separator := "", ": "
	for _, g := range t.Triggers {
		names, separator = names+separator+g.String(), ", "
	}
	l.Add(finding.Nowhere(), 0, "The triggers of "+tableName(t)+" fire again, though what they did is in the log"+names+".", "Drop them for the replay, or export a binlog.")
}

// addQuietly applies a rows event as a replica does, which fires no trigger.
func (w *writer) addQuietly(e *decode.Event) {
	f, h := w.Quiet, e.Header
	w.Out = dml.AppendComment(w.Out, e.Op.String()+" in "+tableName(e.Table)+", rows: "+strconv.Itoa(e.RowCount))
	h.Type = event.TableMap
	events := appendEvent(nil, h, []byte(e.Map.WithID(e.Rows.TableID)[event.HeaderSize:]), f.Checksum)
	body := bytes.Clone(e.Data[event.HeaderSize:])
	_, afterFlags, _ := event.TableID(f, events)
	body[afterFlags-event.HeaderSize-2] |= event.RowsStatementEnd // the flags follow the id, as in a table map
	h.Type = e.Kind
	w.Out = appendBinlog(w.Out, appendEvent(events, h, body, f.Checksum), f.Checksum)
	// Applying events changes the session.
	w.script.session, w.script.rowSession, w.script.database = settings{}, notRows, ""
	if !f.MariaDB { // which has no such variable
		w.script.session[checkConstraints] = constraintsOn
	}
	w.Out, w.script.micros = append(w.Out, "SET timestamp = DEFAULT, unique_checks = 1;\n"...), 0
}

// appendFormat prepares a server for events. It must be outside any transaction.
func appendFormat(dst []byte, f *event.Format) []byte {
	dst = appendBinlog(dst, appendEvent(nil, event.Header{Type: event.FormatDescription}, formatBody(f), f.SelfChecksummed()), f.SelfChecksummed())
	if !f.MariaDB { // which would now expect a GTID
		dst = append(dst, "/*!50605 SET gtid_next = 'AUTOMATIC' */;\n"...)
	}
	return dst
}

func appendBinlog(dst, events []byte, checksum bool) []byte {
	seal(events, 0, checksum)
	return append(base64.StdEncoding.AppendEncode(append(dst, "BINLOG '"...), events), "';\n"...)
}
