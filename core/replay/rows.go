package replay

import (
	"cmp"
	"encoding/binary"

	"binlens/core/decode"
	"binlens/core/dml"
	"binlens/core/event"
	"binlens/core/filter"
	"binlens/core/finding"
	"binlens/core/rowkey"
	"binlens/core/rows"
	"binlens/core/value"
)

// warn says once for each table what a replay does to it besides writing rows.
func (w *writer) warn(e *decode.Event) {
	t := e.Table
	if w.script.warned[t] {
		return
	}
	w.script.warned[t] = true
	if t.HasTriggers() {
		w.Format = e.Format
		addFiring(&w.Fired, t)
	}
	if t.Versioned {
		w.Warnings.Add(finding.Nowhere(), 0, "The history of "+tableName(t)+" is rebuilt with its original times, but changes to the history itself are left out.", "")
	}
}

func (w *writer) addRows(e *decode.Event, picked filter.Rows) {
	s := &w.script
	w.begin(e)
	table, err := dml.TableOf(e)
	if err != nil {
		w.leaveOutRows(e, err)
		return
	}
	w.Rows += int64(picked.Count)
	switch {
	case !e.Table.HasTriggers():
	case !picked.All():
		addFiring(&w.Warnings, e.Table)
	case w.Quiet != nil:
		w.addQuietly(e)
		return
	}
	if w.Survey && !table.Defined() {
		w.addAssigned(e, table, picked)
	}
	if w.Survey && (table.Versioned || table.HasTriggers()) {
		w.warn(e)
	}
	if w.Survey && !table.Doubtful() {
		return
	}
	w.useForRows(sessionOf(e.Rows.Flags))
	if !table.Versioned {
		w.setTime(0)
	}
	s.rows.Reset(e.Table, &e.Rows)
	for i := 0; s.rows.Next(); i++ {
		if picked.Has(i) && (!w.Survey || !e.Rows.Whole() || table.Doubts(&s.rows.Row)) {
			w.addRow(e, table, &s.rows.Row)
		}
	}
	if err := s.rows.Err(); err != nil {
		w.leaveOut(e, "Rows of "+tableName(e.Table)+" cannot be read: "+err.Error()+".", finding.HelpLogs)
	}
}

func (w *writer) leaveOutRows(e *decode.Event, err error) {
	text, help := finding.Unwritable(e.Table, err)
	w.leaveOut(e, text, cmp.Or(help, helpBinlog))
}

func (w *writer) addRow(e *decode.Event, table *dml.Table, row *rows.Row) {
	before, after := row.Before, row.After
	if table.Versioned {
		if before, after = rowkey.Current(e.Table, row); before == nil && after == nil {
			return
		}
		w.setTime(versionTime(e, row.After, after == nil))
	}
	var err error
	if w.Out, err = w.script.dml.Append(w.Out, table, before, after); err != nil {
		w.leaveOutRows(e, err)
	}
	if w.Survey {
		w.Out = w.Out[:0]
	}
}

// versionTime returns, in microseconds, when a system-versioned row began or ended.
func versionTime(e *decode.Event, image []value.Value, ended bool) uint64 {
	const timestampBytes = 7 // of a TIMESTAMP(6)
	for _, v := range image {
		if (v.Col.RowEnd && ended || v.Col.RowStart && !ended) && v.State == value.Present && len(v.Raw) == timestampBytes {
			return uint64(binary.BigEndian.Uint32(v.Raw))*microsInSecond + uint64(binary.BigEndian.Uint32(v.Raw[3:])&0xffffff)
		}
	}
	return uint64(e.Time) * microsInSecond
}

// rowsNoCheckConstraints is a flag of MariaDB's rows events.
const rowsNoCheckConstraints = 1 << 7

// sessionOf returns the session for a rows event with the given flags.
func sessionOf(flags uint16) rowSession {
	// Where cascaded changes are logged too, they must not happen twice.
	if flags&event.RowsSQLForeignKeys != 0 {
		flags |= event.RowsNoForeignKeyChecks
	}
	return rowSession(flags & (event.RowsNoForeignKeyChecks | rowsNoCheckConstraints))
}
