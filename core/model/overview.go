package model

// Activity counts what was logged. Rows are logged rows, whatever became of them.
type Activity struct {
	Inserts int64 `json:"insert"`
	Updates int64 `json:"update"`
	Deletes int64 `json:"delete"`
	Bytes   int64 `json:"bytes"`
}

// Rows returns the number of logged rows.
func (a Activity) Rows() int64 { return a.Inserts + a.Updates + a.Deletes }

// Add adds other counts.
func (a *Activity) Add(other Activity) {
	a.Inserts += other.Inserts
	a.Updates += other.Updates
	a.Deletes += other.Deletes
	a.Bytes += other.Bytes
}

// TableActivity is the rows of one table, and the unpacked bytes of its table maps and rows events.
type TableActivity struct {
	DB    string `json:"db"`
	Table string `json:"table"`
	Activity
}

// Bucket is the activity in one step of a Timeline. Bytes are those in the files.
type Bucket struct {
	Transactions int64 `json:"transactions"`
	Activity
}

// Timeline is write activity in steps of equal length.
type Timeline struct {
	Start   int64    `json:"start"` // Unix seconds
	Step    int64    `json:"step"`  // seconds
	Buckets []Bucket `json:"buckets"`
}

// Overview says what happened in the open logs, or in what a filter selects of them.
type Overview struct {
	Servers []Server `json:"servers"` // whatever the filter
	// First and Last are the earliest and latest timestamps of transactions, or 0.
	First int64 `json:"first"`
	Last  int64 `json:"last"`
	Bucket
	Timeline Timeline `json:"timeline"`

	// Callouts holds the largest mass changes, then the latest statements that destroy data.
	Callouts []Callout `json:"callouts"`
	// MoreCallouts says that smaller or earlier ones may be left out.
	MoreCallouts bool `json:"moreCallouts"`

	Tables     []TableActivity `json:"tables"`
	TableCount int             `json:"tableCount"` // more than len(Tables) if the list was cut
	DDL        []DDL           `json:"ddl"`        // the latest, in log order
	DDLCount   int             `json:"ddlCount"`
}

// Server describes the binary or relay logs of one server.
type Server struct {
	ID        uint32   `json:"id"`
	Relay     bool     `json:"relay"`
	Versions  []string `json:"versions"`
	Origins   []uint32 `json:"origins"` // other servers whose events it logged
	Files     int      `json:"files"`
	FirstFile string   `json:"firstFile"`
	LastFile  string   `json:"lastFile"`
	Bytes     int64    `json:"bytes"`
	FirstSeq  int64    `json:"firstSeq"`
	Events    int64    `json:"events"`
	GTIDs     string   `json:"gtids"`         // in these logs
	Previous  string   `json:"previousGtids"` // as the first file states them
	// Interleaved says that MariaDB servers took turns in a domain, so that each has only some numbers of its ranges in GTIDs.
	Interleaved bool `json:"gtidsInterleaved,omitempty"`

	Formats  []Usage `json:"formats"`  // ROW and STATEMENT, by their events
	Images   []Usage `json:"images"`   // binlog_row_image, by tables
	Features []Usage `json:"features"` // compression and the like, by their events
	// Checksums and Encrypted count files.
	Checksums int `json:"checksummedFiles"`
	Encrypted int `json:"encryptedFiles"`
}

// GTIDText returns GTIDs for people to read.
func (s *Server) GTIDText() string {
	if s.Interleaved {
		return s.GTIDs + " (the servers took turns within these ranges)"
	}
	return s.GTIDs
}

// Usage says how much a way of logging was used.
type Usage struct {
	Name   string `json:"name"`
	Count  int64  `json:"count"`
	Filter string `json:"filter,omitempty"` // selects its events
}

// Callout is a statement that changed many rows or destroyed data.
type Callout struct {
	// Kind is "update" or "delete" for a mass change, "drop" or "truncate" for DDL.
	Kind    string  `json:"kind"`
	Seq     int64   `json:"seq"`
	Time    int64   `json:"time"`
	DB      string  `json:"db"`
	Table   string  `json:"table"`
	Rows    int64   `json:"rows,omitempty"`
	SQL     string  `json:"sql,omitempty"`
	Outcome Outcome `json:"outcome,omitempty"`
	Filter  string  `json:"filter"` // selects its events
	// RowsUnknown marks an UPDATE or DELETE without WHERE that was logged as a statement.
	RowsUnknown bool `json:"rowsUnknown,omitempty"`
}

// DDL is one statement that changes definitions.
type DDL struct {
	Seq   int64  `json:"seq"`
	Time  int64  `json:"time"`
	DB    string `json:"db"`
	Table string `json:"table"` // the first that it names, if any
	SQL   string `json:"sql"`
}

// Definition is what a table looked like from one statement to the next.
type Definition struct {
	Server  uint32          `json:"server"`
	Seq     int64           `json:"seq"` // where it begins, or NoEvent before the logs
	Time    int64           `json:"time,omitempty"`
	SQL     string          `json:"sql,omitempty"`
	Dropped bool            `json:"dropped,omitempty"`
	Note    string          `json:"note,omitempty"` // its source, or why it is unknown
	Columns []DefinedColumn `json:"columns"`
}

// DefinedColumn is one column of a Definition.
type DefinedColumn struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Key  bool   `json:"key,omitempty"`
	// Change is "added", "changed" or "removed", against the definition before.
	Change string `json:"change,omitempty"`
}
