package model

// MatchMethod is how the transactions of two servers are paired.
type MatchMethod string

// The methods.
const (
	ByGTID   MatchMethod = "gtid"
	ByMarker MatchMethod = "marker" // Pseudo-GTID statements, then content
)

// DefaultMarker is the pattern of the Pseudo-GTID statements that failover tools inject.
const DefaultMarker = "drop view*_pseudo_gtid_"

// SideName returns what the first (0) or second (1) of two compared servers is called.
func SideName(side int) string { return "AB"[side : side+1] }

// ServerLogs describes the open logs of one server.
type ServerLogs struct {
	Name         string `json:"name"` // a few words that tell it from the others
	Version      string `json:"version"`
	Files        string `json:"files"` // the first and the last
	Transactions int64  `json:"transactions"`
}

// Comparison is how the logs of two servers differ. Every pair is A, then B.
type Comparison struct {
	Method  MatchMethod `json:"method,omitempty"` // empty if nothing pairs them
	Markers int         `json:"markers,omitempty"`
	Verdict string      `json:"verdict"`
	// Diverged says that they differ in more than where they start and end.
	Diverged bool `json:"diverged"`

	// These count the transactions that both have.
	Same      int64 `json:"same"`
	Different int64 `json:"different"`
	Unchecked int64 `json:"unchecked"` // damaged, or logged in different formats

	Sides       [2]CompareSide `json:"sides"`
	Differences []Difference   `json:"differences"` // the first, in order
	Omitted     int64          `json:"omitted,omitempty"`
	Doubts      []string       `json:"doubts,omitempty"`
}

// CompareSide counts the transactions of one server that have no partner.
type CompareSide struct {
	ServerLogs
	Earlier int64 `json:"earlier"` // outside what can be compared
	Only    int64 `json:"only"`    // among the shared ones
	Ahead   int64 `json:"ahead"`   // after the last shared one
	// GTIDs are those of Only and Ahead, cut short if they are very many.
	GTIDs      string    `json:"gtids,omitempty"`
	LastShared *Boundary `json:"lastShared,omitempty"`
}

// DifferenceKind is a way in which two logs differ.
type DifferenceKind string

// The kinds of difference.
const (
	Differs   DifferenceKind = "differs"
	OnlyOne   DifferenceKind = "only"
	Ahead     DifferenceKind = "ahead"
	Unchecked DifferenceKind = "unchecked"
)

// Difference is a transaction with two contents, or a run that only one server has.
type Difference struct {
	Kind  DifferenceKind `json:"kind"`
	Count int64          `json:"count"` // transactions
	After int64          `json:"after"` // how many shared transactions come before it
	// Spots are where it starts. Seq is NoEvent on a server that lacks it.
	Spots  [2]Spot `json:"spots"`
	GTID   string  `json:"gtid,omitempty"` // of the first
	Time   uint32  `json:"time"`
	Reason string  `json:"reason"`
}

// Contrast shows two transactions side by side, around their first difference.
type Contrast struct {
	Skipped int64             `json:"skipped"` // equal steps before those shown
	Sides   [2][]ContrastStep `json:"sides"`
	More    [2]bool           `json:"more"` // steps follow those shown
	// Columns are those of the first differing step, if it is a row of one table on both.
	Columns []ContrastColumn `json:"columns,omitempty"`
}

// ContrastStep is a row change or a statement.
type ContrastStep struct {
	Spot
	Kind    string `json:"kind"` // "insert", "update", "delete", "statement" or "value"
	Table   string `json:"table,omitempty"`
	Text    string `json:"text"`
	Differs bool   `json:"differs,omitempty"` // the first step that does
}

// ContrastColumn is one column of one row image on both servers.
type ContrastColumn struct {
	Name    string   `json:"name"`
	Image   string   `json:"image"` // "before" or "after"
	Values  [2]Value `json:"values"`
	Differs bool     `json:"differs,omitempty"`
}

// Match is a position on one server and its counterpart on the other.
type Match struct {
	Spots [2]Spot `json:"spots"`
	// Exact is false if the other server lacks what comes at or just before the
	// position. Its spot is then the end of the last transaction that both have.
	Exact bool   `json:"exact"`
	Note  string `json:"note"`
}

// First returns the index of the first real difference, or -1 if the servers have not diverged.
func (c *Comparison) First() int {
	for i, d := range c.Differences {
		if c.Diverged && d.Kind != Unchecked {
			return i
		}
	}
	return -1
}

// Label says in a few words what kind of difference it is.
func (d *Difference) Label() string {
	side := "A"
	if d.Spots[0].Seq == NoEvent {
		side = "B"
	}
	switch d.Kind {
	case OnlyOne:
		return "Only on " + side
	case Ahead:
		return side + " goes on"
	case Unchecked:
		return "Not compared"
	}
	return "Differs"
}
