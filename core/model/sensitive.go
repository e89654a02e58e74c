package model

// SensitiveKind is a kind of data that should not be passed on.
type SensitiveKind uint8

// The kinds, gravest first.
const (
	Credentials SensitiveKind = iota
	CardNumbers
	EmailAddresses
	SensitiveKinds // how many there are
)

// String names the kind, as a heading.
func (k SensitiveKind) String() string {
	return [...]string{"Passwords and hashes", "Card numbers", "E-mail addresses"}[k]
}

// Sensitive says where the logs hold sensitive data. It has none of the data.
type Sensitive struct {
	Findings []SensitiveFinding `json:"findings"` // by kind, then the most frequent first
	Omitted  int                `json:"omitted"`  // findings left out of a long list
	// Totals counts the rows and statements of each kind, once for each finding.
	Totals [SensitiveKinds]int64 `json:"totals"`
	// Unsearched is the bytes of damage, and of rows that cannot be decoded.
	Unsearched int64 `json:"unsearched"`
	// Unnamed says that some columns have no name, so a password in them is found only if it looks like a hash.
	Unnamed bool `json:"unnamed"`
}

// SensitivePlace is a column of a table or, with a Source, a kind of statement or event.
type SensitivePlace struct {
	DB     string `json:"db,omitempty"`
	Table  string `json:"table,omitempty"`
	Column string `json:"column,omitempty"`
	Source string `json:"source,omitempty"`
}

// SensitiveFinding is one kind of data in one place.
type SensitiveFinding struct {
	Kind SensitiveKind `json:"kind"`
	SensitivePlace
	Count int64 `json:"count"` // of rows, or of events
	First Spot  `json:"first"`
	// Filter selects the table's events, or the first Listed events of a Source.
	Filter string `json:"filter"`
	Listed int    `json:"listed,omitempty"`
}

// Where names the column or the source.
func (f *SensitiveFinding) Where() string {
	if f.Source != "" {
		return f.Source
	}
	return "Column " + f.Column
}
