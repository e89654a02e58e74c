// Package export is the dialog that saves a selection as a file, or gives the
// commands of a point-in-time recovery around it.
package export

import (
	"binlens/core/model"
	"binlens/ui/state"
)

// Action is the button in the header.
type Action struct{ state.Ref }

// Compute is called by Vugu before each build.
func (c *Action) Compute() { c.App.Bind("e", "Export the filter, or the selected transaction", c.open) }

func (c *Action) open() { c.App.Dialog = &Dialog{seq: c.App.Selected, kind: kinds()[0]} }

// Open offers to save what a filter selects in a format.
func Open(app *state.State, filter string, format model.ExportFormat) {
	dialog := &Dialog{seq: model.NoEvent, given: filter}
	for _, k := range kinds() {
		if k.format == format {
			dialog.kind = k
		}
	}
	app.Dialog = dialog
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
		{"Binlog", model.ExportBinlog, "extract", ".000001", "A smaller binlog of every transaction with a match, decrypted and unpacked. It keeps the original GTIDs, which a MySQL server skips if it has run them: give mysqlbinlog --skip-gtids."},
		{"JSON Lines", model.ExportJSONLines, "rows", ".jsonl", "One line for each logged row, with its images, position, time, GTID and commit status."},
		{"CSV of rows", model.ExportRowsCSV, "rows", ".csv", "One record for each row image of one table. Text that a spreadsheet would run as a formula gets an apostrophe."},
		{"CSV of events", model.ExportEventsCSV, "events", ".csv", "One record for each event, as the event table lists them."},
		{name: "Recovery commands", about: "Point-in-time recovery with the server's own tools."},
	}
}
