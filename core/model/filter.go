package model

// FilterHelp is what the engine has to say about a filter that is being typed.
// Places are in bytes.
type FilterHelp struct {
	Text    string `json:"text"`              // that it is about
	Mistake string `json:"mistake,omitempty"` // the first one
	// MistakeFrom and MistakeTo enclose the mistake.
	MistakeFrom int `json:"mistakeFrom"`
	MistakeTo   int `json:"mistakeTo"`
	// From and To enclose what a suggestion replaces.
	From        int          `json:"from"`
	To          int          `json:"to"`
	Suggestions []Suggestion `json:"suggestions"`
}

// Suggestion is a way to go on typing a filter.
type Suggestion struct {
	Text string `json:"text"` // ends in a space if it completes a term or awaits a value
	Help string `json:"help,omitempty"`
}

// Search is how far the search for a filter's events has come.
type Search struct {
	Events int64 `json:"events"`
	Rows   int64 `json:"rows"`
	// Undecided rows and events are left out because the log does not tell whether they match.
	Undecided int64 `json:"undecided"`
	// Done of Total blocks are searched, not counting those that their summaries rule out.
	Done  int64 `json:"done"`
	Total int64 `json:"total"`
}
