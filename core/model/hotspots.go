package model

// Hotspots ranks the rows, columns and statements that come up most often.
type Hotspots struct {
	Rows []HotRow `json:"rows"`
	// RowsMargin is 0 if Rows is exact. Otherwise a count may be short by that
	// much, and a row with up to that many changes may be missing.
	RowsMargin int64 `json:"rowsMargin"`
	// Unkeyed counts the updates and deletes of rows that no known key identifies.
	Unkeyed int64       `json:"unkeyedRows"`
	Columns []HotColumn `json:"columns"`

	Statements       []HotStatement `json:"statements"`
	StatementsMargin int64          `json:"statementsMargin"` // as RowsMargin
	// Unexplained counts the rows whose statement was not logged.
	Unexplained int64 `json:"rowsWithoutStatement"`
}

// HotRow is a row that was updated or deleted more than once.
type HotRow struct {
	DB      string `json:"db"`
	Table   string `json:"table"`
	Key     string `json:"key"`
	Changes int64  `json:"changes"`
	Seq     int64  `json:"seq"` // with Row, one of its changes
	Row     int    `json:"row"`
}

// HotColumn counts the updates that changed a column, or assigned it without logging its old value.
type HotColumn struct {
	DB      string `json:"db"`
	Table   string `json:"table"`
	Column  string `json:"column"`
	Changes int64  `json:"changes"`
	Filter  string `json:"filter"`
}

// HotStatement counts the statements that differ only in their literals.
type HotStatement struct {
	Shape  string `json:"shape"`
	Runs   int64  `json:"runs"`
	Rows   int64  `json:"rows"` // 0 if it was logged without its rows
	Bytes  int64  `json:"bytes"`
	Filter string `json:"filter"`
}
