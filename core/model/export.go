package model

// ReplayPlan says what a replay script or a smaller binlog would hold.
type ReplayPlan struct {
	Transactions int64 `json:"transactions"`
	Rows         int64 `json:"rows"`
	Statements   int64 `json:"statements"`
	// Obstacles rule out a result unless it may be partial.
	Obstacles []UndoFinding `json:"obstacles"`
	Warnings  []UndoFinding `json:"warnings"`
}

// ExportPreview is the start of an export, with what there is to know before saving it.
type ExportPreview struct {
	Text    string      `json:"text"` // empty if Hidden, and for a binlog
	Hidden  bool        `json:"hidden"`
	Clipped bool        `json:"clipped"`
	Plan    *ReplayPlan `json:"plan,omitempty"` // of SQL and binlogs
	// Tables are those with selected rows, of which a CSV takes one.
	Tables []ExportTable `json:"tables,omitempty"`
}

// ExportFormat is a kind of file that a selection can be saved as.
type ExportFormat string

// The formats.
const (
	ExportSQL       ExportFormat = "sql"
	ExportBinlog    ExportFormat = "binlog"
	ExportJSONLines ExportFormat = "jsonl"
	ExportRowsCSV   ExportFormat = "rows-csv"
	ExportEventsCSV ExportFormat = "events-csv"
)

// ExportTable is a table with selected rows.
type ExportTable struct {
	DB   string `json:"db"`
	Name string `json:"name"`
	Rows int64  `json:"rows"`
	// Columns are those of all its definitions, in order of appearance.
	Columns []string `json:"columns"`
}

// RecoveryCommands are shell commands for point-in-time recovery around some transactions.
type RecoveryCommands struct {
	Subject string   `json:"subject"` // which transactions
	Before  string   `json:"before"`  // applies everything up to just before them
	Except  string   `json:"except"`  // applies everything but them
	Notes   []string `json:"notes"`
}
