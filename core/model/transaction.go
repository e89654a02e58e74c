package model

// Transaction is one transaction, or a statement that was logged on its own.
type Transaction struct {
	Seq      int64  `json:"seq"` // its first event
	Last     int64  `json:"lastSeq"`
	File     string `json:"file"`
	Position int64  `json:"pos"`
	GTID     string `json:"gtid,omitempty"`
	ServerID uint32 `json:"server"`
	ThreadID uint32 `json:"thread,omitempty"`
	Time     int64  `json:"time"`    // its earliest timestamp
	Seconds  int64  `json:"seconds"` // from there to its end, as far as the log tells
	Activity
	Writes  int64   `json:"statementWrites,omitempty"` // changes logged without their rows
	DDL     bool    `json:"ddl,omitempty"`
	Outcome Outcome `json:"outcome,omitempty"`
	Damaged bool    `json:"damaged,omitempty"`

	Tables     []TableActivity `json:"tables"` // those with the most rows
	TableCount int             `json:"tableCount"`
	SQL        string          `json:"sql,omitempty"` // its first statement, if logged
}

// TransactionPage is all about a transaction but its steps.
type TransactionPage struct {
	Transaction
	XID string `json:"xid,omitempty"`
	// LastCommitted and SequenceNumber are MySQL's logical clock, and CommitID is MariaDB's group commit.
	LastCommitted  int64  `json:"lastCommitted,omitempty"`
	SequenceNumber int64  `json:"sequenceNumber,omitempty"`
	CommitID       uint64 `json:"commitId,omitempty"`
	// Committed and FirstCommitted are when it committed here and on the server
	// that ran it first, in Unix microseconds, or 0.
	Committed      int64 `json:"committed,omitempty"`
	FirstCommitted int64 `json:"firstCommitted,omitempty"`
}

// TransactionStep is a statement, a row change or damage in a transaction.
type TransactionStep struct {
	Seq  int64 `json:"seq"`
	Row  int   `json:"row"` // in its event, from 0
	Time int64 `json:"time,omitempty"`
	// Kind is "statement", "insert", "update", "delete" or "damage".
	Kind    string  `json:"kind"`
	DB      string  `json:"db,omitempty"`
	Table   string  `json:"table,omitempty"`
	Text    string  `json:"text"`
	Outcome Outcome `json:"outcome,omitempty"`
}

// TransactionOrder is an order of the list of transactions.
type TransactionOrder string

// The orders. All but the first are rankings of a bounded length.
const (
	InLogOrder TransactionOrder = ""
	ByBytes    TransactionOrder = "bytes"
	ByRows     TransactionOrder = "rows"
	ByDuration TransactionOrder = "duration"
)
