package model

// Spot is a place in the open logs.
type Spot struct {
	File     string `json:"file"`
	Position int64  `json:"position"`
	Seq      int64  `json:"seq"` // the event there, or NoEvent
}

// Health is everything that is wrong with the open files, or that they cannot tell.
type Health struct {
	Concerns []Concern `json:"concerns"` // worst first
	Omitted  int       `json:"omitted,omitempty"`
	// Verified says in sentences which checks passed.
	Verified []string  `json:"verified"`
	Salvage  []Salvage `json:"salvage,omitempty"`
}

// Concern is a problem or a blind spot.
type Concern struct {
	Spot
	Severity Severity `json:"severity"`
	// BlindSpot marks something that sound logs cannot tell. Its Severity is Note.
	BlindSpot bool   `json:"blindSpot,omitempty"`
	Label     string `json:"label"` // a few words
	Message   string `json:"message"`
	Filter    string `json:"filter,omitempty"`    // selects the events concerned
	NeedsFile bool   `json:"needsFile,omitempty"` // another file would mend it
}

// Salvage is what is still usable in a file that is cut or damaged.
type Salvage struct {
	File  string `json:"file"`
	Size  int64  `json:"size"`
	Whole int64  `json:"whole"` // transactions with every event readable
	// Broken counts those that lack events. One lost entirely cannot be counted.
	Broken     int64 `json:"broken"`
	Unreadable int64 `json:"unreadable"` // bytes
	// Stretches are the first of the unusable parts, in order.
	Stretches []Stretch `json:"stretches"`
	Filter    string    `json:"filter"` // selects the usable transactions
}

// Stretch is an unusable part of a file, from one offset up to another.
type Stretch struct {
	Seq  int64 `json:"seq"`
	From int64 `json:"from"`
	To   int64 `json:"to"`
}
