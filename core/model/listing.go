package model

// Span is an event's place in its transaction.
type Span string

// The places. An event outside any transaction has none.
const (
	SpanFirst  Span = "first"
	SpanMiddle Span = "middle"
	SpanLast   Span = "last"
)

// EventRow is one row of the event table.
type EventRow struct {
	Seq      int64  `json:"seq"`
	Txn      int64  `json:"txn"` // the Seq that begins its transaction, or NoEvent
	File     string `json:"file"`
	Position int64  `json:"pos"` // of an inner event, its payload's
	Size     int64  `json:"size"`
	Time     int64  `json:"time,omitempty"` // Unix seconds; 0 if the event has none
	ServerID uint32 `json:"server,omitempty"`
	Type     string `json:"type"`
	GTID     string `json:"gtid,omitempty"` // of its transaction
	Table    string `json:"table,omitempty"`
	// TableTerm is the filter term that selects Table.
	TableTerm string `json:"tableTerm,omitempty"`
	// Change is "insert", "update", "delete" or "ddl" for an event that makes one.
	Change string `json:"change,omitempty"`
	Rows   *int64 `json:"rows,omitempty"`
	// Matching is how many of the Rows match the filter.
	Matching int64 `json:"matching,omitempty"`
	// Summary is the event's statement, the one behind its rows, or what else it says.
	Summary string  `json:"summary,omitempty"`
	SQL     bool    `json:"sql,omitempty"` // Summary is a statement
	Span    Span    `json:"span,omitempty"`
	Outcome Outcome `json:"outcome,omitempty"`
	Inner   bool    `json:"inner,omitempty"`   // unpacked from the payload above it
	Damaged bool    `json:"damaged,omitempty"` // Summary says how
	Unnamed bool    `json:"unnamed,omitempty"` // the table's column names are unknown

	// In a relay log, where the source server wrote the event.
	SourceFile     string `json:"sourceFile,omitempty"`
	SourcePosition int64  `json:"sourcePos,omitempty"`
}

// Landing is where the event table goes for a position, time, GTID or event.
type Landing struct {
	Seq int64 `json:"seq"`
	// Row is the event's row under the filter or, if Hidden, the next row.
	Row    int64  `json:"row"`
	Hidden bool   `json:"hidden,omitempty"` // the filter leaves the event out
	Note   string `json:"note,omitempty"`   // how the event differs from what was asked for
}
