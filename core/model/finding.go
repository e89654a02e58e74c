package model

// UndoFinding is an obstacle or a warning. It holds no values from the log.
type UndoFinding struct {
	Text string `json:"text"`
	Help string `json:"help,omitempty"` // what would remove it
	// Count is how often it occurs. Seq and Where, as file:position, are the
	// first time; Where is empty if no event is the cause.
	Count int64  `json:"count,omitempty"`
	Seq   int64  `json:"seq"`
	Where string `json:"where,omitempty"`
}
