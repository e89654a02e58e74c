// Package export is the dialog that saves a selection as a file, or gives the
// commands of a point-in-time recovery around it.
package export

import (
	"slices"

	"binlens/core/model"
	"binlens/ui/state"
)

// Action is the button in the header.
type Action struct{ state.Ref }

// Compute is called by Vugu before each build.
func (c *Action) Compute() { c.App.Bind("e", "Export the filter, or the selected transaction", c.open) }

func (c *Action) open() { c.App.Dialog = &Dialog{seq: c.App.Selected, kind: kindOf(model.ExportSQL)} }

// OpenSalvage offers to save, as a binlog, what is sound in a selection that is known to be damaged.
func OpenSalvage(app *state.State, filter string) {
	app.Dialog = &Dialog{seq: model.NoEvent, given: filter, kind: kindOf(model.ExportBinlog), partial: true}
}

// OpenRecovery shows the commands that recover a backup without what a filter selects.
func OpenRecovery(app *state.State, filter string) {
	app.Dialog = &Dialog{seq: model.NoEvent, given: filter, kind: kindOf("")}
}

// kind is one tab of the dialog. That of the recovery commands has no format.
type kind struct {
	name            string
	format          model.ExportFormat
	stem, extension string // of the file's name
	about           string
}

func kinds() []kind {
	return []kind{
		{"SQL", model.ExportSQL, "replay", ".sql", "A script that makes the selected changes again, in their transactions. Pipe it to the mysql or mariadb client."},
		{"Binlog", model.ExportBinlog, "extract", ".000001", "Every transaction with a match, decrypted and unpacked. MySQL skips GTIDs that it has run: replay with mysqlbinlog --skip-gtids."},
		{"JSON Lines", model.ExportJSONLines, "rows", ".jsonl", "One line for each logged row, with its images, position, time, GTID and commit status."},
		{"CSV of rows", model.ExportRowsCSV, "rows", ".csv", "One record for each row image of one table. Text that a spreadsheet would run as a formula gets an apostrophe."},
		{"CSV of events", model.ExportEventsCSV, "events", ".csv", "One record for each event, as the event table lists them."},
		{name: "Recovery commands", about: "Point-in-time recovery with the server's own tools."},
	}
}

func kindOf(format model.ExportFormat) kind {
	all := kinds()
	return all[slices.IndexFunc(all, func(k kind) bool { return k.format == format })]
}
