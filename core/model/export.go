package model

// ReplayPlan says what a replay script or a smaller binlog would hold.
type ReplayPlan struct {
	Transactions int64 `json:"transactions"`
	Rows         int64 `json:"rows"`
	Statements   int64 `json:"statements"`
	// Obstacles rule out a result unless it may be partial.
	Obstacles []ReplayFinding `json:"obstacles"`
	Warnings  []ReplayFinding `json:"warnings"`
}

// ReplayFinding is an obstacle or a warning. It holds no values from the log.
type ReplayFinding struct {
	Text string `json:"text"`
	// Count is how many events it concerns. Seq and Where, as file:position, are
	// the first; Where is empty if no event is the cause.
	Count int64  `json:"count,omitempty"`
	Seq   int64  `json:"seq"`
	Where string `json:"where,omitempty"`
}

// ExportPreview is the start of an export, with what there is to know before saving it.
type ExportPreview struct {
	Text    string      `json:"text"` // empty when values are hidden, and for a binlog
	Clipped bool        `json:"clipped"`
	Plan    *ReplayPlan `json:"plan,omitempty"` // of SQL and binlogs
}

// RecoveryCommands are shell commands for point-in-time recovery around some transactions.
type RecoveryCommands struct {
	Subject string   `json:"subject"` // which transactions
	Before  string   `json:"before"`  // applies everything up to just before them
	Except  string   `json:"except"`  // applies everything but them
	Notes   []string `json:"notes"`
}
