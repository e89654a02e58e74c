package model

// UndoChoice is a decision about a conflict. The zero value is none, which
// leaves the row alone.
type UndoChoice string

// The decisions.
const (
	UndoKeep    UndoChoice = "keep"    // the later write stands
	UndoRestore UndoChoice = "restore" // the later write is overwritten
)

// UndoOptions are what the user chose for an undo.
type UndoOptions struct {
	// Partial allows a script in spite of obstacles.
	Partial bool `json:"partial,omitempty"`
	// Batch is the number of rows after which the script commits; 0 for one transaction.
	Batch int `json:"batch,omitempty"`
	// Choices decides conflicts by their ID, and All decides the rest.
	Choices map[string]UndoChoice `json:"choices,omitempty"`
	All     UndoChoice            `json:"all,omitempty"`
}

// UndoPlan says what an undo script would do.
type UndoPlan struct {
	Tables []UndoTable `json:"tables"`
	// Changes counts the selected row changes that can be undone, and LeftAlone
	// those of them that the script leaves because of conflicts.
	Changes   int64 `json:"changes"`
	LeftAlone int64 `json:"leftAlone"`
	// KeptRows counts the restored rows whose later writes stay.
	KeptRows  int `json:"keptRows"`
	Conflicts int `json:"conflicts"`
	Undecided int `json:"undecided"`
	// Obstacles rule out a script unless it may be partial.
	Obstacles []UndoFinding `json:"obstacles"`
	Warnings  []UndoFinding `json:"warnings"`
	// Refusal says why there is no script with these options, or is empty.
	Refusal string `json:"refusal,omitempty"`
}

// UndoTable counts the selected changes to one table, as they were made.
type UndoTable struct {
	DB      string `json:"db"`
	Name    string `json:"name"`
	Inserts int64  `json:"inserts"`
	Updates int64  `json:"updates"`
	Deletes int64  `json:"deletes"`
	// Columns are those that the updates changed, if they were asked for.
	Columns []string `json:"columns,omitempty"`
}

// UndoConflict is a row whose undo would overwrite a later write.
type UndoConflict struct {
	ID     string `json:"id"`
	DB     string `json:"db"`
	Table  string `json:"table"`
	Row    string `json:"row"` // its key
	Reason string `json:"reason"`
	// Seq and Where are the later write.
	Seq     int64        `json:"seq"`
	Where   string       `json:"where"`
	Columns []UndoColumn `json:"columns"`
	// CanRestore is false where only deleting another row would make room.
	CanRestore bool       `json:"canRestore"`
	Choice     UndoChoice `json:"choice,omitempty"`
}

// UndoColumn is the three values of a conflict: before and after the selected
// change, and at the end of the logs. Nil stands for no row.
type UndoColumn struct {
	Name   string `json:"name"`
	Before *Value `json:"before"`
	After  *Value `json:"after"`
	Now    *Value `json:"now"`
}

// UndoPage is how many conflicts a review lists.
const UndoPage = 20

// UndoReview is a plan with a page of its conflicts and the start of its statements.
type UndoReview struct {
	UndoPlan
	Listed  []UndoConflict `json:"listed"`
	Preview string         `json:"preview"`
}
