package model

// Recovery is what one server would do if it were started on its open logs.
type Recovery struct {
	Server  string `json:"server"` // a few words that tell it from the others
	Version string `json:"version"`
	// Runs says that the last file was not closed, so the server would recover from it.
	Runs    bool     `json:"runs"`
	Verdict string   `json:"verdict"`
	Doubts  []string `json:"doubts,omitempty"` // why the figures may not be the server's

	// Files are those that recovery reads or that were not closed, and the last.
	Files []RecoveryFile `json:"files"`
	// Checkpoint is MariaDB's last Binlog_checkpoint, and Start the file that recovery reads first.
	Checkpoint *Spot  `json:"checkpoint,omitempty"`
	Start      string `json:"start,omitempty"`

	XIDCount int64 `json:"xidCount"` // in the open files
	XIDs     []XID `json:"xids"`     // the latest, last first

	PreparedCount int   `json:"preparedCount"`
	Prepared      []XID `json:"prepared"` // XA transactions with no decision

	Last *Boundary `json:"last,omitempty"` // the last complete transaction
	// Tail is what follows the last complete event group of the last file. MySQL cuts it off.
	Tail *Tail `json:"tail,omitempty"`
}

// FileState is how a server left a file.
type FileState string

// The states of a file.
const (
	FileClosed    FileState = "closed"
	FileNotClosed FileState = "not closed"
	FileUnended   FileState = "no closing event" // recovered already, or a short copy
	FileMissing   FileState = "not open"         // needed, but not among the open files
)

// RecoveryFile is a log as crash recovery sees it. A missing one may stand for several.
type RecoveryFile struct {
	Name   string    `json:"name"`
	Seq    int64     `json:"seq"` // its last event, or NoEvent
	Size   int64     `json:"size"`
	State  FileState `json:"state"`
	Needed bool      `json:"needed"` // recovery reads it, so it must not be purged
	XIDs   int64     `json:"xids"`
}

// XID is a transaction as the storage engines know it.
type XID struct {
	Spot
	XID  string `json:"xid"`
	GTID string `json:"gtid,omitempty"`
	Time uint32 `json:"time,omitempty"`
	DDL  bool   `json:"ddl,omitempty"` // logged in a statement, not in an Xid event
}

// Boundary is a transaction and where it ends.
type Boundary struct {
	Spot
	GTID    string `json:"gtid,omitempty"`
	Time    uint32 `json:"time"`
	EndFile string `json:"endFile"`
	End     int64  `json:"end"`
	// Source is, in a relay log, that end as file:position on the source.
	Source string `json:"source,omitempty"`
}

// Tail is the incomplete end of a file.
type Tail struct {
	Spot
	Bytes     int64 `json:"bytes"`
	Truncated bool  `json:"truncated"` // recovery would cut it off
}
