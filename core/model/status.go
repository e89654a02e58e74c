package model

// State is how far the engine is with the open files.
type State string

// The states of the engine.
const (
	StateEmpty   State = "empty"
	StateLoading State = "loading"
	StateReady   State = "ready" // every byte indexed and every checksum verified
	StateError   State = "error" // nothing readable, or stopped before the end
)

// OpenRequest replaces the set of open files.
type OpenRequest struct {
	Files         []string `json:"files"` // handles that the host can open
	KeyPassword   string   `json:"keyPassword,omitempty"`
	KeyDigest     string   `json:"keyDigest,omitempty"`
	KeyIterations int      `json:"keyIterations,omitempty"`
}

// Status describes the open files and the progress of indexing.
type Status struct {
	State State  `json:"state"`
	Error string `json:"error,omitempty"`
	// Cancelled is set with StateError when the user stopped the indexing.
	// What was indexed until then can still be read.
	Cancelled bool `json:"cancelled,omitempty"`
	// Revision grows with every change. GET /status?after=N waits for one above N.
	Revision int64 `json:"revision"`
	// Generation grows when earlier answers go stale: other files, another
	// schema, or the end of indexing. Within one, events are only appended.
	Generation int64   `json:"generation"`
	Phase      string  `json:"phase,omitempty"`
	Done       int64   `json:"done"` // bytes of this phase
	Total      int64   `json:"total"`
	Events     int64   `json:"events"`
	Problems   int     `json:"problems"` // notes are not counted
	Relay      bool    `json:"relay,omitempty"`
	Inputs     []Input `json:"inputs"` // logs in history order, then the rest
}

// InputKind is what a picked file turned out to be.
type InputKind string

// The kinds of picked file.
const (
	InputLog      InputKind = "log"
	InputSchema   InputKind = "schema"
	InputKey      InputKind = "key"
	InputIgnored  InputKind = "ignored"  // harmless, such as an index file or a second copy
	InputRejected InputKind = "rejected" // Message says what it is and what to bring instead
)

// Input is one picked file.
type Input struct {
	Handle  string    `json:"handle"`
	Name    string    `json:"name"`
	Size    int64     `json:"size"`
	Kind    InputKind `json:"kind"`
	Message string    `json:"message,omitempty"`
	// NeedsPassword marks a key file that the request did not unlock.
	NeedsPassword bool `json:"needsPassword,omitempty"`
}

// Severity says how much a problem takes away from the answers.
type Severity string

// The severities, worst first.
const (
	Damage  Severity = "damage"  // something logged could not be read, or is missing
	Warning Severity = "warning" // everything was read, but an answer may mislead
	Note    Severity = "note"
)

// NoEvent is the Seq of a problem that belongs to no event.
const NoEvent = -1

// Problem is something wrong with, or missing from, the open files.
type Problem struct {
	Severity Severity `json:"severity"`
	File     string   `json:"file"`
	Position int64    `json:"position"`
	Seq      int64    `json:"seq"` // the event to jump to, or NoEvent
	Message  string   `json:"message"`
}

// Outcome is what became of a logged change.
type Outcome uint8

// The outcomes.
const (
	Committed      Outcome = iota
	RolledBack             // by ROLLBACK, ROLLBACK TO or XA ROLLBACK
	Prepared               // XA PREPARE, with no decision in the open logs
	Unfinished             // the logs hold no end of the transaction
	OutcomeUnknown         // not indexed that far, or the deciding event is damaged
)

func (o Outcome) String() string {
	return [...]string{"committed", "rolled back", "prepared", "unfinished", "unknown"}[o]
}
