package model

import "strings"

// HistoryQuery names a row: by one of its changes, or by a table and values.
type HistoryQuery struct {
	Row   string `json:"row,omitempty"`   // "EVENT.ROW", as in the filter term row:
	Table string `json:"table,omitempty"` // "db.name", or only the name
	// Where is "id = 42 region = 'north'", or the bare values of the table's key.
	Where string `json:"where,omitempty"`
	// By lists the columns that identify a row, in place of the table's key.
	By string `json:"by,omitempty"`
}

// History is what happened to one row.
type History struct {
	DB    string `json:"db"`
	Table string `json:"table"`
	// Key is the columns by which the row is followed, with their last values.
	// It is empty when the row is followed by all of its values.
	Key []ColumnChange `json:"key,omitempty"`
	// Holders lists, oldest first, the rows that had the key or the values asked
	// for. This history is that of Holders[Holder]. There is none if no row matches.
	Holders []HistoryHolder `json:"holders"`
	Holder  int             `json:"holder"`
	// Last is the last committed step that changed or removed the row.
	Last  *HistoryStep `json:"last,omitempty"`
	State *RowState    `json:"state,omitempty"`
	// Steps is a part of the Total steps.
	Steps []HistoryStep `json:"steps"`
	Total int           `json:"total"`
	Notes []Caveat      `json:"notes,omitempty"`
}

// HistoryHolder is one of the rows that had a key.
type HistoryHolder struct {
	ServerID uint32  `json:"serverId"`
	First    uint32  `json:"first"` // the times of its first and last change
	Last     uint32  `json:"last"`
	Changes  int     `json:"changes"`
	Fate     RowFate `json:"fate"`
}

// RowFate says whether a row exists at some moment, as far as the logs tell.
type RowFate string

// The fates.
const (
	RowExists   RowFate = "exists"
	RowUnborn   RowFate = "not inserted"
	RowDeleted  RowFate = "deleted"
	RowWiped    RowFate = "removed with all rows" // by TRUNCATE or DROP
	RowVanished RowFate = "removed unseen"        // another row took its key, and no delete is logged
)

// HistoryStep is a change to a row, or a statement that changed its whole table.
type HistoryStep struct {
	Number int    `json:"number"` // from 1
	Seq    int64  `json:"seq"`
	Txn    int64  `json:"txn"` // the first event of its transaction, or NoEvent
	Time   uint32 `json:"time"`
	// Op is insert, update or delete, or else alter, rename, truncate or drop.
	Op       string `json:"op"`
	Status   string `json:"status"` // an Outcome, in words
	File     string `json:"file"`
	Position int64  `json:"position"`
	GTID     string `json:"gtid,omitempty"`
	ServerID uint32 `json:"serverId"`
	ThreadID uint32 `json:"threadId,omitempty"`

	Statement    *Statement `json:"statement,omitempty"`
	StatementSeq int64      `json:"statementSeq,omitempty"` // the event that holds all of it
	Change       *RowChange `json:"change,omitempty"`

	KeyChanged bool `json:"keyChanged,omitempty"`
	// Unexplained says that the step found the row other than the one before left it.
	Unexplained bool `json:"unexplained,omitempty"`
	// Outside says that the step does not match the filter.
	Outside bool `json:"outside,omitempty"`
}

// Committed reports whether the step took effect.
func (s *HistoryStep) Committed() bool { return s.Status == Committed.String() }

// RowState is a row as last known at some moment.
type RowState struct {
	After int     `json:"after"` // how many steps precede the moment
	Fate  RowFate `json:"fate"`
	// Columns of a row that is gone hold its last values.
	Columns []StateColumn `json:"columns,omitempty"`
	// Doubts say why the row may have been otherwise.
	Doubts []string `json:"doubts,omitempty"`
}

// StateColumn is one column of a RowState.
type StateColumn struct {
	Name  string `json:"name"`
	Key   bool   `json:"key,omitempty"`
	Value *Value `json:"value"`          // nil when unknown
	Step  int    `json:"step,omitempty"` // the step that logged the value
}

// HistoryTable is a table whose rows can be looked up.
type HistoryTable struct {
	Name    string   `json:"name"` // "db.name"
	Rows    int64    `json:"rows"`
	Columns []string `json:"columns"`
	Key     []string `json:"key"` // empty if it has none, or none is known
}

// RecentChange is a change offered as a way into a history.
type RecentChange struct {
	Seq     int64  `json:"seq"`
	Row     int    `json:"row"`
	Time    uint32 `json:"time"`
	Table   string `json:"table"`
	Op      string `json:"op"`
	Summary string `json:"summary"`
}

// Verdict says in a few words how the row ended up, and by which step. Only for
// a row whose changes are all uncommitted is there no step.
func (h *History) Verdict() string {
	switch fate := h.Holders[h.Holder].Fate; {
	case h.Last == nil:
		return "No change to it is committed"
	case fate == RowDeleted:
		return "Deleted"
	case fate == RowWiped:
		return "Removed by " + strings.ToUpper(h.Last.Op)
	case fate == RowVanished:
		return "Removed without a logged delete, and last changed"
	case h.Last.Op == "insert":
		return "Inserted"
	}
	return "Last changed"
}
